// What `player.program()` gives. It only reads the player's game: whatever a program plays is a copy.

import type {
  GloomCounts,
  GloomProgram,
  GloomSight,
  GloomSimulation,
  GloomSimulationOptions,
} from "../../api";
import type { Context } from "../../shared/context";
import { sightOf } from "./sight";
import { Simulations } from "./simulation";

class Program extends EventTarget {
  readonly #context: Context;
  readonly #simulations: Simulations;

  constructor(context: Context) {
    super();
    const { game, signal } = context;
    this.#context = context;
    this.#simulations = new Simulations(game);
    // These are from before anyone asked.
    game.playEvents();
    const report = () => {
      for (const detail of game.playEvents() ?? []) {
        if (!signal.aborted) this.dispatchEvent(new CustomEvent(detail.type, { detail }));
      }
    };
    context.afterFrame.push(report);
  }

  sight(): GloomSight | null {
    const { game } = this.#running();
    const sight = game.sight();
    // That has drawn the frame, which the page has yet to show.
    game.invalidate();
    this.#context.wake();
    return sight ? sightOf(sight) : null;
  }

  counts(): GloomCounts | null {
    return this.#running().game.counts() ?? null;
  }

  simulation(options: GloomSimulationOptions = {}): GloomSimulation {
    this.#running();
    return this.#simulations.open(options);
  }

  watch(replay: string): void {
    const { game } = this.#running();
    if (typeof replay !== "string") throw new TypeError("watch() takes the text of a replay.");
    game.watch(replay);
    this.#context.wake();
  }

  #running(): Context {
    if (!this.#context.signal.aborted) return this.#context;
    throw new Error("This game has stopped. Call start(), and then program() again.");
  }
}

const programs = new WeakMap<Context, GloomProgram>();

/** A game has one, since its events can be taken only once. */
export function programOf(context: Context): GloomProgram {
  context.signal.throwIfAborted();
  const program = programs.get(context) ?? (new Program(context) as GloomProgram);
  programs.set(context, program);
  return program;
}
