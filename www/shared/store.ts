// Records in IndexedDB: saves, the player's own files and the HD pack. What the browser fails to keep waits in
// memory, and is tried again.

import { type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { type Changes, Records } from "./records";
import { begin, comingBack } from "./transaction";

/** Version 1 of a database that has one object store. This is a stored format. */
export interface StoreLayout {
  /** The database's name, up to the colon before the scope. */
  database: string;
  objectStore: string;
  /** The property that holds a record's key, if the key is part of the record. */
  keyPath?: string;
  /** Whether a record that has waited in memory may be written over the database's. By default any may. */
  mayReplaceStored?: (value: object) => boolean;
}

/** A blocked or broken IndexedDB can stay silent for ever. */
const PATIENCE_MS = 5000;

/** Changes that could not be stored, by database. They outlast a game, but not the page. */
const unstored = new Map<string, Changes>();

const startingWith = (prefix: string) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

export class Store {
  /** False while there is something that the browser has failed to keep. */
  lasting = true;
  readonly #layout: StoreLayout;
  readonly #name: string;
  readonly #unstored: Changes;
  readonly #onFailure: (() => void) | undefined;
  #opening?: Promise<IDBPDatabase>;
  #database?: IDBPDatabase;
  #isClosed = false;

  /** `onFailure` hears when the browser stops keeping things. */
  constructor(layout: StoreLayout, scope: string, onFailure?: () => void) {
    this.#layout = layout;
    this.#name = `${layout.database}:${scope}`;
    this.#unstored = unstored.get(this.#name) ?? new Map<string, object | undefined>();
    unstored.set(this.#name, this.#unstored);
    this.#onFailure = onFailure;
  }

  /** The records whose keys start with a prefix. If the database could not be read, they say so. */
  async read(...prefixes: string[]): Promise<Records> {
    const stored = await this.#use("readonly", ({ store }) => readAll(store, prefixes)).catch(
      () => undefined,
    );
    return new Records(stored, this.#unstored);
  }

  async keys(): Promise<string[]> {
    return (await this.#use("readonly", ({ store }) => store.getAllKeys()).catch(() => [])).map(String);
  }

  /**
   * Reads the records that start with a prefix and changes them, in one transaction, so that no other tab comes
   * between. `change` may be called more than once. Resolves to whether the result outlasts the page.
   */
  async transact(prefixes: string[], change: (records: Records) => void): Promise<boolean> {
    let stored: Map<string, unknown> | undefined;
    let written: Changes;
    try {
      written = await this.#use("readwrite", async (transaction) => {
        const run = async () => {
          if (prefixes.length > 0) stored = await readAll(transaction.store, prefixes);
          const records = new Records(stored, this.#unstored);
          change(records);
          await write(transaction, records.changes);
          return records.changes;
        };
        return (await Promise.all([run(), transaction.done]))[0];
      });
    } catch {
      const records = new Records(stored, this.#unstored);
      change(records);
      for (const [key, value] of records.changes) {
        if (value || stored?.has(key) !== false) this.#unstored.set(key, value);
        else this.#unstored.delete(key);
      }
      if (records.changes.size > 0 || !stored) this.#fail();
      return false;
    }
    for (const key of written.keys()) this.#unstored.delete(key);
    void this.#catchUp();
    return true;
  }

  /** Stores a record, or removes it if there is none. */
  set(key: string, value?: object): Promise<boolean> {
    return this.transact([], (records) => records.changes.set(key, value));
  }

  /** Lets go of the database once what is being written has been. */
  close(): void {
    this.#isClosed = true;
    this.#disconnect();
  }

  /** Stores what has been waiting. */
  async #catchUp(): Promise<void> {
    const { mayReplaceStored = () => true } = this.#layout;
    const waiting = new Map([...this.#unstored].filter(([, value]) => !value || mayReplaceStored(value)));
    try {
      if (waiting.size > 0) {
        await this.#use("readwrite", (transaction) =>
          Promise.all([write(transaction, waiting), transaction.done]),
        );
      }
    } catch {
      return;
    }
    for (const [key, value] of waiting) if (this.#unstored.get(key) === value) this.#unstored.delete(key);
    this.lasting = true;
  }

  #fail(): void {
    if (this.lasting) this.#onFailure?.();
    this.lasting = false;
  }

  /** A connection can die without a word, so a failure gets a second try on a new one. */
  async #use<Mode extends IDBTransactionMode, Result>(
    mode: Mode,
    action: (transaction: IDBPTransaction<unknown, [string], Mode>) => Promise<Result>,
  ): Promise<Result> {
    const attempt = (database: IDBPDatabase) => action(begin(database, this.#layout.objectStore, mode));
    if (comingBack) await comingBack;
    const first = this.#database ?? (await this.#connect());
    try {
      return await attempt(first);
    } catch {
      if (comingBack) await comingBack;
      if (this.#database === first) this.#disconnect();
      return await attempt(this.#database ?? (await this.#connect()));
    } finally {
      if (this.#isClosed) this.#disconnect();
    }
  }

  /** A database that stays silent is waited for only once, and one that was only slow is still used. */
  #connect(): Promise<IDBPDatabase> {
    if (this.#opening) return this.#opening;
    const disconnect = () => this.#disconnect();
    const { objectStore, keyPath } = this.#layout;
    const upgrade = (created: IDBPDatabase) => created.createObjectStore(objectStore, { keyPath });
    const opening = openDB(this.#name, 1, { upgrade, blocking: disconnect, terminated: disconnect })
      .then((database) => (this.#database = database))
      .finally(() => (this.#opening = undefined));
    const timeout = new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS));
    return (this.#opening = Promise.race([opening, timeout]));
  }

  #disconnect(): void {
    this.#database?.close();
    this.#database = undefined;
  }
}

/** Opens a store for as long as `use` takes. */
export function withStore<Result>(
  layout: StoreLayout,
  scope: string,
  use: (store: Store) => Promise<Result>,
): Promise<Result> {
  const store = new Store(layout, scope);
  return use(store).finally(() => store.close());
}

interface Readable {
  getAllKeys(range: IDBKeyRange): Promise<IDBValidKey[]>;
  getAll(range: IDBKeyRange): Promise<unknown[]>;
}

async function readAll(store: Readable, prefixes: string[]): Promise<Map<string, unknown>> {
  const ranges = prefixes.map(startingWith);
  const [keys, values] = await Promise.all([
    Promise.all(ranges.map((range) => store.getAllKeys(range))),
    Promise.all(ranges.map((range) => store.getAll(range))),
  ]);
  const records = values.flatMap((found) => found);
  return new Map(keys.flat().map((key, place) => [key as string, records[place]]));
}

interface Writable {
  store: {
    keyPath: unknown;
    put(value: unknown, key?: string): Promise<unknown>;
    delete(key: string): Promise<unknown>;
  };
  commit(): void;
  abort(): void;
}

/** Makes all of the changes or none. */
async function write(transaction: Writable, changes: Changes): Promise<void> {
  const { store } = transaction;
  const requests: Promise<unknown>[] = [];
  try {
    for (const [key, value] of changes) {
      requests.push(value ? store.put(value, store.keyPath ? undefined : key) : store.delete(key));
    }
  } catch (error) {
    transaction.abort();
    await Promise.allSettled(requests);
    throw error;
  }
  transaction.commit();
  await Promise.all(requests);
}
