// The mouse: locked and turning in play, a pointer in the menus.

import type { Context } from "./context";
import { treeOf } from "./dom";

/** Scrolling this far moves by one item. */
const WHEEL_STEP = 40;
/** A pointer that has moved less than this has not been aimed at anything. */
const NUDGE = 6;

/** Passes on the pixel of the frame that an event is over. */
export function point({ player, canvas }: Context, event: MouseEvent, click: boolean): void {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const x = ((event.clientX - left) / width) * canvas.width;
  const y = ((event.clientY - top) / height) * canvas.height;
  player.point(Math.floor(x), Math.floor(y), click);
}

/** Holds the pointer while a player steers. */
class Lock {
  held = false;
  /** How many clicks in a row have failed to get it. */
  refusals = 0;
  readonly #context: Context;
  readonly #onLoss: () => void;
  #unadjusted = true;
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
    try {
      const options = { unadjustedMovement: this.#unadjusted };
      const answer = this.#context.root.requestPointerLock(options) as Promise<void> | undefined;
      this.#promised = answer !== undefined;
      await answer;
    } catch (error) {
      if ((error as Error).name === "NotSupportedError" && this.#unadjusted) {
        this.#unadjusted = false;
        await this.request(clicked);
      } else this.#refused();
    }
  }

  release(): void {
    if (this.held) document.exitPointerLock();
    this.held = false;
  }

  #changed(): void {
    const { root, player } = this.#context;
    const wasHeld = this.held;
    this.held = treeOf(root).pointerLockElement === root;
    if (this.held) [this.refusals, this.#clicked] = [0, false];
    if (player.phase() !== "steering") this.release();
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
  const { root, player, signal } = context;
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) =>
    root.addEventListener(type, (event) => event.target === root && listener(event), {
      signal,
      passive: false,
    });

  let lastDown: MouseEvent | undefined;
  /** Whether the last press was in a menu or on a picture, rather than a shot. */
  let choosing = false;
  /** Where the pointer came back when the lock was lost. Until it leaves, a click resumes. */
  let resting: MouseEvent | undefined;
  let scrolled = 0;

  const lock = new Lock(context, () => {
    player.pause();
    resting = lastDown;
    context.wake();
  });

  context.onPhase.push((phase) => {
    if (phase === "steering") resting = undefined;
    // A player who has used the mouse gets it back with the game.
    if (phase !== "steering") lock.release();
    else if (lastDown && root.dataset.device === "keys" && root.matches(":focus")) void lock.request(false);
  });
  root.addEventListener("blur", () => lock.release(), { signal });

  on("mousedown", (event) => {
    const phase = player.phase();
    root.focus({ preventScroll: true });
    event.preventDefault();
    if (!lock.held) lastDown = event;
    choosing = phase !== "steering";
    if (!choosing) void lock.request(true);
    if (!choosing || (phase === "binding" && event.button > 0)) player.key(`Mouse${event.button}`, true);
    context.used("keys");
  });

  // A button may be let go of anywhere.
  window.addEventListener(
    "mouseup",
    (event) => {
      player.key(`Mouse${event.button}`, false);
      // The side buttons would go back or forward a page.
      if (lock.held) event.preventDefault();
    },
    { signal },
  );

  on("click", (event) => {
    if (!choosing) return;
    choosing = false;
    if (resting) player.resume();
    else point(context, event, true);
    resting = undefined;
    if (player.phase() === "steering") void lock.request(true);
    context.wake();
  });

  on("mousemove", (event) => {
    if (context.phase === "steering") {
      if (lock.held || (lock.refusals > 0 && event.buttons)) player.mouse(event.movementX, event.movementY);
      return;
    }
    if (resting && Math.hypot(event.clientX - resting.clientX, event.clientY - resting.clientY) < NUDGE)
      return;
    resting = undefined;
    if (context.phase !== "menu") return;
    point(context, event, false);
    context.wake();
  });

  on("wheel", (event) => {
    if (context.phase !== "menu" || event.ctrlKey || !root.matches(":focus")) return;
    event.preventDefault();
    scrolled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * WHEEL_STEP;
    if (Math.abs(scrolled) < WHEEL_STEP) return;
    for (const down of [true, false]) player.key(scrolled > 0 ? "ArrowDown" : "ArrowUp", down);
    scrolled = 0;
    context.wake();
  });

  on("contextmenu", (event) => event.preventDefault());
}
