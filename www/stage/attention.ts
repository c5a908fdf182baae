// Pauses the game when the player looks away, and fills the screen when they ask.

import type { Context } from "../shared/context";
import { hasFocus, type HostInput } from "./host-input";

type LockingNavigator = Navigator & { keyboard?: { lock?(codes: string[]): Promise<void>; unlock?(): void } };

/** `report` passes on the engine's events without waiting for a frame. */
export function attachAttention(context: Context, host: HostInput, report: () => void): void {
  const { root, game, signal } = context;

  function pause(): void {
    game.pause();
    host.notePlayerLeft();
    report();
    context.wake();
  }

  function reviewVisibility(): void {
    host.releaseAllKeys();
    if (document.hidden) pause();
    else report();
  }

  /** A replay may be watched from afar, and the page around the game may be playing it with buttons of its own. */
  function pauseIfUnattended(): void {
    if (!signal.aborted && game.phase() === "steering" && !host.isPlaying) pause();
  }

  /** The focus may only have moved to one of the stage's own controls. */
  function reviewFocus(): void {
    if (!hasFocus(root)) pauseIfUnattended();
  }

  /** Chromium's way to give Esc to the game in full screen. It refuses a frame, where Esc then leaves as usual. */
  function lockEscape(): void {
    const { keyboard } = navigator as LockingNavigator;
    if (root.matches(":fullscreen") && !signal.aborted) keyboard?.lock?.(["Escape"]).catch(() => undefined);
    else keyboard?.unlock?.();
  }

  root.addEventListener("fullscreenchange", lockEscape, { signal });
  // The page around the game must not inherit the lock.
  signal.addEventListener("abort", () => root.matches(":fullscreen") && lockEscape());
  document.addEventListener("visibilitychange", reviewVisibility, { signal });
  window.addEventListener("pagehide", pause, { signal });
  root.addEventListener("blur", () => host.releasePlayerKeys(), { signal });
  // An embed that never had the focus cannot lose it, and so runs.
  root.addEventListener("focusout", () => host.afterClick(reviewFocus), { signal });
  window.addEventListener(
    "blur",
    () => {
      host.releasePlayerKeys();
      if (root.matches(":focus-within")) pauseIfUnattended();
    },
    { signal },
  );
}

/** `keyboardLock` is the standard's way to give Esc to the game. A device that has no such lock may refuse it. */
function enterFullscreen(root: HTMLElement, keyboardLock = "browser"): Promise<void> {
  return root.requestFullscreen({ navigationUI: "hide", keyboardLock } as FullscreenOptions);
}

export async function toggleFullscreen(context: Context): Promise<void> {
  const { root } = context;
  try {
    await (root.matches(":fullscreen")
      ? document.exitFullscreen()
      : enterFullscreen(root).catch(() => enterFullscreen(root, "none")));
  } catch {
    context.notify(
      "requestFullscreen" in root
        ? "The browser did not allow full screen. It needs a key or a click, and a frame needs leave from its page."
        : "This browser has no full screen for games. Add the page to the home screen instead.",
    );
  }
}
