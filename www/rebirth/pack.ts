// The player's HD pack, remembered in IndexedDB or, failing that, until the page closes.

import { type StoreLayout, withStore } from "../shared/store";

/** PNG files by their names in lower case. */
const PICTURES: StoreLayout = { database: "gloom-textures", objectStore: "pictures" };

export async function loadPictures(scope: string): Promise<Map<string, Blob>> {
  return (await withStore(PICTURES, scope, (store) => store.read(""))).all<Blob>();
}

/** Adds pictures, or with `null` removes them all. Resolves to whether the change outlasts the page. */
export function changePictures(scope: string, added: Map<string, Blob> | null): Promise<boolean> {
  return withStore(PICTURES, scope, (store) =>
    store.transact(added ? [] : [""], (records) => {
      if (added) for (const [name, file] of added) records.changes.set(name, file);
      else for (const name of records.keys("")) records.changes.set(name, undefined);
    }),
  );
}
