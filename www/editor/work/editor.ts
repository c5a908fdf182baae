// The editor as a whole: which level is open, with which game's art, and what covers it.

import { signal } from "@preact/signals";
import type { Settings } from "../../element/settings";
import { sentence } from "../../shared/dom";
import { uniqueName } from "../../stage/saves";
import type { Draft } from "../model/draft";
import { example } from "../model/example";
import { type Art, type EditorModule, type Game, loadArt } from "./art";
import { type Contents, type Level, Library, VERSION } from "./library";
import { Session } from "./session";

export type DialogName = "levels" | "campaign" | "share" | "keys";

const LONGEST_NAME = 40;

export class Editor {
  readonly library: Library;
  readonly session = signal<Session | undefined>(undefined);
  readonly dialog = signal<DialogName | undefined>(undefined);
  /** A new object each time, so that the same words are shown anew. */
  readonly notice = signal({ text: "" });
  /** Whether this visit began with no levels. */
  isFirstVisit = false;
  /** What was copied last, which can be pasted into any level. */
  clipboard?: Draft;
  readonly #arts = new Map<string, Promise<Art>>();
  #opened = 0;

  constructor(
    readonly module: EditorModule,
    readonly settings: Settings,
  ) {
    // Unlike saves, levels are the same whichever data the address names.
    this.library = new Library(settings.scope.startsWith("frame:") ? settings.scope : "site");
  }

  readonly say = (text: string): void => {
    this.notice.value = { text };
  };

  /** Tells the maker if something fails. */
  async attempt(work: () => unknown, purpose = ""): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.say(`${purpose} ${sentence(error)}`.trim());
    }
  }

  /** Opens the level that the address names, or the last one, or the example. */
  async start(): Promise<void> {
    const levels = this.library.levels.value;
    const level = levels.find(({ id }) => location.hash === `#open=${id}`) ?? levels[0];
    this.isFirstVisit = !level;
    if (level) return this.open(level);
    const art = await this.artFor();
    await this.create(art, { name: "My first level", draft: example(art.catalogue) });
  }

  /** The art of a level's game, or of the game in hand. If that cannot be had, it is the built-in game's. */
  artFor(game?: Partial<Game>): Promise<Art> {
    const builtIn = game?.builtIn ?? this.settings.builtIn;
    const key = builtIn ? "builtin" : (game?.digest ?? "");
    const art =
      this.#arts.get(key) ??
      loadArt(this.module, this.settings, game).catch((error: unknown) => {
        this.#arts.delete(key);
        if (builtIn) throw error;
        this.say(`${sentence(error)} The built-in game's art is used instead.`);
        return this.artFor({ builtIn: true });
      });
    this.#arts.set(key, art);
    void art.then(
      (loaded) => loaded.game.builtIn || this.#arts.set(loaded.game.digest, art),
      () => undefined,
    );
    return art;
  }

  /** The player's files have changed. */
  forgetArt(): void {
    this.#arts.clear();
  }

  async open(level: Level): Promise<void> {
    const count = ++this.#opened;
    const art = await this.artFor(level.game);
    if (count !== this.#opened) return;
    if (art.game.name !== level.game.name)
      this.say(`This level was made for ${level.game.name}. Add that game under Levels, Your own files.`);
    this.session.value?.close();
    this.session.value = new Session(level, art, this.library, this.say);
    this.dialog.value = undefined;
  }

  /** Stores a new level under a name that no other has, and opens it. */
  async create(
    { game, catalogue }: Art,
    contents: Partial<Contents> & { name: string; draft: Draft },
    madeFor = game,
  ) {
    const { library } = this;
    const stem = contents.name.trim().slice(0, LONGEST_NAME) || "Level";
    let name = stem;
    for (let count = 2; library.levels.value.some((other) => other.name === name); count++)
      name = `${stem} (${count})`;
    const { tile = catalogue.tiles[0] ?? "1", isArena = false, draft } = contents;
    const level: Level = {
      version: VERSION,
      id: uniqueName(),
      game: madeFor,
      time: Date.now(),
      writer: library.writer,
      name,
      tile,
      isArena,
      draft,
    };
    await this.open(await library.save(level, 0));
  }
}
