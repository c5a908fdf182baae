// The player's own files, remembered in IndexedDB or, failing that, until the page closes.

import { type StoreLayout, withStore } from "../shared/store";
import type { Unused } from "../shared/unused-list";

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

const BUNDLES: StoreLayout = { database: "gloom-files", objectStore: "bundles", keyPath: "key" };

/** Every bundle, lowest first. Those of a later version are left alone. */
export async function listBundles(scope: string): Promise<Bundle[]> {
  const records = await withStore(BUNDLES, scope, (store) => store.read(""));
  const stored = [...records.all<{ version: number }>().values()];
  return stored.filter((bundle): bundle is Bundle => bundle.version === 1).sort((a, b) => a.order - b.order);
}

/** Stores a bundle, or removes it if there is none. Resolves to whether the change outlasts the page. */
export function setBundle(scope: string, key: string, bundle?: Bundle): Promise<boolean> {
  return withStore(BUNDLES, scope, (store) => store.set(key, bundle));
}
