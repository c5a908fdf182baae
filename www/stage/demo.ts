// Has the title play a demo when it is left alone. The loop sleeps at the title, so a timer counts the time.

import type { Context } from "../shared/context";
import { treeOf } from "../shared/dom";

const STEP_MS = 1000;

export function attachDemo(context: Context, isPaused: () => boolean): void {
  const { root, game, signal } = context;
  const isCovered = () => document.hidden || isPaused() || treeOf(root).querySelector("dialog[open]");

  async function start(): Promise<void> {
    // Offline, the title's picture will do.
    const module = await import("./demos").catch(() => undefined);
    if (signal.aborted) return;
    // The engine takes only the demo that was made with its data. With none, it waits anew.
    if (isCovered() || !module?.DEMOS.some((replay) => game.startDemo(replay))) game.stopDemo();
    else context.wake();
  }

  const timer = setInterval(() => {
    if (isCovered()) game.stopDemo();
    else if (game.leaveAlone(STEP_MS)) void start();
  }, STEP_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
