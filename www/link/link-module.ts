// The wasm module with the codes and the session, which is loaded on demand.

import type * as Bindings from "#wasm/gloom-link";
import { type Instance, instantiate } from "../shared/wasm";

export type LinkModule = Instance<typeof Bindings>;

/** A new instance of crates/link. */
export function loadLinkModule(): Promise<LinkModule> {
  return instantiate("gloom-link.wasm", import("#instance/gloom-link"));
}
