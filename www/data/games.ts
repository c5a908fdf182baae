// Which games the player's own files make.

import type { Bundle } from "./bundles";

/** The bundles that make one game: a whole one, two disks, or none for the download. */
export type Game = Bundle[];

/** The download first. The others keep their places, whichever was played last. */
export function gamesOf(bundles: Bundle[]): Game[] {
  const disks = ["program disk", "data disk"].flatMap(
    (kind) => bundles.filter((bundle) => bundle.kind === kind).at(-1) ?? [],
  );
  const wholes = bundles.filter(({ kind }) => kind === "game").sort((a, b) => a.key.localeCompare(b.key));
  return [[], ...(disks.length === 2 ? [disks] : []), ...wholes.map((bundle) => [bundle])];
}

export function hasOwnGame(bundles: Bundle[]): boolean {
  return gamesOf(bundles).length > 1;
}
