// The heavy part of the element, which is not downloaded until someone plays.
// An earlier release's element may call it: see LAUNCHER_INTERFACE.

import { type ObtainedData, obtainData } from "../data";
import { type Engine, loadExtras } from "../engine";
import { fetchFile } from "../fetch";
import { Stage } from "../stage";
import { readText } from "../stage/saves/files";
import { BUILT_IN, type Settings } from "./settings";

export { openFiles } from "../data";
export { loadEngine } from "../engine";
export { styles } from "../stage";
export { LAUNCHER_INTERFACE } from "./load-launcher";
export { prefetchExtras, prefetchSmallParts } from "./prefetch";
export { sortDrop } from "./recordings";

/** Hours of play fit in a fraction of this. */
const LARGEST_REPLAY_MEGABYTES = 16;

const sourceOf = ({ builtIn, data }: Settings) => (builtIn ? BUILT_IN : data);

export async function loadReplay(address: string, signal: AbortSignal, onProgress: () => void) {
  return readText(
    await fetchFile(address, { signal, onProgress, largestMegabytes: LARGEST_REPLAY_MEGABYTES }),
  );
}

export function loadData(
  engine: Engine,
  settings: Settings,
  signal: AbortSignal,
  onProgress: (loaded: number, total: number) => void,
) {
  return obtainData(engine, { source: sourceOf(settings), scope: settings.scope, signal, onProgress });
}

export function canLoadBuiltInGame(): Promise<boolean> {
  return loadExtras().then(
    () => true,
    () => false,
  );
}

/** `loaded.replay` is the text at the address `settings.replay`. */
export async function createStage(
  container: HTMLElement,
  settings: Settings,
  loaded: Omit<ObtainedData, "notes"> & { engine: Engine; replay: string | undefined },
  signal: AbortSignal,
): Promise<Stage> {
  signal.throwIfAborted();
  const stage = await Stage.create(container, { ...settings, ...loaded, source: sourceOf(settings) });
  try {
    signal.throwIfAborted();
    await stage.openRecordings(settings.recordings ?? []);
    signal.throwIfAborted();
    return stage;
  } catch (error) {
    stage.destroy();
    throw error;
  }
}
