// Makes instances of the wasm modules.

import createEngine from "#instance/gloom-engine";
import type * as EngineBindings from "#wasm/gloom-engine";
import type * as ExtrasBindings from "#wasm/gloom-extras";
import { compile } from "./wasm";

export type * from "#wasm/gloom-engine";

/** wasm-bindgen's exports for one instance of a module, and that instance's memory. */
type Instance<Bindings> = Omit<Bindings, "default" | "initSync"> & { readonly memory: WebAssembly.Memory };

export type Engine = Instance<typeof EngineBindings>;
export type Extras = Instance<typeof ExtrasBindings>;

/** A new instance of the engine. Its memory is freed once nothing refers to it. */
export async function loadEngine(): Promise<Engine> {
  const bindings = createEngine();
  const { memory } = await bindings.default({ module_or_path: await compile("gloom-engine.wasm") });
  return { ...bindings, memory };
}

/** A new instance of the module with the archive readers, the built-in game and network play. */
export async function loadExtras(): Promise<Extras> {
  const [{ default: createExtras }, module] = await Promise.all([
    import("#instance/gloom-extras"),
    compile("gloom-extras.wasm"),
  ]);
  const bindings = createExtras();
  const { memory } = await bindings.default({ module_or_path: module });
  return { ...bindings, memory };
}
