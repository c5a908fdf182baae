// A program's copies of the game. They share the engine's memory with the player's game, so their number is limited:
// a program that forgets to free them gets an error, where the engine would otherwise stop.

import type { GloomSimulation, GloomSimulationOptions, GloomSnapshot } from "../../api";
import type { Game, Simulation, Snapshot } from "../../shared/engine";
import { pack } from "./input";
import { sightOf } from "./sight";

const MOST_SIMULATIONS = 4;
const MOST_SNAPSHOTS = 1024;
const MODES = ["single", "coop", "combat"];

export class Simulations {
  readonly #game: Game;
  #count = 0;

  constructor(game: Game) {
    this.#game = game;
  }

  open({ level = "", mode, size = "" }: GloomSimulationOptions): GloomSimulation {
    if (typeof level !== "string" || typeof size !== "string") {
      throw new TypeError('"level" and "size" must be text, such as "map1_1" and "640x480".');
    }
    if (mode !== undefined && !(level && MODES.includes(mode))) {
      throw new RangeError(`"mode" needs a "level", and must be one of ${MODES.join(", ")}.`);
    }
    if (this.#count === MOST_SIMULATIONS) {
      throw new RangeError(`A game can have ${MOST_SIMULATIONS} simulations at once. Call free() on one.`);
    }
    const simulation = this.#game.simulation(level, mode ?? "single", size);
    this.#count++;
    return wrap(simulation, () => this.#count--);
  }
}

function wrap(simulation: Simulation, onFree: () => void): GloomSimulation {
  const snapshots = new Map<GloomSnapshot, Snapshot>();
  let isFreed = false;

  function live(): Simulation {
    if (isFreed) throw new Error("This simulation has been freed.");
    return simulation;
  }

  return {
    step: (first = {}, second = {}) => live().step(pack(first), pack(second)) ?? [],
    nextLevel: () => live().nextLevel(),
    state: () => live().state(),
    counts: () => live().counts(),
    sight: () => sightOf(live().sight()),
    way: (player = 0) => live().way(player) ?? null,

    frame() {
      const { pixels, width } = live().frame();
      return new ImageData(new Uint8ClampedArray(pixels.buffer), width);
    },

    snapshot() {
      if (snapshots.size === MOST_SNAPSHOTS) {
        throw new RangeError(
          `A simulation can have ${MOST_SNAPSHOTS} snapshots at once. Call free() on one.`,
        );
      }
      const snapshot: GloomSnapshot = {
        free() {
          snapshots.get(snapshot)?.free();
          snapshots.delete(snapshot);
        },
      };
      snapshots.set(snapshot, live().snapshot());
      return snapshot;
    },

    restore(snapshot) {
      const [own, kept] = [live(), snapshots.get(snapshot)];
      if (!kept) throw new Error("restore() takes a snapshot of this simulation that has not been freed.");
      own.restore(kept);
    },

    replay() {
      const replay = live().replay();
      if (replay === undefined) throw new RangeError("This level has become longer than a replay may be.");
      return replay;
    },

    free() {
      if (isFreed) return;
      isFreed = true;
      for (const snapshot of snapshots.keys()) snapshot.free();
      simulation.free();
      onFree();
    },
  };
}
