// Runs the game at the display's rate, and sleeps whenever nothing moves.

import type { Context } from "../shared/context";

/** By index, because an iterator would be garbage on every frame. */
function callAll<Value>(hooks: ((value: Value) => void)[], value: Value): void {
  for (let number = 0; number < hooks.length; number++) hooks[number]?.(value);
}

export class Loop {
  /** While true, no time passes in the game. */
  frozen = false;
  readonly #context: Context;
  readonly #fail: (error: unknown) => void;
  #request = 0;
  /** The time of the last frame in whole microseconds, or NaN after a sleep. */
  #last = NaN;
  #phaseNumber = -1;

  constructor(context: Context, fail: (error: unknown) => void) {
    this.#context = context;
    this.#fail = fail;
    context.signal.addEventListener("abort", () => cancelAnimationFrame(this.#request));
  }

  wake(): void {
    if (!this.#context.signal.aborted) this.#request ||= requestAnimationFrame(this.#frame);
  }

  /** Brings the picture up to date. No time passes in the game. */
  draw(): void {
    if (this.#context.game.draw()) callAll(this.#context.afterDraw, undefined);
  }

  /** Passes on what has happened in the game. A hidden tab, which gets no frames, cannot wait for one. */
  report(): void {
    const context = this.#context;
    const { game, signal } = context;
    if (game.phaseNumber() !== this.#phaseNumber) {
      this.#phaseNumber = game.phaseNumber();
      context.root.dataset.phase = context.phase = game.phase();
      callAll(context.onPhase, context.phase);
    }
    // A listener may stop the game.
    for (let event; !signal.aborted && (event = game.nextEvent());) {
      callAll(context.onEvent, event);
    }
    if (!signal.aborted) callAll(context.afterFrame, undefined);
  }

  readonly #frame = (now: number): void => {
    const { game, beforeFrame, signal } = this.#context;
    const time = Math.round(now * 1000);
    const elapsed = Math.max(0, Math.min(time - this.#last || 0, 1e6));
    this.#request = 0;
    try {
      callAll(beforeFrame, elapsed / 1000);
      if (!this.frozen) game.advance(elapsed);
      this.draw();
      this.report();
      const moving = !signal.aborted && !this.frozen && !game.isIdle();
      this.#last = moving ? time : NaN;
      if (moving) this.wake();
    } catch (error) {
      this.#fail(error);
    }
  };
}
