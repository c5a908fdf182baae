// Keeps out maps that were made for another game, which their texture files tell.

import type { Engine } from "../shared/engine";
import { takeUnfitMaps, toLayers } from "./layers";
import { type Bundle, levelsOf } from "./bundles";

const isMap = (name: string) => name.startsWith("maps/");

/** The bundle less any map that could not be played over Gloom and the `others`. It throws if no map could. */
export function fitToGame(engine: Engine, bundle: Bundle, others: Bundle[]): Bundle {
  const withoutMaps = others.map((other) =>
    other.kind === "part"
      ? { ...other, files: new Map([...other.files].filter(([name]) => !isMap(name))) }
      : other,
  );
  const [layers, gloom] = [toLayers(engine, [...withoutMaps, bundle]), engine.Data.outlineOfGloom()];
  const unfit = takeUnfitMaps(layers, gloom);
  layers.free();
  gloom.free();

  const files = new Map([...bundle.files].filter(([name]) => !unfit.has(name)));
  const unused = [...unfit].map(([name, reason]): [string, string[]] => [reason, [name]]);
  const [first] = unfit;
  if (first && ![...files.keys()].some(isMap)) {
    throw new Error(`${first[0].slice("maps/".length)} cannot be used: ${first[1]}`);
  }
  const levels = levelsOf(bundle).filter((level) => files.has(`maps/${level}`));
  const level = levels.length === 1 ? levels[0] : undefined;
  return { ...bundle, files, level, levels, unused: [...unused, ...(bundle.unused ?? [])] };
}
