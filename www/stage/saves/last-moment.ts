// A closing tab has no time for a transaction. It leaves its saves in localStorage, for the next visit to store.

import type { Slot } from "./records";
import type { Store } from "../../shared/store";

/** A slot as JSON. This is a stored format. */
type SlotAsJson = Omit<Slot, "thumbnail"> & { thumbnail: number[] };

/** The browser may refuse all access, or be out of room. The save before this one is then the newest. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export class LastMoment {
  readonly #prefix: string;
  /** The saves whose transactions have not ended, by key. */
  readonly #underWay = new Map<string, Slot>();
  #isLeaving = false;

  constructor(scope: string, signal: AbortSignal) {
    this.#prefix = `gloom-closing:${encodeURIComponent(scope)}:`;
    const review = ({ type }: Event) => {
      this.#isLeaving = type === "pagehide" || document.hidden;
      this.#leaveBehind();
    };
    document.addEventListener("visibilitychange", review, { signal });
    for (const type of ["pagehide", "pageshow"]) window.addEventListener(type, review, { signal });
  }

  /** Covers a save until `stored` says whether it outlasts the page. */
  async cover(key: string, slot: Slot, stored: Promise<boolean>): Promise<void> {
    this.#underWay.set(key, slot);
    this.#leaveBehind();
    const isStored = await stored;
    this.#underWay.delete(key);
    if (isStored) attempt(() => localStorage.removeItem(this.#prefix + key));
  }

  /** Moves what closed tabs have left into the store. Each has a key of its own, so it replaces nothing. */
  async collect(store: Store): Promise<void> {
    for (const name of attempt(() => Object.keys(localStorage)) ?? []) {
      if (!name.startsWith(this.#prefix)) continue;
      const slot = attempt((): Slot => {
        const json = JSON.parse(localStorage.getItem(name) ?? "") as SlotAsJson;
        return { ...json, thumbnail: new Uint8Array(json.thumbnail) };
      });
      if (slot && (await store.set(name.slice(this.#prefix.length), slot))) localStorage.removeItem(name);
    }
  }

  #leaveBehind(): void {
    if (!this.#isLeaving) return;
    for (const [key, slot] of this.#underWay) {
      const json: SlotAsJson = { ...slot, thumbnail: Array.from(slot.thumbnail ?? []) };
      attempt(() => localStorage.setItem(this.#prefix + key, JSON.stringify(json)));
    }
  }
}
