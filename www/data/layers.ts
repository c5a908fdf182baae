// Hands files to the engine, which knows how they lie over one another.

import type { Data, Engine, Layers } from "../shared/engine";
import type { Bundle } from "./bundles";

export function toData(engine: Engine, files: Map<string, Uint8Array>): Data {
  const data = new engine.Data();
  for (const [name, bytes] of files) data.insert(name, bytes);
  return data;
}

/** The caller frees the result. */
export function toLayers(engine: Engine, bundles: Bundle[]): Layers {
  const layers = new engine.Layers();
  for (const { files } of bundles) layers.push(toData(engine, files));
  return layers;
}

/** Lends a later game's gun to the game that is played, in case that has none. */
export function borrowGun(engine: Engine, layers: Layers, { files }: Bundle): void {
  layers.borrowGun(toData(engine, new Map([...files].filter(([name]) => name.endsWith("/gun.bin")))));
}

/** Takes out the maps that were made for another game, and gives the reason for each by its name. */
export function takeUnfitMaps(layers: Layers, below: Data): Map<string, string> {
  const lines = layers.removeUnfitMaps(below).split("\n").slice(0, -1);
  return new Map(lines.map((line) => line.split("\t") as [string, string]));
}
