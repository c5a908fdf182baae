// The game, mod or map that a site hosts and names with `files`. It is read as if it had been dropped.

import type { Engine } from "../../shared/engine";
import { lineFor } from "../../shared/unused-list";
import { fitsBuiltIn } from "../builtin";
import type { Bundle } from "../bundles";
import { loadFilesModule } from "../files-module";
import { fitToGame } from "../fit";
import { toLayers } from "../layers";
import { pendingNotes } from "../pending-notes";
import { readListed } from "../read";
import { hostedBundles } from "../selections";
import { webAddress } from "../web-address";
import { type Copy, haveSameFiles, keepCopies, readCopies } from "./copies";
import { Downloader, isFolder, Unreachable } from "./download";
import { MOST_ADDRESSES } from "./limits";

export interface HostedOptions {
  /** Absolute addresses, with a space between them. */
  files?: string | undefined;
  scope: string;
  builtIn: boolean;
  signal: AbortSignal;
  onProgress: (loaded: number, total: number) => void;
}

function addressesOf(files = ""): string[] {
  const addresses = [...new Set(files.split(" "))];
  if (addresses.length > MOST_ADDRESSES)
    throw new Error(`There are more than ${MOST_ADDRESSES} addresses of files. Host a folder or an archive.`);
  for (const address of addresses) webAddress(address, "files");
  return addresses;
}

/** Each folder, archive and disk is a layer. The loose files are one more, as a map and its textures belong together. */
async function readLayers(copies: Copy[]): Promise<Bundle[]> {
  const { Collector } = await loadFilesModule();
  const isLayer = ({ address, files }: Copy) =>
    isFolder(address) || [...files.keys()].some((name) => Collector.isArchive(name));
  const groups = [...copies.filter(isLayer).map((copy) => [copy]), copies.filter((copy) => !isLayer(copy))];
  const bundles: Bundle[] = [];
  for (const group of groups.filter(({ length }) => length > 0)) {
    const files = group.flatMap((copy) => [...copy.files]);
    const listed = files.map(([path, bytes]) => ({
      path,
      file: () => Promise.resolve(new File([bytes], path)),
    }));
    bundles.push(await readListed(listed, bundles.length));
  }
  return bundles;
}

/** Throws if they make no game, and leaves out the maps that were made for another. */
async function fit(engine: Engine, bundles: Bundle[], builtIn: boolean): Promise<Bundle[]> {
  await engine.loadDeferred();
  const layers = toLayers(engine, bundles);
  const missingDisk = layers.missingDisk();
  layers.free();
  if (missingDisk) throw new Error(`This site lacks a disk: ${missingDisk}.`);
  const module = builtIn && (await loadFilesModule());
  return bundles.map((bundle) => {
    if (bundle.kind !== "part" || (module && fitsBuiltIn(module, module.builtinGame(), bundle)))
      return bundle;
    const others = bundles.filter((other) => other !== bundle);
    return fitToGame(engine, bundle, others);
  });
}

/**
 * Leaves the files and its notes for `obtainData`, or rejects with an error for the visitor to read. What is kept is
 * replaced only by files that pass every check.
 */
export async function loadHosted(engine: Engine, options: HostedOptions): Promise<void> {
  const { scope, signal, onProgress } = options;
  const addresses = addressesOf(options.files);
  const stored = await readCopies(scope);
  const kept = addresses.flatMap((address) => stored.get(address) ?? []);
  const hasCopies = kept.length === addresses.length;
  // They arrive while the files do. A failure shows when they are needed.
  engine.withDeferred(loadFilesModule()).catch(() => undefined);

  const notes: string[] = [];
  const downloader = new Downloader(signal, onProgress, hasCopies);
  let copies: Copy[] = [];
  try {
    for (const address of addresses) copies.push(await downloader.copyOf(address, stored.get(address)));
  } catch (error) {
    if (!(hasCopies && error instanceof Unreachable)) throw error;
    copies = kept;
    notes.push("The site could not be reached, so this is the game as it was at your last visit.");
  }

  const bundles = await readLayers(copies)
    .then((read) => fit(engine, read, options.builtIn))
    .catch((cause: unknown) => {
      const reason = (cause as Error).message.replace(/\.?$/, ".");
      throw new Error(`This site's files cannot be played. ${reason}`, { cause });
    });
  signal.throwIfAborted();
  // They are the site's business, and no news to a visitor.
  for (const group of bundles.flatMap(({ unused = [] }) => unused))
    console.info(`Gloom: not used: ${lineFor(group)}`);

  const isNew = copies.map((copy, at) => hasCopies && !haveSameFiles(copy, kept[at] ?? copy));
  if (isNew.includes(true))
    notes.push(
      "The site has changed this game since your last visit. Earlier saves are kept, but may not open.",
    );
  const toKeep = copies.filter((copy, at) => !hasCopies || copy.stamp !== kept[at]?.stamp || isNew[at]);
  if (toKeep.length > 0 && !(await keepCopies(scope, toKeep)))
    notes.push("This browser did not keep the site's files, so the next visit downloads them again.");
  signal.throwIfAborted();
  pendingNotes.set(scope, [...new Set([...notes, ...(pendingNotes.get(scope) ?? [])])]);
  hostedBundles.set(scope, bundles);
}
