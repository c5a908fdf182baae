import type { Context } from "../stage/context";

export function attachRebirth(context: Context): Promise<void> {
  void context;
  return Promise.resolve();
}
