/** The files that the build puts beside the scripts. */
export type AssetName =
  | "gloom-engine.wasm"
  | "gloom-deferred.wasm"
  | "gloom-editor.wasm"
  | "gloom-files.wasm"
  | "gloom-link.wasm"
  | "gloom-worklet.wasm"
  | "gloom-worklet.js"
  | "logo.svg"
  | "poster.svg"
  | `words-${"en" | "de" | "fr"}.json`;

/** Each one's name with its hash. The bundler fills this in. */
declare const ASSETS: Record<AssetName, string>;

/** The address of one of the build's files, wherever the site is hosted. */
export function assetUrl(name: AssetName): string {
  return new URL(ASSETS[name], import.meta.url).href;
}
