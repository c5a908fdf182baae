// The wasm module with the readers of the player's files and the built-in game, which is loaded on demand.

import type * as Bindings from "#wasm/gloom-files";
import { type Instance, instantiate } from "../shared/wasm";

export type FilesModule = Instance<typeof Bindings>;

/** A new instance of crates/files. */
export function loadFilesModule(): Promise<FilesModule> {
  return instantiate("gloom-files.wasm", import("#instance/gloom-files"));
}
