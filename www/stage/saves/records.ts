// The records of the saves' database. docs/saves.md lists them.

import type { GameStore, SavedGame } from "../../shared/engine";
import type { Records } from "../../shared/records";
import type { StoreLayout } from "../../shared/store";

/** The version that this release writes. A record of a later one is never changed, only deleted on request. */
export const VERSION = 1;

export interface Versioned {
  version: number;
}

/** A recent game or a named save. This is a stored format. */
export interface Slot extends Versioned, Partial<SavedGame> {
  name: string;
  /** When it was made, in milliseconds since 1970. */
  time: number;
  /** The key of the recent game that this one was carried on from. */
  origin?: string | undefined;
}

export const isNewer = ({ version }: Versioned) => version > VERSION;

export function textOf(slot: Slot): string {
  if (isNewer(slot)) throw new Error("This save comes from a newer version of the game; update to open it.");
  if (typeof slot.text !== "string") throw new Error("This save is damaged.");
  return slot.text;
}

export const earlierOf = ({ earlier }: Slot) => (typeof earlier === "string" ? earlier : undefined);

export const SAVES: StoreLayout = {
  database: "gloom-saves",
  objectStore: "records",
  // Only games have a time. The other records are merged with the stored ones, so one that was made without
  // reading the database is a guess.
  mayReplaceStored: (value) => "time" in value,
};

/** Changes a record as it is in the database, unless a later release wrote it. */
export function update<Value extends Versioned>(
  records: Records,
  key: string,
  change: (old?: Partial<Value>) => Value,
): void {
  const old = records.storedRecord(key) as Value | undefined;
  if (!old || !isNewer(old)) records.changes.set(key, change(old));
}

/** The records as the engine's rule for keeping games reads and writes them. */
export function asGameStore(records: Records): GameStore {
  return {
    keys: (prefix) => records.keys(prefix),
    get(key) {
      const slot = records.record<Slot>(key);
      if (!slot || isNewer(slot) || typeof slot.text !== "string") return undefined;
      const origin = typeof slot.origin === "string" ? slot.origin : undefined;
      return { text: slot.text, time: Number.isFinite(slot.time) ? slot.time : 0, origin };
    },
    put(key, saved, time, origin) {
      const slot: Slot = { version: VERSION, name: "Automatic save", ...saved, time, origin };
      records.changes.set(key, slot);
    },
    remove: (key) => records.changes.set(key, undefined),
  };
}
