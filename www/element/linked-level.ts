// Plays the level that a link holds. It is downloaded only for such a link.

import type { ObtainedData } from "../data";
import { layLevel, readLevelLink } from "../data/shared-level";
import type { Engine } from "../shared/engine";

export { readLevelLink };

/** The data with the level as its whole campaign, and the settings that start it. */
export async function withLinkedLevel(
  engine: Engine,
  obtained: ObtainedData,
  address: string,
  hide: string[] = [],
) {
  const shared = await readLevelLink(address);
  const { data, level } = await layLevel(engine, obtained.data, shared);
  const notes = [`This is “${shared.name}”, a level that someone has made.`, ...obtained.notes];
  // Nobody else has this data, so a link to a run in it could not be opened.
  return { ...obtained, data, notes, level, levelLink: address, hide: [...hide, "copylink"] };
}
