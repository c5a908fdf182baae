// The wasm module that runs the game.

import createEngine from "#instance/gloom-engine";
import type * as EngineBindings from "#wasm/gloom-engine";
import { compile, type Instance, instantiate } from "./wasm";

export type * from "#wasm/gloom-engine";

/** Under its own name it would hide the DOM's. */
export type EngineEvent = EngineBindings.Event;

export type Engine = Instance<typeof EngineBindings> & {
  /** Adds the code that few players need. It must have resolved before a late export in scripts/split.mjs is called. */
  loadDeferred(): Promise<void>;
  /** Resolves to a script or a module that is on its way, once the deferred code is there too. */
  withDeferred<Module>(loading: Promise<Module>): Promise<Module>;
};

/** A new instance of crates/web. Its memory is freed once nothing refers to it. */
export async function loadEngine(): Promise<Engine> {
  const engine = await instantiate("gloom-engine.wasm", Promise.resolve({ default: createEngine }));
  let loading: Promise<void> | undefined;

  async function addDeferred(): Promise<void> {
    const primary = engine.exports as WebAssembly.ModuleImports;
    // It puts its functions in the first module's table.
    await WebAssembly.instantiate(await compile("gloom-deferred.wasm"), { primary });
    engine.setLacksDeferred(false);
  }

  engine.setLacksDeferred(true);
  const loadDeferred = () =>
    (loading ??= addDeferred().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
  const withDeferred = async <Module>(other: Promise<Module>) =>
    (await Promise.all([other, loadDeferred()]))[0];
  return { ...engine, loadDeferred, withDeferred };
}
