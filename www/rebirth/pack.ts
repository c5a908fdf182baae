// The player's HD pack, remembered in IndexedDB or, failing that, until the page closes.

import type { IDBPDatabase } from "idb";
import { withDatabase } from "../database";

/** Version 1 of the database has this one store, of PNG files by their names in lower case. */
const STORE = "pictures";

/** The packs that could not be stored, by scope. */
const unstored = new Map<string, Map<string, Blob>>();

function withPack<T>(scope: string, use: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  return withDatabase(`gloom-textures:${scope}`, (created) => created.createObjectStore(STORE), use);
}

export async function loadPictures(scope: string): Promise<Map<string, Blob>> {
  const read = async (database: IDBPDatabase) => {
    const { store } = database.transaction(STORE);
    const [names, files] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return new Map(names.map((name, place) => [name as string, files[place] as Blob]));
  };
  return unstored.get(scope) ?? (await withPack(scope, read).catch(() => new Map<string, Blob>()));
}

/** Adds pictures, or with `null` removes them all. Resolves to whether the change outlasts the page. */
export async function changePictures(scope: string, added: Map<string, Blob> | null): Promise<boolean> {
  const all = new Map(added && [...(await loadPictures(scope)), ...added]);
  const written = unstored.has(scope) ? all : added;
  try {
    await withPack(scope, (database) => {
      const { store, done } = database.transaction(STORE, "readwrite");
      const steps =
        added && written ? [...written].map(([name, file]) => store.put(file, name)) : [store.clear()];
      return Promise.all([done, ...steps]);
    });
    unstored.delete(scope);
    return true;
  } catch {
    unstored.set(scope, all);
    return false;
  }
}
