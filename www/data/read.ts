// Turns what was picked or dropped into a bundle, reading only the files that the game can use.

import { type Chosen, listAll, type Listed } from "../shared/chosen-files";
import { loadFilesModule } from "./files-module";
import type { Bundle } from "./bundles";

/** "Gloom3", "disk1.adf and disk2.adf", "map1 and 6 more". */
function nameOf(listed: Listed[]): string {
  const [first = "That", ...rest] = [...new Set(listed.map(({ path }) => path.replace(/\/.*/s, "")))].sort();
  return rest.length > 1 ? `${first} and ${rest.length} more` : [first, ...rest].join(" and ");
}

/** Rejects with an error for the player to read. */
export async function readBundle(chosen: Chosen[], order: number): Promise<Bundle> {
  const { Collector } = await loadFilesModule();
  return readListed(await listAll(chosen, Collector.maxEntries()), order);
}

export async function readListed(listed: Listed[], order: number): Promise<Bundle> {
  // The instance is dropped afterwards, and all its memory with it.
  const { Collector } = await loadFilesModule();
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
