// What a code's addresses tell about the network that it was made on.

/** Its addresses as a STUN or TURN server saw them, without their ports. */
const seenAt = (candidates: string[]) =>
  candidates.filter((line) => line.includes(" typ srflx")).map((line) => line.split(" ")[4]);

export const isPublic = (candidates: string[]) => candidates.some((line) => !line.endsWith("typ host"));

/** Whether a code was made at none of the public addresses that an earlier one had. */
export function hasMoved(earlier: string[], later: string[]): boolean {
  const [before, after] = [seenAt(earlier), seenAt(later)];
  return after.length > 0 && !after.some((address) => before.includes(address));
}
