// Loads the wasm modules.

import createEngine from "#instance/gloom-engine";
import type * as EngineBindings from "#wasm/gloom-engine";
import type * as ExtrasBindings from "#wasm/gloom-extras";
import { type AssetName, assetUrl } from "./assets";

export type * from "#wasm/gloom-engine";

/** wasm-bindgen's exports for one instance of a module, and that instance's memory. */
type Instance<Bindings> = Omit<Bindings, "default" | "initSync"> & { readonly memory: WebAssembly.Memory };

export type Engine = Instance<typeof EngineBindings>;
export type Extras = Instance<typeof ExtrasBindings>;

/** Compiled code holds no state, so every instance shares it. */
const compiled = new Map<AssetName, Promise<WebAssembly.Module>>();

async function download(name: AssetName): Promise<WebAssembly.Module> {
  const response = await fetch(assetUrl(name));
  if (!response.ok) throw new Error(`The server answered ${String(response.status)} for ${response.url}.`);
  // Unlike compileStreaming, this does not mind which MIME type the host gives the file.
  return WebAssembly.compile(await response.arrayBuffer());
}

function compile(name: AssetName): Promise<WebAssembly.Module> {
  const module = compiled.get(name) ?? download(name);
  compiled.set(name, module);
  module.catch(() => compiled.delete(name));
  return module;
}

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
