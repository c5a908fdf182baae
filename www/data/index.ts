// How game data reaches the page: the download, the player's own files over it, or the built-in game.

import { type Data, type Download, type Engine, type Layers, loadExtras } from "../engine";
import { toData, toLayers } from "./layers";
import type { Chosen } from "./read";
import { type Bundle, listBundles } from "./shelf";

export interface DataOptions {
  /** A folder laid out like GloomAmiga, or "builtin". Without it, the default mirrors. */
  source: string | undefined;
  /** Nothing stored under one scope is seen under another. */
  scope: string;
  signal?: AbortSignal;
  /** In bytes. */
  onProgress?: (loaded: number, total: number) => void;
}

export interface ObtainedData {
  data: Data;
  /** What the player should know about it, a sentence or two each. */
  notes: string[];
}

export interface FilesOutcome {
  /** Whether {@link obtainData} would now give something else. */
  changed: boolean;
  /** The level to start, if the player chose one map. */
  level?: string;
}

/** What has arrived so far, for retries in a browser that stores nothing. */
const downloads = new WeakMap<Engine, Download>();

/** The game to play. It rejects with an error for the player to read; call it again to retry. */
export async function obtainData(engine: Engine, options: DataOptions): Promise<ObtainedData> {
  const bundles = (await listBundles(options.scope)).filter((bundle) => bundle.inUse);
  if (options.source === "builtin") return builtinGame(engine, bundles);

  const layers = toLayers(engine, bundles);
  try {
    const notes: string[] = [];
    const below = await whatIsLacking(engine, layers, options, notes);
    const own = bundles.filter(({ kind }) => !(kind.endsWith("disk") && layers.missingDisk()));
    if (own.length > 0) notes.unshift(`Your files are in use: ${own.map(({ name }) => name).join(", ")}.`);
    return { data: layers.over(below), notes };
  } finally {
    layers.free();
  }
}

/** Only maps that were made for it lie over the built-in game. */
async function builtinGame(engine: Engine, bundles: Bundle[]): Promise<ObtainedData> {
  const extras = await loadExtras();
  const files = extras.builtinGame();
  for (const bundle of bundles) {
    const name = `maps/${bundle.level ?? ""}`;
    const map = bundle.files.get(name);
    if (map && extras.texturesOf(map).every((texture) => files.has(texture))) files.set(name, map);
  }
  return { data: toData(engine, files), notes: [] };
}

async function whatIsLacking(engine: Engine, layers: Layers, options: DataOptions, notes: string[]) {
  const isGame = layers.isGame();
  const missingDisk = layers.missingDisk();
  if (missingDisk) notes.push(`Your disk is not in use: ${missingDisk}.`);
  if (isGame && layers.hasLooseArt()) return new engine.Data();

  const download = downloads.get(engine) ?? new engine.Download();
  downloads.set(engine, download);
  const { source, scope, signal = new AbortController().signal, onProgress = () => undefined } = options;
  try {
    const data = await download.attempt(
      source ? folderUrl(source) : undefined,
      scope,
      isGame,
      signal,
      onProgress,
    );
    if (!download.isStored())
      notes.push("This browser did not keep the game's data, so the next visit downloads it again.");
    return data;
  } catch (error) {
    signal.throwIfAborted();
    if (!isGame) throw new Error([(error as Error).message, ...notes].join(" "), { cause: error });
  }
  notes.push("Gloom's own bullets and sparks could not be downloaded, so stand-ins take their place.");
  return toData(engine, (await loadExtras()).standIns());
}

function folderUrl(source: string): string {
  try {
    const { origin, pathname, protocol } = new URL(source, document.baseURI);
    if (protocol === "https:" || protocol === "http:") return origin + pathname;
  } catch {
    // It is no address at all, and gets the same message.
  }
  throw new Error(`The game's data cannot come from ${source}: that is not an http or https address.`);
}

/** Shows the dialog for the player's own files in `container`, and resolves once it closes. */
export async function openFiles(
  engine: Engine,
  container: HTMLElement,
  { scope, dropped = [] }: { scope: string; dropped?: Chosen[] },
): Promise<FilesOutcome> {
  const { FilesDialog } = await import("./dialog");
  return new FilesDialog(engine, scope).show(container, dropped);
}
