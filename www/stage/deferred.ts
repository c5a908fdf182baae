// Fetches the engine's deferred code when the game has had to do without it: the map, the sharp picture and the like.

import type { Context } from "../shared/context";

const RETRY_MS = 5000;

/** If the first picture needs that code, this resolves once it is there or has failed. */
export async function attachDeferred(context: Context): Promise<void> {
  const { game, options, signal } = context;
  let [isAsking, hasFailed] = [false, false];

  function redraw(): void {
    isAsking = false;
    if (signal.aborted) return;
    game.invalidate();
    context.wake();
  }

  async function fetchDeferred(): Promise<void> {
    isAsking = true;
    try {
      await options.engine.loadDeferred();
      redraw();
    } catch {
      if (!hasFailed) context.notify("Part of the game could not be downloaded. Check the connection.");
      hasFailed = true;
      // The next picture misses it again, if it still needs it.
      setTimeout(redraw, RETRY_MS);
    }
  }

  context.afterFrame.push(() => {
    if (options.engine.missedDeferred() && !isAsking) void fetchDeferred();
  });
  game.draw();
  game.invalidate();
  if (options.engine.missedDeferred()) await fetchDeferred();
}
