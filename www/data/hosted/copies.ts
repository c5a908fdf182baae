// The browser's copies of a site's files, for a visit that cannot reach the site or need not download them again.

import { type StoreLayout, withStore } from "../../shared/store";

/** What one address gave. This is a stored format. */
export interface Copy {
  version: 1;
  address: string;
  /** The file's ETag, or the text of the folder's list. While the site gives the same, the copy is good. */
  stamp: string | undefined;
  /** As they were downloaded, by the paths that they would have if they were dropped. */
  files: Map<string, Uint8Array<ArrayBuffer>>;
}

const COPIES: StoreLayout = { database: "gloom-hosted", objectStore: "copies", keyPath: "address" };

/** By address. Those of a later version are not used. */
export async function readCopies(scope: string): Promise<Map<string, Copy>> {
  const records = await withStore(COPIES, scope, (store) => store.read(""));
  const isCopy = (record: Partial<Copy>) => record.version === 1 && record.files instanceof Map;
  return new Map([...records.all<Copy>()].filter(([, record]) => isCopy(record)));
}

/** Keeps all or none, so that two disks are never of different versions. Resolves to whether they outlast the page. */
export function keepCopies(scope: string, copies: Copy[]): Promise<boolean> {
  return withStore(COPIES, scope, (store) =>
    store.transact([], ({ changes }) => {
      for (const copy of copies) changes.set(copy.address, copy);
    }),
  );
}

export function haveSameFiles({ files }: Copy, other: Copy): boolean {
  const isSame = ([path, bytes]: [string, Uint8Array]) => {
    const twin = other.files.get(path);
    return twin === bytes || (twin?.length === bytes.length && bytes.every((byte, at) => byte === twin[at]));
  };
  return files.size === other.files.size && [...files].every(isSame);
}
