import type { Context } from "../stage/context";

export function attachLink(context: Context): void {
  void context;

}
