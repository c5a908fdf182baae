// Keeps the player's bests between visits. The engine decides which of two is better.

import type { Context } from "../../shared/context";
import { isNewer, update, VERSION, type Versioned } from "./records";
import type { Store } from "../../shared/store";

/** This is a stored format. src/runs/best.rs has the text's. */
export interface StoredBest extends Versioned {
  text: string;
}

const textOf = (best?: Partial<StoredBest>) => (typeof best?.text === "string" ? best.text : undefined);

/** Restores the bests of the game's data, and keeps them from now on. */
export async function keepBests(context: Context, store: Store): Promise<void> {
  const { game, onEvent, signal } = context;
  const prefix = `${game.dataDigest()}/best/`;
  /** Those that the browser has failed to keep. They are tried again with the next save. */
  const unstored = new Set<string>();

  /** Compares with the record in the same transaction, so that what another tab has stored meanwhile stays. */
  async function write(name: string): Promise<void> {
    const key = prefix + name;
    const isStored = await store.transact([key], (records) =>
      update<StoredBest>(records, key, (old) => ({
        version: VERSION,
        text: game.mergeBest(name, textOf(old)) ?? "",
      })),
    );
    if (isStored) unstored.delete(name);
    else unstored.add(name);
  }

  async function read(): Promise<void> {
    const records = await store.read(prefix);
    if (signal.aborted) return;
    for (const key of records.keys(prefix)) {
      const best = records.record<StoredBest>(key);
      if (best && !isNewer(best)) game.mergeBest(key.slice(prefix.length), textOf(best));
    }
    context.wake();
  }

  onEvent.push((event) => {
    if (event.type === "best") void write(event.key);
    if (event.type === "autosave") for (const name of unstored) void write(name);
  });
  // Another tab may have played meanwhile.
  window.addEventListener("focus", () => void read(), { signal });
  await read();
}
