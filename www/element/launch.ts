// The heavy part of the element, which is not downloaded until someone plays.

import { obtainData, openFiles } from "../data";
import { type Data, type Engine, loadEngine } from "../engine";
import { fetchFile } from "../fetch";
import { Stage, styles } from "../stage";
import { BUILT_IN, type Settings } from "./settings";

export { loadEngine, openFiles, styles };

/** Hours of play fit in a fraction of this. */
const LARGEST_REPLAY = 16e6;

async function fetchReplay(address: string, signal: AbortSignal): Promise<string> {
  const { body } = await fetchFile(address, signal);
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > LARGEST_REPLAY) output.terminate();
      else output.enqueue(chunk);
    },
  });
  const text = await new Response(body?.pipeThrough(limit)).text();
  if (size > LARGEST_REPLAY)
    throw new Error(`${address} is over ${LARGEST_REPLAY / 1e6} MB, too large to be a replay.`);
  return text;
}

const sourceOf = ({ builtIn, data }: Settings) => (builtIn ? BUILT_IN : data);

export function loadData(
  engine: Engine,
  settings: Settings,
  signal: AbortSignal,
  onProgress: (loaded: number, total: number) => void,
) {
  return obtainData(engine, { source: sourceOf(settings), scope: settings.scope, signal, onProgress });
}

export async function createStage(
  container: HTMLElement,
  engine: Engine,
  data: Data,
  settings: Settings,
  signal: AbortSignal,
): Promise<Stage> {
  const replay = settings.replay && (await fetchReplay(settings.replay, signal));
  signal.throwIfAborted();
  const options = { ...settings, source: sourceOf(settings), engine, data, replay };
  const stage = await Stage.create(container, options);
  if (signal.aborted) stage.destroy();
  signal.throwIfAborted();
  return stage;
}
