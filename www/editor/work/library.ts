// The maker's levels and campaigns, in IndexedDB. No tab writes over work that it has not seen.

import { signal } from "@preact/signals";
import type { Records } from "../../shared/records";
import { Store, type StoreLayout } from "../../shared/store";
import { uniqueName } from "../../stage/saves";
import type { Draft } from "../model/draft";
import type { Game } from "./art";

export const VERSION = 1;

/** All of a level that undo brings back. */
export interface Contents {
  name: string;
  tile: string;
  isArena: boolean;
  draft: Draft;
}

/** This is a stored format, and that of a level's own file. */
export interface Level extends Contents {
  version: typeof VERSION;
  id: string;
  game: Game;
  /** When it was last changed, in milliseconds since 1970. */
  time: number;
  /** The tab that changed it. */
  writer: string;
}

/** This is a stored format. */
export interface Story {
  text: string;
  /** One of the game's pictures. */
  picture?: string;
  /** The RGBA bytes of the maker's own, 320 pixels wide. */
  pixels?: Uint8Array;
}

/** This is a stored format. There is one for each game. */
export interface Campaign {
  version: typeof VERSION;
  name: string;
  chapters: { level: string; story: Story }[];
  ending: Story;
}

const LEVELS: StoreLayout = { database: "gloom-levels", objectStore: "records" };
const CLOSING = "gloom-editor-closing:";

/** A change, and the time of the last one that its tab saw another make. */
interface Write {
  level: Level;
  seen: number;
}

/** Returns the level as it was kept, which is as a copy if another tab has changed it meanwhile. */
function keep(records: Records, { level, seen }: Write): Level {
  const stored = records.record<Partial<Level>>(`level/${level.id}`);
  if (stored?.writer === level.writer && Number(stored.time) > level.time) return level;
  const isKnown =
    !stored || (stored.version === VERSION && (stored.writer === level.writer || stored.time === seen));
  const kept = isKnown
    ? level
    : { ...level, id: `${level.id}-${level.writer}`, name: `${level.name} (copy)` };
  records.changes.set(`level/${kept.id}`, kept);
  return kept;
}

export class Library {
  readonly writer = uniqueName();
  /** Newest first. */
  readonly levels = signal<Level[]>([]);
  readonly campaigns = signal(new Map<string, Campaign>());
  /** How many records come from a later release. They are left alone. */
  readonly newer = signal(0);
  readonly state = signal<"saved" | "saving" | "failing">("saved");
  readonly #store: Store;
  readonly #channel: BroadcastChannel;
  readonly #closing: string;
  /** The last write of each level that is not yet safe. */
  readonly #underWay = new Map<string, Write>();
  #writes = 0;
  #hasAsked = false;

  constructor(scope: string) {
    this.#store = new Store(LEVELS, scope);
    this.#closing = `${CLOSING}${encodeURIComponent(scope)}:`;
    this.#channel = new BroadcastChannel(this.#closing);
    this.#channel.onmessage = () => void this.#read();
    // A closing tab has no time for a transaction.
    addEventListener("pagehide", () => this.#leaveBehind());
    document.addEventListener("visibilitychange", () => document.hidden && this.#leaveBehind());
    addEventListener("beforeunload", (event) => this.state.value === "failing" && event.preventDefault());
  }

  async open(): Promise<void> {
    await this.#collect().catch(() => undefined);
    await this.#read();
  }

  async save(level: Level, seen: number): Promise<Level> {
    const write = { level, seen };
    let kept = level;
    this.#underWay.set(level.id, write);
    const isStored = await this.#write([`level/${level.id}`], (records) => (kept = keep(records, write)));
    if (isStored && this.#underWay.get(level.id) === write) this.#underWay.delete(level.id);
    this.levels.value = [kept, ...this.levels.value.filter(({ id }) => id !== kept.id)];
    if (kept.id !== level.id) void this.#read();
    return kept;
  }

  /** Asks the browser not to clear the storage when it runs short. It may put the question to the maker, so this asks once. */
  askToLast(): void {
    // Plain HTTP has no storage manager.
    if (!this.#hasAsked && isSecureContext) navigator.storage.persist().catch(() => undefined);
    this.#hasAsked = true;
  }

  async remove({ id }: Level): Promise<void> {
    this.#underWay.delete(id);
    this.levels.value = this.levels.value.filter((level) => level.id !== id);
    await this.#write([], (records) => records.changes.set(`level/${id}`, undefined));
  }

  saveCampaign({ name }: Game, campaign: Campaign): void {
    const key = `campaign/${name}`;
    this.campaigns.value = new Map(this.campaigns.value).set(name, campaign);
    void this.#write([key], (records) => {
      if (!isNewer(records.record(key))) records.changes.set(key, campaign);
    });
  }

  async #write(keys: string[], change: (records: Records) => unknown): Promise<boolean> {
    const count = ++this.#writes;
    if (this.state.value === "saved") this.state.value = "saving";
    const isStored = await this.#store.transact(keys, change);
    if (count === this.#writes) this.state.value = isStored ? "saved" : "failing";
    this.#channel.postMessage(null);
    return isStored;
  }

  async #read(): Promise<void> {
    const count = this.#writes;
    const records = await this.#store.read("");
    // What was read is out of date already.
    if (count !== this.#writes) return this.#read();
    const all = [...records.all<{ version: number }>()];
    const under = (prefix: string) =>
      all.filter(([key, { version }]) => key.startsWith(prefix) && version === VERSION);
    this.newer.value = all.filter(([, record]) => isNewer(record)).length;
    this.levels.value = under("level/")
      .map(([, level]) => level as Level)
      .sort((a, b) => b.time - a.time);
    this.campaigns.value = new Map(
      under("campaign/").map(([key, campaign]) => [key.slice("campaign/".length), campaign as Campaign]),
    );
  }

  #leaveBehind(): void {
    const key = this.#closing + this.writer;
    try {
      if (this.#underWay.size > 0) localStorage.setItem(key, JSON.stringify([...this.#underWay.values()]));
      else localStorage.removeItem(key);
    } catch {
      // The change before this one is then the last.
    }
  }

  async #collect(): Promise<void> {
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(this.#closing))) {
      const writes = JSON.parse(localStorage.getItem(key) ?? "[]") as Write[];
      if (await this.#write(["level/"], (records) => writes.map((write) => keep(records, write))))
        localStorage.removeItem(key);
    }
  }
}

const isNewer = (record?: { version?: number }) => Number(record?.version) > VERSION;
