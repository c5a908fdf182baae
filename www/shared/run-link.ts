// What the first load must know of a link that holds a run or a level.

/** The kind of its fragment. Its text is a replay, and its number is the tick to start at. */
export const RUN = "run";

/** A chat program may have percent-encoded the `=`. */
export const isRunLink = (address = "") => /#run(=|%(25)*3D)/i.test(address);

/** The kind of a fragment that holds a level. */
export const LEVEL = "level";

export const isLevelLink = (address = "") => /#level(=|%(25)*3D)/i.test(address);

/** A run or a level that is sound, and would play with other files. */
export class LackingData extends Error {}

/** Takes a link's run out of the address bar, if it is there, so that a reload does not open it again. */
export function forgetRunLink(address: string): void {
  if (location.href === address) history.replaceState(null, "", address.split("#")[0]);
}
