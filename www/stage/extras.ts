// Fetches the engine's extras when the game has had to do without them: the map, the sharp picture and the like.

import type { Context } from "../shared/context";

const RETRY_MS = 5000;

/** If the first picture needs the extras, this resolves once they are there or have failed. */
export async function attachExtras(context: Context): Promise<void> {
  const { game, options, signal } = context;
  let [isAsking, hasFailed] = [false, false];

  function redraw(): void {
    isAsking = false;
    if (signal.aborted) return;
    game.invalidate();
    context.wake();
  }

  async function fetchExtras(): Promise<void> {
    isAsking = true;
    try {
      await options.engine.loadExtras();
      redraw();
    } catch {
      if (!hasFailed) context.notify("Part of the game could not be downloaded. Check the connection.");
      hasFailed = true;
      // The next picture misses them again, if it still needs them.
      setTimeout(redraw, RETRY_MS);
    }
  }

  context.afterFrame.push(() => {
    if (options.engine.missedExtras() && !isAsking) void fetchExtras();
  });
  game.draw();
  game.invalidate();
  if (options.engine.missedExtras()) await fetchExtras();
}
