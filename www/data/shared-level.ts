// A level of someone's own, as a link holds it and as the game is given it.
//
// A link's bytes are a line of JSON and then the map's file. docs/editor.md describes them; this is a stored format.

import type { Data, Engine } from "../shared/engine";
import { packLink, unpackLink } from "../shared/fragment";
import { LackingData, LEVEL } from "../shared/run-link";
import { takeUnfitMaps, toData } from "./layers";

export interface SharedLevel {
  name: string;
  tile: string;
  game: { name: string; digest: string; builtIn: boolean };
  map: Uint8Array;
}

const VERSION = 1;
/** A full map is a twentieth of this. */
const LARGEST_MEBIBYTES = 1;
const LONGEST_NAME = 60;

export function packLevelLink(page: URL, { map, ...header }: SharedLevel): Promise<string | undefined> {
  return packLink(page, LEVEL, {
    contents: new Blob([JSON.stringify(header), "\n", map.slice()]),
    number: VERSION,
  });
}

export async function readLevelLink(address: string): Promise<SharedLevel> {
  const { contents, number } = await unpackLink(address, LARGEST_MEBIBYTES);
  if (number > VERSION)
    throw new Error("This link comes from a newer version of the game; update to open it.");
  const bytes = new Uint8Array(await contents.arrayBuffer());
  const end = bytes.indexOf(10);
  try {
    const { name, tile, game } = JSON.parse(await contents.slice(0, end).text()) as SharedLevel;
    // The sender chose these, and the tile goes into a script.
    if (!/^\w{1,16}$/.test(tile)) throw new Error(tile);
    const text = (value: string) => value.normalize().slice(0, LONGEST_NAME);
    const madeFor = {
      name: text(game.name),
      digest: text(game.digest),
      builtIn: Boolean(game.builtIn as unknown),
    };
    return { name: text(name), tile: text(tile), game: madeFor, map: bytes.subarray(end + 1) };
  } catch (cause) {
    throw new Error("This link does not hold a level.", { cause });
  }
}

/** Makes the level the whole campaign of a game, which it uses up. Its saves are then apart from that game's. */
export async function layLevel(engine: Engine, below: Data, { tile, game, map }: SharedLevel) {
  await engine.loadDeferred();
  const level = "level";
  const script = new TextEncoder().encode(`tile_${tile}\nplay_${level}\ndone_\n`);
  const layers = new engine.Layers();
  layers.push(
    toData(
      engine,
      new Map([
        ["misc/script", script],
        [`maps/${level}`, map],
      ]),
    ),
  );
  try {
    if (takeUnfitMaps(layers, below).size > 0)
      throw new LackingData(`This level needs the textures of ${game.name}. Add that game to play it.`);
    return { data: layers.over(below), level };
  } finally {
    layers.free();
  }
}
