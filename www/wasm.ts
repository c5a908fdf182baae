// Downloads and compiles the wasm modules. It is apart from their bindings so that both can load at once.

import { type AssetName, assetUrl } from "./assets";
import { fetchFile } from "./fetch";

/** Compiled code holds no state, so every instance shares it. */
const compiled = new Map<AssetName, Promise<WebAssembly.Module>>();

async function download(name: AssetName): Promise<WebAssembly.Module> {
  const response = await fetchFile(assetUrl(name));
  // Unlike compileStreaming, this does not mind which MIME type the host gives the file.
  const bytes = await response.arrayBuffer();
  if (!WebAssembly.validate(bytes)) {
    throw new Error(
      `${response.url} is not WebAssembly that this browser can run. Either the host sent something ` +
        "else, or the browser is older than Chrome 102, Firefox 115 or Safari 16.4.",
    );
  }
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
}

/** One of the modules, downloaded once for the whole page. A failure is tried afresh the next time. */
export function compile(name: AssetName): Promise<WebAssembly.Module> {
  const module = compiled.get(name) ?? download(name);
  compiled.set(name, module);
  module.catch(() => compiled.delete(name));
  return module;
}

/** Whether this page has asked for the module. */
export function isCompiled(name: AssetName): boolean {
  return compiled.has(name);
}
