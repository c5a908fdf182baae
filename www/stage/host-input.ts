// Input from the page around the game: key(), pause() and resume().
//
// That page's buttons take the focus, which would pause the game. Its keys are meant for the game, so
// they must neither be released with the player's, nor work a pause menu that opened behind their back.

import type { Context } from "../shared/context";
import { treeOf } from "../shared/dom";

/** A finger's tap moves the focus only after the button has sent its keys, and a frame hears of it later still. */
const PLAYING_MS = 1000;

/** What acts only when it is let go of, long after it has taken the focus. */
const BUTTONS = "button, a, input, label, [role=button]";

export const hasFocus = (root: HTMLElement) => document.hasFocus() && root.matches(":focus-within");

export class HostInput {
  readonly #context: Context;
  readonly #hostKeys = new Set<string>();
  readonly #playerKeys = new Set<string>();
  /** Whom the open menu is for: "nobody" if it came up because the player looked away. */
  #menuOwner: "player" | "host" | "nobody" = "player";
  #lastInput = -Infinity;
  /** While one of the page's buttons is down: what waits for its click. */
  #waitingForClick?: (() => void)[];

  constructor(context: Context) {
    const { root, signal } = (this.#context = context);
    const options = { signal, capture: true };
    root.addEventListener("keydown", ({ code }) => this.#playerKeys.add(code), options);
    root.addEventListener("keyup", ({ code }) => this.#playerKeys.delete(code), options);
    context.onPhase.push((phase) => {
      if (phase === "steering" || phase === "watching") this.#menuOwner = "player";
    });
    if (!context.options.embedded) return;
    window.addEventListener("pointerdown", (event) => this.#notePress(event), options);
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
      window.addEventListener(type, () => this.#noteRelease(), options);
    }
    window.addEventListener("blur", () => this.#noteRelease(), { signal });
  }

  /** Whether the page is playing the game, which then needs no focus. */
  get isPlaying(): boolean {
    return this.#hostKeys.size > 0 || performance.now() - this.#lastInput < PLAYING_MS;
  }

  /** Returns whether the game got a press. */
  key(code: string, down: boolean): boolean {
    const { game, root } = this.#context;
    this.#lastInput = performance.now();
    if (!down) {
      this.#hostKeys.delete(code);
      game.key(code, false);
      return false;
    }
    // Like the keyboard, it does not reach a menu behind a dialog.
    if (treeOf(root).querySelector("dialog[open]")) return false;
    if (game.isPaused() && game.phase() === "menu" && !this.#mayWorkMenu()) {
      if (document.hidden) return false;
      this.resume();
    }
    const wasPaused = game.isPaused();
    this.#hostKeys.add(code);
    game.key(code, true);
    if (!wasPaused && game.isPaused()) this.#menuOwner = "host";
    return true;
  }

  pause(): void {
    this.#context.game.pause();
    this.#menuOwner = "host";
  }

  resume(): void {
    this.#context.game.resume();
    this.#menuOwner = "player";
    if (!hasFocus(this.#context.root)) this.#lastInput = performance.now();
  }

  /** The player has used a device of their own. */
  notePlayer(): void {
    this.#menuOwner = "player";
    this.#lastInput = -Infinity;
  }

  notePlayerLeft(): void {
    if (this.#menuOwner === "player") this.#menuOwner = "nobody";
  }

  /** Calls `action` once the press that moved the focus has done whatever it does. */
  afterClick(action: () => void): void {
    if (this.#waitingForClick) this.#waitingForClick.push(action);
    else setTimeout(action);
  }

  releasePlayerKeys(): void {
    const { game } = this.#context;
    if (this.#hostKeys.size === 0) game.releaseKeys();
    for (const code of this.#playerKeys) if (!this.#hostKeys.has(code)) game.key(code, false);
    this.#playerKeys.clear();
  }

  releaseAllKeys(): void {
    this.#hostKeys.clear();
    this.releasePlayerKeys();
  }

  #mayWorkMenu(): boolean {
    const isPlayerThere = hasFocus(this.#context.root) && !this.#waitingForClick;
    return this.#menuOwner === "host" || (this.#menuOwner === "player" && isPlayerThere);
  }

  #notePress(event: PointerEvent): void {
    const path = event.composedPath();
    const isButton = path.some((node) => node instanceof Element && node.matches(BUTTONS));
    if (isButton && !path.includes(treeOf(this.#context.root))) this.#waitingForClick ??= [];
  }

  #noteRelease(): void {
    for (const action of this.#waitingForClick ?? []) setTimeout(action);
    this.#waitingForClick = undefined;
  }
}
