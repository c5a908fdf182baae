// What becomes of files that the player drops or picks: game data goes to the files panel, and a save or a replay is opened.

import type { Dropped } from "./drop";
import { loadLauncher } from "./load-launcher";
import { fromTitle, type Settings } from "./settings";

export interface TakenFiles {
  /** What to start, if the files have changed the game's data. */
  changed?: Settings;
  /** What to start in order to open the saves and replays, if there were any. */
  opening?: Settings & { recordings: File[] };
}

/** Shows the files panel in `frame`, unless only saves and replays were dropped. `signal` closes it. */
export async function takeFiles(
  frame: HTMLElement,
  settings: Settings,
  dropped: Dropped,
  signal: AbortSignal,
): Promise<TakenFiles> {
  const launcher = await loadLauncher();
  launcher.prefetchSmallParts(settings);
  launcher.prefetchLargeParts(settings);
  const taken: TakenFiles = {};
  /** Resolves to the other files. */
  async function takeRecordings(files: Dropped): Promise<Dropped> {
    const { recordings, builtIn = settings.builtIn, others } = await launcher.sortDrop(files);
    if (recordings.length > 0) taken.opening = { ...fromTitle(settings), builtIn, recordings };
    return others;
  }
  const others = await takeRecordings(dropped);
  if (taken.opening && others.length === 0) return taken;

  const engine = await launcher.loadEngine();
  signal.throwIfAborted();
  signal.onabort = () => frame.querySelector<HTMLDialogElement>(":scope > dialog")?.close();
  const outcome = await launcher.openFiles(engine, frame, {
    scope: settings.scope,
    dropped: others,
    builtIn: settings.builtIn,
    takeRecordings,
  });
  const { changed, level } = outcome;
  if (changed || level) taken.changed = { ...fromTitle(settings), builtIn: outcome.builtIn ?? false, level };
  return taken;
}
