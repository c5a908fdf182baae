// Adds a backup's records to those that are there, and takes nothing away.

import type { Context } from "../../shared/context";
import type { Game } from "../../shared/engine";
import type { Records } from "../../shared/records";
import type { Store } from "../../shared/store";
import { say, wordsOf } from "../../shared/words";
import type { Backup, BackupRecord } from "./backup";
import type { StoredBest } from "./bests";
import { isNamed, isRecent, type Reached, type Saves, uniqueName } from "./index";
import { linesOf, OPTIONS, type StoredOptions, subjectOf } from "./options";
import { isNewer, type Slot, update, VERSION } from "./records";

/** As in src/saves/recent.rs: past this many newer ones, a recent game lasts only for so long. */
const [KEPT_GAMES, KEPT_MS] = [20, 90 * 24 * 60 * 60 * 1000];

const dataOf = (key: string) => key.slice(0, key.indexOf("/") + 1);
const textIn = (record?: { version?: number; text?: unknown }) =>
  typeof record?.text === "string" ? record.text : undefined;

/** One attempt at the transaction. */
class Merge {
  games = 0;
  bests = 0;
  hasProgress = false;
  /** The records that are damaged or of a later version. */
  unusable = 0;
  /** The text of all the options, if the backup has added any. */
  options: string | undefined;
  /** The backup's lines for the options that are set differently here. */
  otherOptions: string[] = [];
  readonly #game: Game;
  readonly #records: Records;
  readonly #root: Node;
  /** The saves' texts by the list that they are in, and the named saves' names. Each starts with its game data. */
  readonly #known = new Set<string>();

  constructor({ game, root }: Context, records: Records, backup: Backup) {
    [this.#game, this.#root, this.#records] = [game, root, records];
    const ownGames = records.keys("").filter((key) => isRecent(key) || isNamed(key));
    for (const key of ownGames) this.#note(key, records.record<Slot>(key) as Slot);
    for (const [key, record] of backup) if (!this.#add(key, record)) this.unusable++;
    this.#shelter(ownGames.filter(isRecent));
  }

  /** False if the record is unusable. */
  #add(key: string, record: BackupRecord): boolean {
    if (record.version !== VERSION) return false;
    const text = textIn(record);
    if (key.endsWith("/reached")) return this.#addProgress(key, record.levels);
    const isGame = isRecent(key) || isNamed(key);
    if (isGame || key === OPTIONS || key.includes("/best/")) {
      if (text === undefined) return false;
      if (isGame) this.#addGame(key, record, text);
      else if (key === OPTIONS) this.#addOptions(text);
      else return this.#addBest(key, text);
    } else if (this.#records.isWhole && !this.#records.record(key)) this.#records.changes.set(key, record);
    return true;
  }

  #addProgress(key: string, levels: unknown): boolean {
    if (typeof levels !== "number" || !Number.isInteger(levels)) return false;
    if (levels <= (Number(this.#records.record<Reached>(key)?.levels) || 0)) return true;
    update<Reached>(this.#records, key, () => ({ version: VERSION, levels }));
    this.hasProgress = true;
    return true;
  }

  #addOptions(text: string): void {
    const own = linesOf(textIn(this.#records.record<StoredOptions>(OPTIONS)) ?? "");
    const subjects = new Set(own.map(subjectOf));
    const lines = linesOf(text).filter((line) => !own.includes(line));
    const added = lines.filter((line) => !subjects.has(subjectOf(line)));
    this.otherOptions = lines.filter((line) => subjects.has(subjectOf(line)));
    if (added.length === 0) return;
    // A key that two actions claim goes to the later, so the player's own bindings come last.
    const merged = (this.options = [...own.slice(0, 1), ...added, ...own.slice(1)].join("\n"));
    update<StoredOptions>(this.#records, OPTIONS, () => ({ version: VERSION, text: merged }));
  }

  /** The engine compares the two under a name that no level has, since they may be of other game data. */
  #addBest(key: string, text: string): boolean {
    const record = this.#records.record<StoredBest>(key);
    const own = textIn(record);
    if (own === text || (record && isNewer(record))) return true;
    this.#game.mergeBest(key, own);
    const best = this.#game.mergeBest(key, text);
    if (best === undefined || best === own) return best !== undefined;
    update<StoredBest>(this.#records, key, () => ({ version: VERSION, text: best }));
    this.bests++;
    return true;
  }

  #addGame(key: string, { name, time, earlier, thumbnail, borrowed }: BackupRecord, text: string): void {
    // It has no `origin`: here that key may be another game's, which it would then replace.
    const slot: Slot = {
      version: VERSION,
      name: typeof name === "string" ? name : say(this.#root, "Save"),
      time: typeof time === "number" ? Math.min(time, Date.now()) : 0,
      text,
      earlier: typeof earlier === "string" ? earlier : undefined,
      thumbnail: thumbnail as Uint8Array | undefined,
      borrowed: typeof borrowed === "number" ? borrowed : undefined,
    };
    const own = this.#records.record<Slot>(key);
    if (own?.text === text || this.#known.has(identity(key, slot))) return;
    // Only a key with a game's own name in it means the same game in every browser.
    const isFree = this.#records.isWhole && !own && key.split("/").length > 2;
    this.#put(isFree ? key : `${dataOf(key)}${isNamed(key) ? "slot" : "automatic"}/${uniqueName()}`, slot);
    this.games++;
  }

  /** Makes named saves of the player's old games that the restored ones would push out of the recent games. */
  #shelter(ownKeys: string[]): void {
    const records = this.#records;
    const timeOf = (key: string) => records.record<Slot>(key)?.time ?? 0;
    const newest = (keys: string[]) => keys.sort((a, b) => timeOf(b) - timeOf(a)).slice(0, KEPT_GAMES);
    for (const data of new Set(ownKeys.map(dataOf))) {
      const staying = newest(records.keys(`${data}automatic`));
      for (const key of newest(ownKeys.filter((key) => dataOf(key) === data))) {
        const slot = records.record<Slot>(key) as Slot;
        if (staying.includes(key) || Date.now() - slot.time < KEPT_MS || isNewer(slot)) continue;
        this.#put(`${data}slot/${uniqueName()}`, {
          ...slot,
          name: say(this.#root, "Older game"),
          origin: undefined,
        });
      }
    }
  }

  #put(key: string, slot: Slot): void {
    this.#known.add(identity(key, slot));
    let { name } = slot;
    for (let number = 2; isNamed(key) && this.#known.has(dataOf(key) + name); number++)
      name = `${slot.name} (${number})`;
    this.#note(key, { ...slot, name });
    this.#records.changes.set(key, { ...slot, name });
  }

  #note(key: string, slot: Slot): void {
    this.#known.add(identity(key, slot));
    if (isNamed(key)) this.#known.add(dataOf(key) + slot.name);
  }

  get report(): string {
    const root = this.#root;
    const { games, bests, unusable } = this;
    const parts = [
      games > 0 && (games === 1 ? "1 saved game" : `${games} saved games`),
      bests > 0 && (bests === 1 ? "1 best" : `${bests} bests`),
      this.hasProgress && "the levels reached",
      this.options !== undefined && "your options",
    ].filter((part) => part !== false);
    const restored = new Intl.ListFormat(wordsOf(root)?.lang ?? "en-GB").format(
      parts.map((part) => say(root, part)),
    );
    const records = unusable === 1 ? "1 record" : `${unusable} records`;
    const skipped = ` Left out as damaged or from a newer version: ${records}.`;
    return (restored ? `Restored ${restored}.` : "The backup has nothing new.") + (unusable ? skipped : "");
  }
}

/** The same for a save and its copy, whatever key and number the copy was given. */
function identity(key: string, { name, text = "" }: Slot): string {
  const list = isNamed(key) && typeof name === "string" ? name.replace(/( \(\d+\))+$/, "") : "";
  return `${dataOf(key)}\n${list}\n${text}`;
}

function applyOptions({ game, onEvent }: Context, text: string): void {
  game.restoreSettings(text);
  for (const hook of onEvent) hook({ type: "settings" });
}

/** Resolves to what to tell the player, and to the lines of the options that were left as they are set here. */
export async function restore(context: Context, saves: Saves, backup: Backup) {
  const { game, signal } = context;
  let merge!: Merge;
  const isStored = await saves.store.transact(
    [""],
    (records) => (merge = new Merge(context, records, backup)),
  );
  let caveat = isStored ? "" : " The browser did not store it, so keep the file.";
  if (!signal.aborted) {
    const bests = `${saves.prefix}best/`;
    for (const [key, record] of backup)
      if (key.startsWith(bests) && record.version === VERSION)
        game.mergeBest(key.slice(bests.length), textIn(record));
    // They would change the difficulty of a game in progress.
    if (merge.options && game.save() !== undefined) caveat += " The options take effect on your next visit.";
    else if (merge.options) applyOptions(context, merge.options);
    await saves.review();
  }
  return { report: merge.report + caveat, otherOptions: merge.otherOptions };
}

/** Puts a backup's options in the place of the player's own. */
export async function takeOptions(context: Context, store: Store, lines: string[]): Promise<void> {
  applyOptions(context, lines.join("\n"));
  const subjects = new Set(lines.map(subjectOf));
  await store.transact([OPTIONS], (records) =>
    update<StoredOptions>(records, OPTIONS, (old) => {
      const kept = linesOf(textIn(old) ?? "").filter((line) => !subjects.has(subjectOf(line)));
      return { version: VERSION, text: [...kept, ...lines].join("\n") };
    }),
  );
}
