// Opening IndexedDB.

import { type IDBPDatabase, openDB } from "idb";

/** A blocked or broken IndexedDB can stay silent for ever. */
const PATIENCE_MS = 5000;

/** Gives up on a database that does not open. */
export function inTime(opening: Promise<IDBPDatabase>): Promise<IDBPDatabase> {
  return Promise.race([opening, new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS))]);
}

/** Opens version 1 of a database, which `upgrade` makes if it is new, for as long as `use` takes. */
export async function withDatabase<Result>(
  name: string,
  upgrade: (created: IDBPDatabase) => void,
  use: (database: IDBPDatabase) => Promise<Result>,
): Promise<Result> {
  const database = await inTime(openDB(name, 1, { upgrade }));
  return use(database).finally(() => database.close());
}
