// What is kept of a player's games: the levels reached, the recent games and the named saves.
// The rule for which game replaces which is the engine's, in src/saves.

import type { Context } from "../../shared/context";
import { Records } from "../../shared/records";
import { sentence } from "../../shared/dom";
import { LastMoment } from "./last-moment";
import {
  asGameStore,
  earlierOf,
  isNewer,
  type Slot,
  textOf,
  update,
  VERSION,
  type Versioned,
} from "./records";
import type { Store } from "../../shared/store";

/** This is a stored format. */
export interface Reached extends Versioned {
  levels: number;
}

/** The player's own files that a game's data needs. This is a stored format. */
export interface OwnFiles extends Versioned {
  names: string[];
}

/** No two tabs come to the same one. */
export const uniqueName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const isRecent = (key: string) => /^\w+\/automatic/.test(key);
export const isNamed = (key: string) => /^\w+\/slot\//.test(key);

export class Saves {
  /** What the keys of this game data's records start with. */
  readonly prefix: string;
  readonly #recent: string;
  readonly #context: Context;
  readonly #lastMoment: LastMoment;
  #latestTime = 0;
  #hasNotedFiles = false;
  #autosaves = 0;

  constructor(
    context: Context,
    readonly store: Store,
  ) {
    this.#context = context;
    this.prefix = `${context.game.dataDigest()}/`;
    this.#recent = `${this.prefix}automatic`;
    this.#lastMoment = new LastMoment(context.options.scope, context.signal);
  }

  /** Restores the player's progress, and keeps it from now on. */
  async attach(): Promise<void> {
    const { game, onEvent, signal } = this.#context;
    game.startAutosaving(uniqueName());
    onEvent.push((event) => {
      if (event.type === "autosave") this.#keepProgress();
      if (event.type === "reached") this.#keepReached(event.levels);
    });
    // Another tab may have played meanwhile.
    window.addEventListener("focus", () => void this.review(), { signal });
    // What a tab leaves as it closes can arrive after this one has opened.
    window.addEventListener("storage", () => void this.#lastMoment.collect(this.store), { signal });
    await this.#lastMoment.collect(this.store);
    const [{ records, newest }] = await Promise.all([
      this.review(),
      this.store.transact([this.#recent], (records) =>
        game.tidyRecentGames(asGameStore(records), Date.now()),
      ),
    ]);
    if (newest) return;
    const unusable = records.keys(this.#recent).map((key) => records.record<Slot>(key))[0];
    if (unusable) this.#explain(unusable);
    else if (this.#context.options.ownFiles?.length) await this.#mentionOtherData();
  }

  /** Every recent game and named save, of any game data, by its key and with the newest first. */
  async list() {
    const records = await this.store.read("");
    const slots = records
      .keys("")
      .filter((key) => isRecent(key) || isNamed(key))
      .map((key) => [key, records.record<Slot>(key)] as [string, Slot]);
    return { records, slots: slots.sort(([, a], [, b]) => (b.time || 0) - (a.time || 0)) };
  }

  /** The saves of this data's recent games, newest first. */
  async recentTexts(): Promise<string[]> {
    const records = await this.store.read(this.#recent);
    const store = asGameStore(records);
    const games = store.keys(this.#recent).flatMap((key) => store.get(key) ?? []);
    return games.sort((a, b) => b.time - a.time).map(({ text }) => text);
  }

  /** Stores a named save, under a new key unless it is to replace one. */
  keepNamed(slot: Slot, key = `${this.prefix}slot/${uniqueName()}`): Promise<string> {
    this.#noteFiles();
    return this.store.set(key, slot).then(() => key);
  }

  /** Plays a save as a game of its own, which replaces no other. */
  load(text: string): void {
    this.#context.game.load(text);
    this.#context.wake();
  }

  /** Plays a stored game, paused. */
  open(key: string, slot: Slot): void {
    const { game } = this.#context;
    game.load(textOf(slot), earlierOf(slot), isRecent(key) ? key : undefined, slot.borrowed ?? 0);
    game.pause();
    this.#context.wake();
  }

  async carryOn(): Promise<void> {
    const { game, signal } = this.#context;
    const { records, newest } = await this.review();
    // The player may have started something else while the database was slow.
    if (signal.aborted || game.save() !== undefined) return;
    const slot = newest && records.record<Slot>(newest);
    if (slot) this.open(newest, slot);
    else if (records.isWhole) throw new Error("That game has been deleted.");
    else throw new Error("The browser could not read your saves. Try again.");
  }

  /** Tells the main menu what is stored. */
  async review() {
    const { game, signal } = this.#context;
    const key = `${this.prefix}reached`;
    const records = await this.store.read(this.#recent, key);
    if (signal.aborted) return { records };
    const levels = records.record<Reached>(key)?.levels ?? 0;
    game.setReached(Number.isInteger(levels) && levels > 0 ? levels : 0);
    const isKnown = records.isWhole || records.keys(this.#recent).length > 0;
    const newest = isKnown ? game.offerNewestGame(asGameStore(records)) : undefined;
    this.#context.wake();
    return { records, newest };
  }

  #keepProgress(): void {
    const { game } = this.#context;
    this.#noteFiles();
    for (let next; (next = game.nextProgress());) {
      const progress = next;
      const time = (this.#latestTime = Math.max(Date.now(), this.#latestTime + 1));
      const stored = this.store.transact(progress.prefixes(), (records) =>
        progress.keep(asGameStore(records), time),
      );
      // With no records to compare it with, the save replaces none.
      const alone = new Records(undefined, new Map());
      progress.keep(asGameStore(alone), time);
      for (const [key, slot] of alone.changes) void this.#lastMoment.cover(key, slot as Slot, stored);
      void stored.finally(() => progress.free());
    }
    this.#autosaves++;
    // The browser may put a question to the player, so this waits for a break in the fighting.
    if (game.phase() === "steering" || game.isLinked()) return;
    import("./safety").then(
      ({ safeguard }) => safeguard(this.#context, this.store, this.#autosaves),
      () => undefined,
    );
  }

  #keepReached(levels: number): void {
    const key = `${this.prefix}reached`;
    void this.store.transact([key], (records) =>
      update<Reached>(records, key, (old) => ({
        version: VERSION,
        levels: Math.max(Number(old?.levels) || 0, levels),
      })),
    );
  }

  /** Lets the saves dialog say what these saves need, when other files are in use. */
  #noteFiles(): void {
    if (this.#hasNotedFiles) return;
    this.#hasNotedFiles = true;
    const [key, names] = [`${this.prefix}files`, this.#context.options.ownFiles ?? []];
    void this.store.transact([key], (records) =>
      update<OwnFiles>(records, key, (old) => {
        // A file that was added without changing the digest is not needed.
        const fewest = Array.isArray(old?.names) && old.names.length < names.length ? old.names : names;
        return { version: VERSION, names: fewest };
      }),
    );
  }

  #explain(slot: Slot): void {
    try {
      // A combat game is sound, though Carry on does not open it.
      this.#context.game.describe(textOf(slot));
    } catch (error) {
      const kept = isNewer(slot) ? "" : " It is still in Saves and replays.";
      this.#context.notify(`The automatic save cannot be used. ${sentence(error)}${kept}`);
    }
  }

  async #mentionOtherData(): Promise<void> {
    const isForeign = (key: string) => !key.startsWith(this.prefix) && (isRecent(key) || isNamed(key));
    if ((await this.store.keys()).some(isForeign))
      this.#context.notify("Your games from before these files are in Saves and replays.");
  }
}
