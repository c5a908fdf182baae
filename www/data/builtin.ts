import type { Extras } from "../engine";
import { type Bundle, levelsOf } from "./shelf";

/** Whether a bundle is maps that need no texture but the built-in game's and their own. */
export function fitsBuiltIn(extras: Extras, builtIn: Map<string, Uint8Array>, bundle: Bundle): boolean {
  const maps = levelsOf(bundle).map((level) => bundle.files.get(`maps/${level}`));
  const isThere = (texture: string) => builtIn.has(texture) || bundle.files.has(texture);
  return maps.length > 0 && maps.every((map) => map && extras.texturesOf(map).every(isThere));
}
