// Turns what was picked or dropped into a bundle, reading only the files that the game can use.

import { loadExtras } from "../engine";
import type { Bundle } from "./shelf";

/** A file from a picker, or a file or folder from a drop. A drop of anything else gives `null`. */
export type Chosen = File | FileSystemEntry | null;

interface Listed {
  path: string;
  file: () => Promise<File>;
}

async function* list(item: File | FileSystemEntry, folder = ""): AsyncGenerator<Listed> {
  if (item instanceof File) {
    yield { path: item.webkitRelativePath || item.name, file: () => Promise.resolve(item) };
  } else if (item.isFile) {
    const file = () => new Promise<File>((...settle) => (item as FileSystemFileEntry).file(...settle));
    yield { path: folder + item.name, file };
  } else if (item.name !== ".git") {
    const reader = (item as FileSystemDirectoryEntry).createReader();
    // A folder's entries come a hundred at a time.
    for (;;) {
      const entries = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
      if (entries.length === 0) return;
      for (const entry of entries) yield* list(entry, `${folder}${item.name}/`);
    }
  }
}

export async function listAll(chosen: Chosen[], most: number): Promise<Listed[]> {
  const listed: Listed[] = [];
  for (const item of chosen.filter((item) => item !== null)) {
    for await (const file of list(item)) if (listed.push(file) > most) return listed;
  }
  return listed;
}

/** "Gloom3", "disk1.adf and disk2.adf", "map1 and 6 more". */
function nameOf(listed: Listed[]): string {
  const [first = "That", ...rest] = [...new Set(listed.map(({ path }) => path.replace(/\/.*/s, "")))].sort();
  return rest.length > 1 ? `${first} and ${rest.length} more` : [first, ...rest].join(" and ");
}

/** Rejects with an error for the player to read. */
export async function readBundle(chosen: Chosen[], order: number): Promise<Bundle> {
  // The instance is dropped afterwards, and all its memory with it.
  const { Collector } = await loadExtras();
  const listed = await listAll(chosen, Collector.maxEntries());
  const name = nameOf(listed);
  const collector = new Collector();
  for (const archives of [false, true]) {
    for (const { path, file } of listed.filter(({ path }) => Collector.isArchive(path) === archives)) {
      const blob = await file();
      if (collector.wants(path, blob.size)) collector.add(path, new Uint8Array(await blob.arrayBuffer()));
    }
  }
  const found = collector.finish(name);
  const kind = found.kind();
  const key = `${kind}:${name}`;
  const [files, levels, unused] = [found.files(), found.levels(), found.unused()];
  const level = levels.length === 1 ? levels[0] : undefined;
  return { version: 1, key, name, kind, level, levels, unused, files, inUse: true, order };
}
