// Marks the bar when all but the keys may leave the picture, and when the replay has ended and only its verdict stays.

import type { Context } from "../../shared/context";

const REST_MS = 2500;

export function attachPresence(context: Context, bar: HTMLElement): void {
  const { root, game, signal } = context;
  let timer: number | undefined;

  function stir(): void {
    clearTimeout(timer);
    bar.toggleAttribute("data-resting", false);
    if (context.phase !== "watching") return;
    timer = setTimeout(() => bar.toggleAttribute("data-resting", true), REST_MS);
  }

  root.addEventListener("pointermove", stir, { signal });
  context.onUse.push(stir);
  context.onPhase.push(stir);

  const isInReplaysMenu = () => context.phase === "menu" && game.replayNumber() !== undefined;
  let hasEnded = false;
  context.onEvent.push(({ type }) => (hasEnded ||= type === "levelend"));
  // After any level but the last, the replay goes on with no menu.
  context.afterFrame.push(() => bar.toggleAttribute("data-ended", (hasEnded &&= isInReplaysMenu())));
  stir();
}
