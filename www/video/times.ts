// Times in a replay as a player types them, to the tick.

import { clock, TICKS_A_SECOND } from "../shared/clock";

/** Such as `1:05`, or `1:05.24` between two seconds. */
export function writeTime(ticks: number): string {
  const hundredths = ((ticks % TICKS_A_SECOND) * 100) / TICKS_A_SECOND;
  return hundredths > 0 ? `${clock(ticks)}.${String(hundredths).padStart(2, "0")}` : clock(ticks);
}

/** The ticks in `65.2`, `1:05,2` or `0:01:05`, if the text is a time. */
export function readTime(text: string): number | undefined {
  const time = text.trim().replace(",", ".");
  if (!/^\d+(:[0-5]?\d){0,2}(\.\d+)?$/.test(time)) return undefined;
  const seconds = time.split(":").reduce((total, field) => 60 * total + Number(field), 0);
  return Math.round(seconds * TICKS_A_SECOND);
}
