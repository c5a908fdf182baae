// How game data reaches the page: the download, the player's own files over it, or the built-in game.

import type { Data, Download, Engine, Layers } from "../shared/engine";
import { loadFilesModule } from "./files-module";
import { fitsBuiltIn } from "./builtin";
import type { FilesOutcome } from "./dialog";
import { hasOwnGame } from "./games";
import { borrowGun, takeUnfitMaps, toData, toLayers } from "./layers";
import type { Chosen } from "../shared/chosen-files";
import { type Bundle, listBundles } from "./bundles";
import { pendingNotes } from "./pending-notes";
import { digestOf, hostedBundles, selectionsOf, visiting } from "./selections";
import { webAddress } from "./web-address";

export interface DataOptions {
  /** A folder laid out like GloomAmiga, or "builtin". Without it, the default mirrors. */
  source: string | undefined;
  /** Nothing stored under one scope is seen under another. */
  scope: string;
  /** That of a run which is to be opened. Any of the player's games that has it is used, for this once. */
  digest?: string | undefined;
  signal?: AbortSignal;
  /** In bytes. */
  onProgress?: (loaded: number, total: number) => void;
}

export interface ObtainedData {
  data: Data;
  /** What the player should know about it, a sentence or two each. */
  notes: string[];
  /** The names of the player's own files that are part of it. */
  ownFiles: string[];
  /** Whether the player has added a game, and so has several to choose from. */
  hasGames: boolean;
}

type Combined = Omit<ObtainedData, "hasGames">;

/** What has arrived so far, for retries in a browser that stores nothing. */
const downloads = new WeakMap<Engine, Download>();

/** The game to play. It rejects with an error for the player to read; call it again to retry. */
export async function obtainData(engine: Engine, options: DataOptions): Promise<ObtainedData> {
  const stored = await listBundles(options.scope);
  visiting.delete(options.scope);
  const obtained = await (options.source === "builtin"
    ? builtinGame(engine, hostedIn(options), stored.filter(isInUse))
    : gameWithDigest(engine, stored, options));
  obtained.notes.push(...(pendingNotes.get(options.scope) ?? []));
  pendingNotes.delete(options.scope);
  return { ...obtained, hasGames: hasOwnGame(stored) };
}

const isInUse = (bundle: Bundle) => bundle.inUse;
const hostedIn = ({ scope }: DataOptions) => hostedBundles.get(scope) ?? [];

/** If none has it, the result is that of the player's own choice. */
async function gameWithDigest(engine: Engine, stored: Bundle[], options: DataOptions): Promise<Combined> {
  const chosen = gloom(engine, stored, options);
  const others = selectionsOf(stored).slice(1);
  if (options.digest === undefined || others.length === 0) return chosen;
  const fits = (attempt: Promise<Combined>) =>
    attempt.then(
      ({ data }) => digestOf(engine, data) === options.digest,
      () => false,
    );
  if (await fits(chosen)) return chosen;
  for (const bundles of others) {
    options.signal?.throwIfAborted();
    const other = gloom(engine, bundles, options);
    if (!(await fits(other))) continue;
    visiting.add(options.scope);
    return other;
  }
  return chosen;
}

async function gloom(engine: Engine, stored: Bundle[], options: DataOptions): Promise<Combined> {
  const notes: string[] = [];
  const hosted = hostedIn(options);
  const all = [...hosted, ...stored];
  if (all.length === 0) return { data: await download(engine, options, notes), notes, ownFiles: [] };
  await engine.loadDeferred();
  const bundles = stored.filter(isInUse);
  const layers = toLayers(engine, [...hosted, ...bundles]);
  try {
    for (const bundle of all) borrowGun(engine, layers, bundle);
    const below = await whatIsLacking(engine, layers, options, notes);
    const unfit = takeUnfitMaps(layers, below);
    for (const [name, reason] of unfit) notes.push(`Not used: ${name}: ${reason}.`);
    const isIdle = ({ kind, files }: Bundle) =>
      kind.endsWith("disk") ? layers.missingDisk() : [...files.keys()].every((name) => unfit.has(name));
    const ownFiles = namesOf(bundles.filter((bundle) => !isIdle(bundle)));
    if (ownFiles.length > 0) notes.unshift(`Your files are in use: ${ownFiles.join(", ")}.`);
    return { data: layers.over(below), notes, ownFiles };
  } finally {
    layers.free();
  }
}

const namesOf = (bundles: Bundle[]) => bundles.map(({ name }) => name);

/** Only maps that were made for it lie over the built-in game, with the textures and the story that they bring. */
async function builtinGame(engine: Engine, hosted: Bundle[], own: Bundle[]): Promise<Combined> {
  const bundles = [...hosted, ...own];
  const module = await loadFilesModule();
  const files = module.builtinGame();
  const fitting = bundles.filter((bundle) => fitsBuiltIn(module, files, bundle));
  for (const [name, bytes] of fitting.flatMap((bundle) => [...bundle.files])) {
    if (/^(maps\/|txts\/|pics\/|misc\/script$)/.test(name)) files.set(name, bytes);
  }
  const others = namesOf(bundles.filter((bundle) => !fitting.includes(bundle))).join(", ");
  const notes = others
    ? [`Not used: ${others}: only maps that were made for it lie over the built-in game.`]
    : [];
  const campaigns = namesOf(
    own.filter((bundle) => fitting.includes(bundle) && bundle.files.has("misc/script")),
  );
  if (campaigns.length > 0) notes.unshift(`Your files are in use: ${campaigns.join(", ")}.`);
  return { data: toData(engine, files), notes, ownFiles: namesOf(fitting) };
}

async function whatIsLacking(engine: Engine, layers: Layers, options: DataOptions, notes: string[]) {
  const isGame = layers.isGame();
  const missingDisk = layers.missingDisk();
  if (missingDisk) notes.push(`Your disk is not in use: ${missingDisk}.`);
  if (!isGame) return download(engine, options, notes);
  if (layers.hasLooseArt()) return new engine.Data();
  try {
    return await download(engine, options, notes, layers.borrowedFiles());
  } catch {
    options.signal?.throwIfAborted();
  }
  notes.push("Gloom's own bullets and sparks could not be downloaded, so stand-ins take their place.");
  return toData(engine, (await loadFilesModule()).standIns());
}

/** Gloom's files: those named, or else all. */
async function download(engine: Engine, options: DataOptions, notes: string[], names?: string[]) {
  const arrived = downloads.get(engine) ?? new engine.Download();
  downloads.set(engine, arrived);
  const { source, scope, signal = new AbortController().signal, onProgress = () => undefined } = options;
  try {
    const data = await arrived.attempt(
      source ? folderUrl(source) : undefined,
      scope,
      names,
      signal,
      onProgress,
    );
    if (!arrived.isStored())
      notes.push("This browser did not keep the game's data, so the next visit downloads it again.");
    return data;
  } catch (error) {
    signal.throwIfAborted();
    throw new Error([(error as Error).message, ...notes].join(" "), { cause: error });
  }
}

function folderUrl(source: string): string {
  const { origin, pathname } = webAddress(source, "data");
  return origin + pathname;
}

interface FilesOptions {
  scope: string;
  dropped?: Chosen[];
  builtIn?: boolean;
  /** Takes the saves and replays out of what the player gives to the dialog, and resolves to the rest. */
  takeRecordings?: (chosen: Chosen[]) => Promise<Chosen[]>;
}

/** Shows the dialog for the player's own files in `container`, and resolves once it closes. */
export async function openFiles(
  engine: Engine,
  container: HTMLElement,
  { scope, dropped = [], builtIn = false, takeRecordings }: FilesOptions,
): Promise<FilesOutcome> {
  const { FilesDialog } = await engine.withDeferred(import("./dialog"));
  return new FilesDialog(engine, container, scope, builtIn).show(dropped, takeRecordings);
}
