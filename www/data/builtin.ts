import type { Bundle } from "./bundles";
import type { FilesModule } from "./files-module";

/** Whether a bundle is maps, with or without a script, that need no texture but the built-in game's and their own. */
export function fitsBuiltIn(
  module: FilesModule,
  builtIn: Map<string, Uint8Array>,
  { kind, files }: Bundle,
): boolean {
  const maps = [...files].filter(([name]) => kind === "part" && name.startsWith("maps/"));
  const isThere = (texture: string) => builtIn.has(texture) || files.has(texture);
  return maps.length > 0 && maps.every(([, map]) => module.texturesOf(map).every(isThere));
}
