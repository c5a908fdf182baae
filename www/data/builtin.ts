import type { FilesModule } from "./files-module";
import { type Bundle, levelsOf } from "./bundles";

/** Whether a bundle is maps that need no texture but the built-in game's and their own. */
export function fitsBuiltIn(module: FilesModule, builtIn: Map<string, Uint8Array>, bundle: Bundle): boolean {
  const maps = levelsOf(bundle).map((level) => bundle.files.get(`maps/${level}`));
  const isThere = (texture: string) => builtIn.has(texture) || bundle.files.has(texture);
  return maps.length > 0 && maps.every((map) => map && module.texturesOf(map).every(isThere));
}
