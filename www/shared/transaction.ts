// Keeps a page in the back-forward cache from holding a database's lock. WebKit freezes such a page with its
// transactions open, and every other page of the site would wait for them for ever.

import type { IDBPDatabase } from "idb";

const underWay = new Set<{ abort(): void }>();
/** While the page is in the cache, this is the promise of its return. Firefox would lose a request made meanwhile. */
export let comingBack: Promise<unknown> | undefined;

addEventListener("pagehide", ({ persisted }) => {
  if (!persisted) return;
  comingBack = new Promise((resolve) => addEventListener("pageshow", resolve)).then(
    () => (comingBack = undefined),
  );
  for (const transaction of underWay) {
    try {
      transaction.abort();
    } catch {
      // It is committed, and ends without the page.
    }
  }
});

/** Starts a transaction that is aborted if the page goes into the cache. */
export function begin<Mode extends IDBTransactionMode>(database: IDBPDatabase, store: string, mode: Mode) {
  const transaction = database.transaction(store, mode);
  const forget = () => underWay.delete(transaction);
  underWay.add(transaction);
  transaction.done.then(forget, forget);
  return transaction;
}
