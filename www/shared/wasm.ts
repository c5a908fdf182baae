// Downloads and compiles the wasm modules. It is apart from their bindings so that both can load at once.

import { type AssetName, assetUrl } from "./assets";
import { OLDEST_BROWSERS } from "./browser-age";
import { fetchFile } from "./fetch";

/** Does `work` once for each module on the whole page. A failure is tried afresh the next time. */
function once<Result>(work: (name: AssetName) => Promise<Result>): (name: AssetName) => Promise<Result> {
  const results = new Map<AssetName, Promise<Result>>();
  return (name) => {
    const result = results.get(name) ?? work(name);
    results.set(name, result);
    result.catch(() => results.delete(name));
    return result;
  };
}

/** A module's bytes. They are kept, because an update of the site takes the file away. */
export const downloadModule = once(async (name) => {
  // Unlike compileStreaming, this does not mind which MIME type the host gives the file.
  const bytes = await (await fetchFile(assetUrl(name))).arrayBuffer();
  if (WebAssembly.validate(bytes)) return bytes;
  throw new Error(
    `${assetUrl(name)} is not WebAssembly that this browser can run. Either the host sent something ` +
      `else, or the browser is older than ${OLDEST_BROWSERS}.`,
  );
});

/** Compiled code holds no state, so every instance shares it. */
export const compile = once(async (name) => {
  const bytes = await downloadModule(name);
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    // The module is valid, so it was the page's policy that refused it.
    if (!(cause instanceof WebAssembly.CompileError)) throw cause;
    throw new Error(
      "This page's Content-Security-Policy does not allow WebAssembly. " +
        "Its script-src needs 'wasm-unsafe-eval'.",
      { cause },
    );
  }
});

/** wasm-bindgen's exports for one instance of a module, and that instance's memory and raw exports. */
export type Instance<Bindings> = Omit<Bindings, "default" | "initSync"> & {
  readonly memory: WebAssembly.Memory;
  readonly exports: object;
};

interface Initialiser {
  default(source: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
}

/** A new instance of a module. `script` is the import of its `#instance/` bindings. */
export async function instantiate<Bindings extends Initialiser>(
  name: AssetName,
  script: Promise<{ default: () => Bindings }>,
): Promise<Instance<Bindings>> {
  const [{ default: createBindings }, module] = await Promise.all([script, compile(name)]);
  const bindings = createBindings();
  const exports = await bindings.default({ module_or_path: module });
  return { ...bindings, memory: exports.memory, exports };
}
