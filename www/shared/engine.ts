// The wasm module that runs the game.

import createEngine from "#instance/gloom-engine";
import type * as EngineBindings from "#wasm/gloom-engine";
import { type Instance, instantiate } from "./wasm";

export type * from "#wasm/gloom-engine";

/** Under its own name it would hide the DOM's. */
export type EngineEvent = EngineBindings.Event;

export type Engine = Instance<typeof EngineBindings>;

/** A new instance of crates/web. Its memory is freed once nothing refers to it. */
export function loadEngine(): Promise<Engine> {
  return instantiate("gloom-engine.wasm", Promise.resolve({ default: createEngine }));
}
