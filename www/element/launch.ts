// The heavy part of the element, which is not downloaded until someone plays.
// An earlier release's element may call it: see LAUNCHER_INTERFACE.

import { type ObtainedData, obtainData } from "../data";
import { loadFilesModule } from "../data/files-module";
import type { Context } from "../shared/context";
import type { Engine } from "../shared/engine";
import { fetchFile } from "../shared/fetch";
import { readText } from "../shared/read-text";
import { isLevelLink, isRunLink } from "../shared/run-link";
import { attachLink } from "../link";
import { attachLooks } from "../looks";
import { attachRebirth } from "../rebirth";
import { Stage } from "../stage";
import { loadLevelReader, loadLinkReader, loadSiteParts } from "./opening";
import { BUILT_IN, type Settings } from "./settings";

export { openFiles } from "../data";
export { loadEngine } from "../shared/engine";
export { styles } from "../stage";
export { LAUNCHER_INTERFACE } from "./launcher-interface";
export { mayReplace, wantedData } from "./opening";
export { prefetchLargeParts, prefetchSmallParts } from "./prefetch";
export { sortDrop } from "./recordings";

/** Hours of play fit in a fraction of this. */
const LARGEST_REPLAY_MEGABYTES = 16;

const sourceOf = ({ builtIn, data }: Settings) => (builtIn ? BUILT_IN : data);

/** A link holds its run, and so has nothing to download. */
export async function loadReplay(address: string, signal: AbortSignal, onProgress: () => void) {
  if (isRunLink(address)) return undefined;
  return readText(
    await fetchFile(address, { signal, onProgress, largestMegabytes: LARGEST_REPLAY_MEGABYTES }),
  );
}

export async function loadData(
  engine: Engine,
  settings: Settings,
  signal: AbortSignal,
  onProgress: (loaded: number, total: number) => void,
  digest?: string,
) {
  const options = { ...settings, source: sourceOf(settings), signal, onProgress, digest };
  if (settings.files) await (await loadSiteParts()).loadHosted(engine, options);
  const { level = "", hide } = settings;
  const obtained = await obtainData(engine, options);
  return isLevelLink(level)
    ? (await loadLevelReader()).withLinkedLevel(engine, obtained, level, hide)
    : obtained;
}

export function canLoadBuiltInGame(): Promise<boolean> {
  return loadFilesModule().then(
    () => true,
    () => false,
  );
}

const loadVideoDialog = () => import("../video/export-dialog");

/** `loaded.replay` is the text at the address `settings.replay`. */
export async function createStage(
  container: HTMLElement,
  settings: Settings,
  loaded: Omit<ObtainedData, "notes"> & { engine: Engine; replay: string | undefined },
  signal: AbortSignal,
): Promise<Stage> {
  signal.throwIfAborted();
  const options = { ...settings, ...loaded, source: sourceOf(settings) };
  const { replay = "" } = settings;
  const begin = isRunLink(replay)
    ? async (context: Context) => (await loadLinkReader()).watchRunLink(context, replay, signal)
    : undefined;
  async function attachViews(context: Context): Promise<void> {
    if (options.files ?? options.hide) await (await loadSiteParts()).customise(context, settings);
    attachLooks(context);
    return attachRebirth(context);
  }
  const stage = await Stage.create(container, options, { attachViews, attachLink, loadVideoDialog, begin });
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
