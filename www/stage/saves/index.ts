// What is kept of a player's games: the levels reached, the automatic save and the named slots.

import type { Context } from "../context";
import { sentence } from "../dom";
import { type Store, VERSION, type Versioned } from "./store";

/** A save in a slot. This is a stored format. */
export interface Slot extends Versioned {
  name: string;
  /** The save itself. */
  text: string;
  /** When it was made, in milliseconds since 1970. */
  time: number;
  /** 160 × 120 pixels of RGBA. */
  thumbnail?: Uint8Array | undefined;
}

/** This is a stored format. */
interface Reached extends Versioned {
  levels: number;
}

export class Saves {
  /** The key of the automatic save. Each game's data has records of its own. */
  readonly automatic: string;
  readonly #prefix: string;
  readonly #context: Context;
  /** The game as it was last saved or loaded. A tab that has only sat there must not undo another's progress. */
  #unchanged?: string | undefined;
  /** An automatic save that the main menu has yet to hear of. */
  #unoffered?: string | undefined;
  #place?: ReturnType<typeof placeOf>;
  /** Whether the automatic save is a later release's. */
  #isNewer = false;

  constructor(
    context: Context,
    readonly store: Store,
  ) {
    this.#context = context;
    this.#prefix = `${context.player.dataDigest()}/`;
    this.automatic = `${this.#prefix}automatic`;
  }

  /** Restores the player's progress, and keeps it from now on. */
  async attach(): Promise<void> {
    const { player, onEvent, onPhase } = this.#context;
    const key = `${this.#prefix}reached`;
    const [reached, slot] = await Promise.all([
      this.store.get<Reached>(key),
      this.store.get<Slot>(this.automatic),
    ]);
    player.setReached(reached?.levels ?? 0);
    this.#isNewer = slot !== undefined && slot.version > VERSION;
    try {
      if (slot) player.offerAutosave(textOf(slot));
    } catch (error) {
      this.#context.notify(`The automatic save cannot be used. ${sentence(error)}`);
    }

    onPhase.push(() => this.#offer());
    onEvent.push((event) => {
      if (event.type === "autosave") this.#saveAutomatically();
      if (event.type !== "reached") return;
      void this.store.update<Reached>(key, (old) => ({
        version: VERSION,
        levels: Math.max(old?.levels ?? 0, event.levels),
      }));
    });
  }

  /** Every slot by its key: the automatic save, and then the newest first. */
  async list(): Promise<[string, Slot][]> {
    const slots: [string, Slot][] = [];
    for (const key of [this.automatic, ...(await this.store.keys(`${this.#prefix}slot/`))]) {
      const slot = await this.store.get<Slot>(key);
      if (slot) slots.push([key, slot]);
    }
    const rank = ([key, { time }]: [string, Slot]) => (key === this.automatic ? Infinity : time || 0);
    return slots.sort((a, b) => rank(b) - rank(a));
  }

  /** The key of the named slot that has this name. */
  async find(name: string): Promise<string | undefined> {
    return (await this.list()).find(([key, slot]) => key !== this.automatic && slot.name === name)?.[0];
  }

  /** No two tabs come to the same one. */
  newKey(): string {
    return `${this.#prefix}slot/${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  }

  /** The game in progress, if there is one. */
  capture(name: string): Slot | undefined {
    const { player } = this.#context;
    const text = player.save();
    if (text === undefined) return undefined;
    // Drawing it again is not worth a hitch in play.
    const thumbnail = player.phase() === "steering" ? undefined : player.thumbnail();
    this.#context.wake();
    return { version: VERSION, name, text, time: Date.now(), thumbnail };
  }

  async keep(name: string): Promise<boolean> {
    const slot = this.capture(name);
    return slot !== undefined && this.store.set((await this.find(name)) ?? this.newKey(), slot);
  }

  /** Until the player has played on from it, the automatic save stays as it is. */
  load(text: string): void {
    const { player } = this.#context;
    player.load(text);
    this.#unchanged = player.save();
    this.#context.wake();
  }

  async carryOn(): Promise<void> {
    const slot = await this.store.get<Slot>(this.automatic);
    if (!slot) throw new Error("The automatic save has been deleted.");
    this.load(textOf(slot));
    this.#context.player.pause();
  }

  #saveAutomatically(): void {
    const slot = this.capture("Automatic save");
    if (!slot || slot.text === this.#unchanged || this.#isNewer) return;
    void this.#setAside(slot.text).catch(() => undefined);
    void this.store.set(this.automatic, slot);
    this.#unchanged = this.#unoffered = slot.text;
    this.#offer();
  }

  /** Gives the automatic save a slot of its own, if the game that is about to replace it is behind it. */
  async #setAside(next: string): Promise<void> {
    const place = placeOf(next);
    // The stored one is read only when the level changes.
    if (place.level === this.#place?.level && place.mode === this.#place.mode) return;
    this.#place = place;
    const old = await this.store.get<Slot>(this.automatic);
    if (!old) return;
    const { level, mode } = placeOf(textOf(old));
    if (level === 0 || (mode === place.mode && level <= place.level)) return;
    const name = `Left off in level ${level + 1}${mode === "single" ? "" : ", two players"}`;
    const slot: Slot = { ...old, name };
    await this.store.set((await this.find(name)) ?? this.newKey(), slot);
    this.#context.notify(`Your other game is in Saves and replays, as “${name}”.`);
  }

  /** It means reading the whole save, so it waits until play stops. */
  #offer(): void {
    if (this.#unoffered === undefined || this.#context.phase === "steering") return;
    this.#context.player.offerAutosave(this.#unoffered);
    this.#unoffered = undefined;
    this.#context.wake();
  }
}

/** Where a save of the campaign stands. */
function placeOf(text: string) {
  return { level: Number(/^campaign (\d+)/m.exec(text)?.[1] ?? 0), mode: /^mode (\w+)/m.exec(text)?.[1] };
}

export function textOf({ version, text }: Slot): string {
  if (version > VERSION)
    throw new Error("This save comes from a newer version of the game; update to open it.");
  if (typeof text !== "string") throw new Error("This save is damaged.");
  return text;
}
