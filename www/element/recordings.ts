// Finds the saves and replays among dropped files.

import { readText } from "../shared/read-text";
import { isRecording } from "../stage/saves/files";
import type { Dropped } from "./drop";

/** The header, which names the data, is within this many bytes of the start. */
const HEADER_BYTES = 1024;

export interface SortedDrop {
  /** Saves and replays. */
  recordings: File[];
  /** Whether the first was made in the built-in game, if it says. */
  builtIn?: boolean;
  /** Everything else, which may be game data. */
  others: Dropped;
}

/** `undefined` for a folder, and for a file that cannot be read, which the files panel explains. */
async function asRecording(item: Dropped[number]): Promise<File | undefined> {
  try {
    const isEntry = item !== null && !(item instanceof File);
    const file = isEntry
      ? await new Promise<File>((...settle) => (item as FileSystemFileEntry).file(...settle))
      : item;
    return file && (await isRecording(file)) ? file : undefined;
  } catch {
    return undefined;
  }
}

/** The game data that a save or a replay was made with. */
export interface NamedData {
  digest: string;
  builtIn: boolean;
}

export function dataOf(text: string): NamedData | undefined {
  const [, digest, name = ""] = /^\s*data\s+(\w+) +(.*)/m.exec(text.slice(0, HEADER_BYTES)) ?? [];
  return digest ? { digest: digest.toLowerCase(), builtIn: name.includes("built-in") } : undefined;
}

/** A file that cannot be read is explained when it is opened. */
export function dataOfFile(recording: File): Promise<NamedData | undefined> {
  return readText(recording.slice(0, HEADER_BYTES)).then(dataOf, () => undefined);
}

export async function sortDrop(dropped: Dropped): Promise<SortedDrop> {
  const sorted: SortedDrop = { recordings: [], others: [] };
  for (const item of dropped) {
    const recording = await asRecording(item);
    if (recording) sorted.recordings.push(recording);
    else sorted.others.push(item);
  }
  const [first] = sorted.recordings;
  return { ...sorted, builtIn: first && (await dataOfFile(first))?.builtIn };
}
