export const TICKS_A_SECOND = 25;

/** A number of ticks as minutes and seconds, such as `1:05`. */
export function clock(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_A_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
