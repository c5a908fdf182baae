// The stored records, as one transaction sees them. docs/saves.md lists them.

import type { GameStore, SavedGame, StoredGame } from "../../engine";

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

/** New values by key; `undefined` is a removal. */
export type Changes = Map<string, Versioned | undefined>;

export const isNewer = ({ version }: Versioned) => version > VERSION;

export function textOf(slot: Slot): string {
  if (isNewer(slot)) throw new Error("This save comes from a newer version of the game; update to open it.");
  if (typeof slot.text !== "string") throw new Error("This save is damaged.");
  return slot.text;
}

export const earlierOf = ({ earlier }: Slot) => (typeof earlier === "string" ? earlier : undefined);

export class Records implements GameStore {
  readonly changes: Changes = new Map();
  /** False if the database could not be read, so that a record may exist and not be here. */
  readonly isWhole: boolean;
  readonly #stored: Map<string, unknown>;
  readonly #unstored: Changes;

  constructor(stored: Map<string, unknown> | undefined, unstored: Changes) {
    this.isWhole = stored !== undefined;
    this.#stored = stored ?? new Map<string, unknown>();
    this.#unstored = new Map(unstored);
  }

  /** Whatever is no object counts as absent. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the key decides the type
  record<Value extends Versioned>(key: string): Value | undefined {
    const value = [this.changes, this.#unstored, this.#stored].find((layer) => layer.has(key))?.get(key);
    return typeof value === "object" && value !== null ? (value as Value) : undefined;
  }

  /** Changes a record as it is in the database, unless a later release wrote it. */
  update<Value extends Versioned>(key: string, change: (old?: Partial<Value>) => Value): void {
    const old = (this.#stored.get(key) ?? this.#unstored.get(key) ?? undefined) as Value | undefined;
    if (!old || !isNewer(old)) this.changes.set(key, change(old));
  }

  keys(prefix: string): string[] {
    const all = new Set([...this.#stored.keys(), ...this.#unstored.keys(), ...this.changes.keys()]);
    return [...all].filter((key) => key.startsWith(prefix) && this.record(key));
  }

  get(key: string): StoredGame | undefined {
    const slot = this.record<Slot>(key);
    if (!slot || isNewer(slot) || typeof slot.text !== "string") return undefined;
    const origin = typeof slot.origin === "string" ? slot.origin : undefined;
    return { text: slot.text, time: Number.isFinite(slot.time) ? slot.time : 0, origin };
  }

  put(key: string, game: SavedGame, time: number, origin?: string): void {
    const slot: Slot = { version: VERSION, name: "Automatic save", ...game, time, origin };
    this.changes.set(key, slot);
  }

  remove(key: string): void {
    this.changes.set(key, undefined);
  }
}
