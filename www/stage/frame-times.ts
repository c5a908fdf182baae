// Remembers how long the latest frames of play took, for the diagnostics panel.

import type { Context } from "../shared/context";

const FRAMES = 600;

/** Returns the milliseconds, in no order, and with 0 for frames that have yet to come. */
export function keepFrameTimes(context: Context): Float32Array {
  const times = new Float32Array(FRAMES);
  let next = 0;
  context.beforeFrame.push((elapsed) => {
    if (elapsed > 0 && (context.phase === "steering" || context.phase === "watching"))
      times[next++ % FRAMES] = elapsed;
  });
  return times;
}
