// A store's records, as one transaction sees them.

/** New values by key; `undefined` is a removal. */
export type Changes = Map<string, object | undefined>;

export class Records {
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
  record<Value extends object>(key: string): Value | undefined {
    const value = [this.changes, this.#unstored, this.#stored].find((layer) => layer.has(key))?.get(key);
    return typeof value === "object" && value !== null ? (value as Value) : undefined;
  }

  /** A record as it is in the database, or else as it waits in memory. */
  storedRecord(key: string): unknown {
    return this.#stored.get(key) ?? this.#unstored.get(key);
  }

  keys(prefix: string): string[] {
    const all = new Set([...this.#stored.keys(), ...this.#unstored.keys(), ...this.changes.keys()]);
    return [...all].filter((key) => key.startsWith(prefix) && this.record(key));
  }

  /** Every record by its key. */
  all<Value extends object>(): Map<string, Value> {
    return new Map(this.keys("").map((key) => [key, this.record(key) as Value]));
  }
}
