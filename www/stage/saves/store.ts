// Versioned records in IndexedDB or, failing that, in memory until the page closes.

import { type IDBPDatabase, openDB } from "idb";
import { inTime } from "../../database";

/** The version that this release writes. A record of a later one is never changed, only deleted on request. */
export const VERSION = 1;
const STORE = "records";

export interface Versioned {
  version: number;
}

/** Changes that could not be stored, by scope and key; `undefined` is a removal. */
const unstored = new Map<string, Map<string, Versioned | undefined>>();

export class Store {
  /** False once the browser has failed to keep something. */
  lasting = true;
  readonly #name: string;
  readonly #memory: Map<string, Versioned | undefined>;
  readonly #onFailure: () => void;
  #opening?: Promise<IDBPDatabase>;
  /** Kept open, so that a write can start in the last moment of a closing tab. */
  #database?: IDBPDatabase;

  /** `onFailure` hears of the first time that something cannot be kept. */
  constructor(scope: string, onFailure: () => void) {
    this.#name = `gloom-saves:${scope}`;
    this.#memory = unstored.get(scope) ?? new Map<string, Versioned | undefined>();
    unstored.set(scope, this.#memory);
    this.#onFailure = onFailure;
  }

  async get<Value extends Versioned>(key: string): Promise<Value | undefined> {
    if (this.#memory.has(key)) return this.#memory.get(key) as Value | undefined;
    return (await this.#use((database) => database.get(STORE, key)).catch(() => undefined)) as
      Value | undefined;
  }

  /** The keys that start with `prefix`. */
  async keys(prefix: string): Promise<string[]> {
    const stored = (await this.#use((database) => database.getAllKeys(STORE)).catch(() => [])) as string[];
    const isRemoved = (key: string) => this.#memory.has(key) && !this.#memory.get(key);
    return [...new Set([...stored, ...this.#memory.keys()])].filter(
      (key) => key.startsWith(prefix) && !isRemoved(key),
    );
  }

  /** Stores a record, or removes it if there is none. Resolves to whether that outlasts the page. */
  set(key: string, value?: Versioned): Promise<boolean> {
    const written = this.#use((database) => {
      const transaction = database.transaction(STORE, "readwrite");
      const request = value ? transaction.store.put(value, key) : transaction.store.delete(key);
      transaction.commit();
      return Promise.all([request, transaction.done]);
    });
    return this.#settle(key, written, () => value);
  }

  /** Changes a record in one transaction, so that no other tab comes between the reading and the writing. */
  update<Value extends Versioned>(key: string, change: (old?: Value) => Value | undefined): Promise<boolean> {
    const changed = (old: unknown) =>
      ((old as Value | undefined)?.version ?? 0) > VERSION ? (old as Value) : change(old as Value);
    const written = this.#use((database) => {
      const { store, done } = database.transaction(STORE, "readwrite");
      const write = async (stored: unknown) => {
        const value = changed(this.#memory.get(key) ?? stored);
        if (value) await store.put(value, key);
      };
      return Promise.all([store.get(key).then(write), done]);
    });
    return this.#settle(key, written, async () => changed(await this.get(key)));
  }

  /** Lets go of the database once what is being written has been. */
  close(): void {
    this.#opening?.then((database) => database.close()).catch(() => undefined);
    this.#database = this.#opening = undefined;
  }

  async #settle(
    key: string,
    written: Promise<unknown>,
    value: () => Versioned | undefined | Promise<Versioned | undefined>,
  ) {
    try {
      await written;
      this.#memory.delete(key);
      return true;
    } catch {
      this.#memory.set(key, await value());
      this.#fail();
      return false;
    }
  }

  #fail(): void {
    if (this.lasting) this.#onFailure();
    this.lasting = false;
  }

  async #use<Result>(action: (database: IDBPDatabase) => Promise<Result>): Promise<Result> {
    return action(this.#database ?? (await (this.#opening ??= this.#open())));
  }

  async #open(): Promise<IDBPDatabase> {
    const close = () => this.close();
    const upgrade = (created: IDBPDatabase) => created.createObjectStore(STORE);
    try {
      const opening = openDB(this.#name, 1, { upgrade, blocking: close, terminated: close });
      // One that was only slow is still used when it comes.
      return await inTime(opening.then((database) => (this.#database = database)));
    } catch (error) {
      this.#fail();
      throw error;
    }
  }
}
