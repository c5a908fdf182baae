// Pauses the game when the player looks away, and fills the screen when they ask.

import type { Context } from "./context";

/** `report` passes on the engine's events without waiting for a frame. */
export function attachAttention(context: Context, report: () => void): void {
  const { root, player, signal } = context;

  function pause(): void {
    player.pause();
    report();
    context.wake();
  }

  function reviewVisibility(): void {
    player.releaseKeys();
    if (document.hidden) pause();
    else report();
  }

  /** The focus may only have moved to one of the stage's own controls, and a replay may be watched from afar. */
  function reviewFocus(): void {
    const attended = document.hasFocus() && root.matches(":focus-within");
    if (!attended && !signal.aborted && player.phase() === "steering") pause();
  }

  document.addEventListener("visibilitychange", reviewVisibility, { signal });
  window.addEventListener("pagehide", pause, { signal });
  // An embed that never had the focus cannot lose it, and so runs.
  root.addEventListener("focusout", () => setTimeout(reviewFocus), { signal });
  window.addEventListener(
    "blur",
    () => {
      player.releaseKeys();
      if (root.matches(":focus-within") && player.phase() === "steering") pause();
    },
    { signal },
  );
}

export async function toggleFullscreen(context: Context): Promise<void> {
  const { root } = context;
  try {
    await (root.matches(":fullscreen")
      ? document.exitFullscreen()
      : root.requestFullscreen({ navigationUI: "hide" }));
  } catch {
    context.notify(
      "requestFullscreen" in root
        ? "The browser did not allow full screen. It needs a key or a click, and a frame needs leave from its page."
        : "This browser has no full screen for games. Add the page to the home screen instead.",
    );
  }
}
