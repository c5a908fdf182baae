// The ways in which the player's own files can be put together, for a run that was made with other data than is in use.

import type { Data, Engine } from "../shared/engine";
import type { Bundle } from "./bundles";
import { gamesOf } from "./games";

/** The scopes whose game runs on other data than the player has chosen. */
export const visiting = new Set<string>();

/** What the site hosts for each scope's game. It lies under every selection. */
export const hostedBundles = new Map<string, Bundle[]>();

/** What the player has chosen, and then each of their games with and without their loose files. Nothing is stored. */
export function selectionsOf(stored: Bundle[]): Bundle[][] {
  const parts = stored.filter(({ kind, inUse }) => kind === "part" && inUse);
  const others = gamesOf(stored).flatMap((game) => [[...game, ...parts], game]);
  const selections = [stored.filter(({ inUse }) => inUse), ...others].map((used) =>
    stored.map((bundle) => ({ ...bundle, inUse: used.includes(bundle) })),
  );
  const byUse = selections.map((bundles) => [bundles.map(({ inUse }) => inUse).join(), bundles] as const);
  return [...new Map(byUse).values()];
}

/** `undefined` for data that makes no game. */
export function digestOf(engine: Engine, data: Data): string | undefined {
  try {
    const game = new engine.Game(data);
    const digest = game.dataDigest();
    game.free();
    return digest;
  } catch {
    return undefined;
  }
}
