// The keyboard, by physical key.

import type { Context } from "../shared/context";
import { watchPresses } from "../shared/presses";

type LayoutNavigator = Navigator & { keyboard?: { getLayoutMap?(): Promise<Map<string, string>> } };

export function attachKeyboard(context: Context): void {
  const { root, game, signal } = context;
  let repeatable: { code: string; screen: number } | undefined;
  let controlHeld = false;

  /** Ctrl and Alt are the browser's, unless the player has bound them. */
  function isShortcut({ metaKey, ctrlKey, altKey }: KeyboardEvent): boolean {
    const isFree = (name: string) => !game.usesKey(`${name}Left`) && !game.usesKey(`${name}Right`);
    return metaKey || (ctrlKey && isFree("Control")) || (altKey && isFree("Alt"));
  }

  /** The keys work the same on the replay's bar, except that Space and Enter are its button's and its list's. */
  function isForGame({ target, code }: KeyboardEvent): boolean {
    const control = target as Element;
    const activates = ["Space", "Enter", "NumpadEnter"].includes(code) && control.matches("button, select");
    return control === root || (control.closest(".replay-bar") !== null && !activates);
  }

  /** A key that is held runs through a menu, or through a replay, but only the one that it was pressed in. */
  function canRepeat(code: string): boolean {
    if (game.phase() === "watching") return ["ArrowLeft", "ArrowRight", "Comma", "Period"].includes(code);
    return game.phase() === "menu" && code.startsWith("Arrow");
  }

  function press(event: KeyboardEvent): void {
    const { code, repeat } = event;
    if (!isForGame(event) || code === "Tab" || /^F\d+$/.test(code) || isShortcut(event)) return;
    if (game.usesKey(code)) event.preventDefault();
    controlHeld = event.ctrlKey;
    if (!repeat) repeatable = canRepeat(code) ? { code, screen: game.screenNumber() } : undefined;
    else if (code === repeatable?.code && game.screenNumber() === repeatable.screen) game.key(code, false);
    // After the focus comes back, a key that is still down may walk on, but must not choose from a menu.
    else if (context.phase !== "steering") return;
    if (!event.shiftKey && !event.altKey) game.learnKeyLabel(code, event.key);
    game.key(code, true);
    context.used("keys");
  }

  function release(event: KeyboardEvent): void {
    controlHeld &&= event.ctrlKey;
    // A Mac does not report the keys that go up while Command is down.
    if (event.key === "Meta") game.releaseKeys();
    game.key(event.code, false);
    context.wake();
  }

  watchPresses(signal);
  root.addEventListener("keydown", press, { signal });
  root.addEventListener("keyup", release, { signal });
  // No page can stop Ctrl+W, but for a player who fires with Ctrl it can have the browser ask first.
  window.addEventListener(
    "beforeunload",
    (event) => {
      if (controlHeld && context.phase === "steering") event.preventDefault();
    },
    { signal },
  );

  // Where this is lacking or forbidden, as in a frame, labels are learnt as keys are pressed.
  (navigator as LayoutNavigator).keyboard?.getLayoutMap?.().then(
    (layout) => signal.aborted || layout.forEach((label, code) => game.learnKeyLabel(code, label)),
    () => undefined,
  );
}
