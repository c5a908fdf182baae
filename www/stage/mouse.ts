// The mouse: locked and turning in play, a pointer in the menus.

import type { Context } from "../shared/context";
import { treeOf } from "../shared/dom";
import { click } from "../shared/presses";

/** Scrolling this far moves by one item. */
const WHEEL_STEP = 40;
/** A pointer that has moved less than this has not been aimed at anything. */
const NUDGE = 16;
/** A press this soon after the window has got the focus is the one that gave it. */
const REFOCUS_MS = 250;

/** The pixel of the frame that an event is over. */
export function pixelAt({ canvas }: Context, event: MouseEvent): [number, number] {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const x = ((event.clientX - left) / width) * canvas.width;
  const y = ((event.clientY - top) / height) * canvas.height;
  return [Math.floor(x), Math.floor(y)];
}

/** Holds the pointer while a player steers. */
class Lock {
  held = false;
  /** How many clicks in a row have failed to get it. */
  refusals = 0;
  readonly #context: Context;
  readonly #onLoss: () => void;
  #unadjusted = true;
  /** A browser refuses a request while another is open. */
  #isAsking = false;
  /** Whether the request is a click's, whose failure the player should hear of. */
  #clicked = false;
  /** Older browsers return no promise, and have only an event for a refusal. */
  #promised = false;

  constructor(context: Context, onLoss: () => void) {
    [this.#context, this.#onLoss] = [context, onLoss];
    const { signal } = context;
    document.addEventListener("pointerlockchange", () => this.#changed(), { signal });
    document.addEventListener("pointerlockerror", () => this.#promised || this.#refused(), { signal });
    signal.addEventListener("abort", () => this.release());
  }

  async request(clicked: boolean): Promise<void> {
    if (this.held) return;
    this.#clicked = clicked;
    if (!this.#isAsking) await this.#ask();
  }

  async #ask(): Promise<void> {
    this.#isAsking = true;
    try {
      const options = { unadjustedMovement: this.#unadjusted };
      const answer = this.#context.root.requestPointerLock(options) as Promise<void> | undefined;
      this.#promised = answer !== undefined;
      await answer;
    } catch (error) {
      if ((error as Error).name === "NotSupportedError" && this.#unadjusted) {
        this.#unadjusted = false;
        await this.#ask();
      } else this.#refused();
    }
    this.#isAsking = false;
  }

  release(): void {
    if (this.held) document.exitPointerLock();
    this.held = false;
  }

  #changed(): void {
    const { root, game } = this.#context;
    const wasHeld = this.held;
    this.held = treeOf(root).pointerLockElement === root;
    if (this.held) [this.refusals, this.#clicked] = [0, false];
    if (game.phase() !== "steering") this.release();
    else if (wasHeld && !this.held) this.#onLoss();
  }

  #refused(): void {
    if (!this.#clicked || this.#context.signal.aborted) return;
    this.#clicked = false;
    // For a second after Escape, a browser refuses. One that goes on refusing must not stop the game for ever.
    if (++this.refusals === 1) this.#onLoss();
    else if (this.refusals === 2) this.#context.notify("The mouse cannot be captured here. Drag it to turn.");
  }
}

export function attachMouse(context: Context): void {
  const { root, game, signal } = context;
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) =>
    root.addEventListener(type, (event) => event.target === root && listener(event), {
      signal,
      passive: false,
    });

  let hasBeenUsed = false;
  /** Whether the last press was in a menu or on a picture, rather than a shot. */
  let choosing = false;
  let isAimed = false;
  let lastMove: MouseEvent | undefined;
  /** Where the pointer lay when a menu came up under it. Until it leaves, it is not aimed at any item. */
  let resting: MouseEvent | undefined;
  let wasInPlay = false;
  let focusedAt = -Infinity;
  let scrolled = 0;

  const lock = new Lock(context, () => {
    game.pause();
    resting = lastMove;
    context.wake();
  });

  /** A player who has used the mouse gets it back with the game. */
  function recapture(): void {
    const isWanted = hasBeenUsed && root.dataset.device === "keys" && root.matches(":focus");
    if (isWanted && game.phase() === "steering") void lock.request(false);
  }

  context.onPhase.push((phase) => {
    if (phase === "steering") recapture();
    else lock.release();
    if (wasInPlay) resting = lastMove;
    wasInPlay = phase === "steering" || phase === "watching";
  });
  root.addEventListener("blur", () => lock.release(), { signal });
  // The focus comes back from a dialog, the chat or the rest of the page.
  on("focus", () => {
    if (game.isPaused()) resting = lastMove;
    recapture();
  });
  window.addEventListener("focus", ({ timeStamp }) => (focusedAt = timeStamp), { signal });
  window.addEventListener("mousemove", (event) => (lastMove = event), { signal, capture: true });

  on("mousedown", (event) => {
    const phase = game.phase();
    const bringsFocus = !root.matches(":focus") || event.timeStamp - focusedAt < REFOCUS_MS;
    // After a touch, the picture has no menu to aim at.
    isAimed = !resting && !bringsFocus && root.dataset.device !== "touch";
    root.focus({ preventScroll: true });
    event.preventDefault();
    hasBeenUsed = true;
    if (bringsFocus) resting = undefined;
    // The rest of a double click on a dialog or the poster, which has gone, is not for the game.
    choosing = phase !== "steering" && !click.isStray;
    if (phase === "steering") void lock.request(true);
    if (phase === "steering" || (phase === "binding" && event.button > 0))
      game.key(`Mouse${event.button}`, true);
    context.used("keys");
  });

  // A button may be let go of anywhere.
  window.addEventListener(
    "mouseup",
    (event) => {
      game.key(`Mouse${event.button}`, false);
      // The side buttons would go back or forward a page.
      if (lock.held) event.preventDefault();
    },
    { signal },
  );

  on("click", (event) => {
    if (!choosing) return;
    choosing = false;
    game.click(...pixelAt(context, event), click.isRepeat, isAimed);
    if (game.phase() === "steering") void lock.request(true);
    context.wake();
  });

  on("mousemove", (event) => {
    if (context.phase === "steering") {
      if (lock.held || (lock.refusals > 0 && event.buttons)) game.mouse(event.movementX, event.movementY);
      return;
    }
    if (resting && Math.hypot(event.clientX - resting.clientX, event.clientY - resting.clientY) < NUDGE)
      return;
    resting = undefined;
    if (context.phase !== "menu") return;
    game.hover(...pixelAt(context, event));
    context.wake();
  });

  on("wheel", (event) => {
    if (context.phase !== "menu" || event.ctrlKey || !root.matches(":focus")) return;
    event.preventDefault();
    scrolled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * WHEEL_STEP;
    if (Math.abs(scrolled) < WHEEL_STEP) return;
    for (const down of [true, false]) game.key(scrolled > 0 ? "ArrowDown" : "ArrowUp", down);
    scrolled = 0;
    context.wake();
  });

  on("contextmenu", (event) => event.preventDefault());
}
