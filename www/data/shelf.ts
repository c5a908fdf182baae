// The player's own files, remembered in IndexedDB or, failing that, until the page closes.

import type { IDBPDatabase } from "idb";
import { withDatabase } from "../database";

/** Each reason for leaving files out, with the paths that it applies to. */
export type Unused = [reason: string, paths: string[]][];

/** What the player added in one go. This is a stored format. */
export interface Bundle {
  version: 1;
  /** Adding another bundle with the same key replaces this one. */
  key: string;
  name: string;
  kind: "game" | "program disk" | "data disk" | "part";
  /** The level to open, if the files are one map. */
  level?: string;
  /** The levels to choose from, if they are maps with no script. Early records lack this and `unused`. */
  levels?: string[];
  /** The files that came with them and were left out. */
  unused?: Unused;
  /** By their names in the game. */
  files: Map<string, Uint8Array>;
  inUse: boolean;
  /** Higher numbers lie on top. */
  order: number;
}

export function levelsOf({ levels, level }: Bundle): string[] {
  return levels ?? (level === undefined ? [] : [level]);
}

const STORE = "bundles";

/** Changes that could not be stored, by scope and key; `undefined` is a removal. */
const unstored = new Map<string, Map<string, Bundle | undefined>>();

function withShelf<T>(scope: string, use: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  return withDatabase(
    `gloom-files:${scope}`,
    (created) => created.createObjectStore(STORE, { keyPath: "key" }),
    use,
  );
}

/** Every bundle, lowest first. Those of a later version are left alone. */
export async function listBundles(scope: string): Promise<Bundle[]> {
  const readAll = (database: IDBPDatabase) => database.getAll(STORE);
  const stored = (await withShelf(scope, readAll).catch(() => [])) as ({ version: number } | null)[];
  const known = stored.filter((bundle): bundle is Bundle => bundle?.version === 1);
  const byKey = new Map([
    ...known.map((bundle) => [bundle.key, bundle] as const),
    ...(unstored.get(scope) ?? []),
  ]);
  return [...byKey.values()].filter((bundle) => bundle !== undefined).sort((a, b) => a.order - b.order);
}

/** Stores a bundle, or removes it if there is none. Resolves to whether the change outlasts the page. */
export async function setBundle(scope: string, key: string, bundle?: Bundle): Promise<boolean> {
  const changes = unstored.get(scope) ?? new Map<string, Bundle | undefined>();
  unstored.set(scope, changes.set(key, bundle));
  try {
    await withShelf<unknown>(scope, (database) =>
      bundle ? database.put(STORE, bundle) : database.delete(STORE, key),
    );
  } catch {
    return false;
  }
  changes.delete(key);
  return true;
}
