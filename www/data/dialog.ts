// The dialog in which a player adds, switches off and removes their own files.

import type { Engine } from "../shared/engine";
import { loadFilesModule } from "./files-module";
import { find, styleSheet } from "../shared/dom";
import { addDialog, openDialog } from "../shared/open-dialog";
import type { Chosen } from "../shared/chosen-files";
import { listUnused } from "../shared/unused-list";
import { fitsBuiltIn } from "./builtin";
import styles from "../shared/files-dialog.css";
import markup from "./dialog.html";
import { fitToGame } from "./fit";
import { GameList } from "./game-list";
import type { Game } from "./games";
import { toLayers } from "./layers";
import { takeFiles } from "../shared/picker";
import { say, write } from "../shared/words";
import { readBundle } from "./read";
import { type Bundle, levelsOf, listBundles, setBundle } from "./bundles";
import { pendingNotes } from "./pending-notes";
import { hostedBundles, visiting } from "./selections";
import { coveredIn, notesFor } from "./unused";

export interface FilesOutcome {
  /** Whether `obtainData` would now give something else. */
  changed: boolean;
  /** The level to start, if the player chose one map. */
  level?: string;
  /** Set if the built-in game was being played, and the maps were made for it. */
  builtIn?: true;
}

const sheet = styleSheet(styles);

const KINDS = { game: "Whole game", "program disk": "Program disk", "data disk": "Data disk" };

function describe({ kind, level, levels = [], files }: Bundle): string[] {
  const bytes = [...files.values()].reduce((sum, file) => sum + file.length, 0);
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
  const count = files.size === 1 ? "1 file" : `${files.size} files`;
  if (kind !== "part") return [KINDS[kind], count, size];
  if (levels.length > 1) return [`${levels.length} maps`, size];
  return [level === undefined ? `${count} over the game` : "Map", size];
}

export class FilesDialog {
  readonly #engine: Engine;
  readonly #scope: string;
  readonly #isBuiltIn: boolean;
  readonly #dialog: HTMLDialogElement;
  readonly #outcome: FilesOutcome = { changed: false };
  readonly #games: GameList;
  #bundles: Bundle[] = [];
  #isMissingDisk = false;
  #isStored = true;
  /** The key of the bundle that was added last. */
  #added?: string;
  /** Changes take turns, and the last ends before the outcome is reported. */
  #work = Promise.resolve();

  constructor(engine: Engine, container: HTMLElement, scope: string, isBuiltIn: boolean) {
    this.#isBuiltIn = isBuiltIn;
    this.#engine = engine;
    this.#scope = scope;
    const dialog = (this.#dialog = addDialog(container, sheet, "own-files", markup));
    find(dialog, ".done").onclick = () => dialog.close();
    this.#games = new GameList(engine, scope, find(dialog, ".games"), (game, isPlayed) =>
      this.#playGame(game, isPlayed),
    );
  }

  async show(
    dropped: Chosen[],
    takeRecordings = (chosen: Chosen[]) => Promise.resolve(chosen),
  ): Promise<FilesOutcome> {
    takeFiles(this.#dialog, (chosen) => {
      void takeRecordings(chosen).then((others) => {
        if (others.length > 0 || chosen.length === 0) this.#add(others);
        else this.#dialog.close();
      });
    });
    openDialog(this.#dialog);
    const closed = new Promise((resolve) => (this.#dialog.onclose = resolve));
    this.#change(async () => {
      await this.#refresh();
      this.#games.focus();
    });
    if (dropped.length > 0) this.#add(dropped, true);
    await closed;
    await this.#work;
    this.#dialog.remove();
    return this.#outcome;
  }

  #change(step: () => Promise<void>) {
    this.#work = this.#work.then(async () => {
      find(this.#dialog, ".problem").textContent = "";
      this.#dialog.classList.add("busy");
      await step().catch((error: unknown) => {
        this.#render();
        write(find(this.#dialog, ".problem"), (error as Error).message.replace(/\.?$/, "."));
      });
      this.#dialog.classList.remove("busy");
    });
  }

  /** Files dropped on the game itself, and a map, are played at once unless there is more to add or to choose. */
  #add(chosen: Chosen[], playAtOnce = false) {
    this.#change(async () => {
      write(find(this.#dialog, "[role=status]"), "Reading…");
      const bundle = await this.#fit(await readBundle(chosen, this.#nextOrder()));
      this.#added = bundle.key;
      this.#games.forget(bundle);
      await this.#use(bundle);
      pendingNotes.set(this.#scope, notesFor(bundle));
      if (this.#isMissingDisk && bundle.level === undefined) return;
      const isChoice = levelsOf(bundle).length > 1;
      if (!isChoice && (playAtOnce || bundle.level !== undefined)) this.#play(bundle.level);
      else find(this.#dialog, ".done").focus();
    });
  }

  /** Settles which game a bundle is for, and leaves out or refuses the maps that it could not play. */
  async #fit(bundle: Bundle): Promise<Bundle> {
    const module = this.#isBuiltIn && (await loadFilesModule());
    if (module && fitsBuiltIn(module, module.builtinGame(), bundle)) {
      this.#outcome.builtIn = true;
      return bundle;
    }
    const own = this.#bundles.filter(({ key, inUse }) => inUse && key !== bundle.key);
    const others = [...(hostedBundles.get(this.#scope) ?? []), ...own];
    const fitted = bundle.kind === "part" ? fitToGame(this.#engine, bundle, others) : bundle;
    delete this.#outcome.builtIn;
    return fitted;
  }

  #play(level: string | undefined) {
    if (level !== undefined) this.#outcome.level = level;
    this.#dialog.close();
  }

  #playLevel(bundle: Bundle, level: string | undefined) {
    this.#change(async () => {
      const { files } = await this.#fit(bundle);
      if (!files.has(`maps/${level}`)) throw new Error(`${level} was made for another game`);
      await this.#use(bundle);
      this.#play(level);
    });
  }

  #playGame(game: Game, isPlayed: boolean) {
    this.#change(async () => {
      if (!isPlayed) {
        const others = this.#bundles.filter(({ kind, inUse }) => inUse && kind !== "part");
        for (const other of others) await this.#set(other.key, { ...other, inUse: false });
        for (const bundle of game) await this.#use(bundle);
        this.#outcome.changed = true;
        delete this.#outcome.builtIn;
        pendingNotes.delete(this.#scope);
      }
      this.#play(undefined);
    });
  }

  #nextOrder() {
    return (this.#bundles.at(-1)?.order ?? 0) + 1;
  }

  /** Puts a bundle on top. One game is played at a time, so a game or a second disk switches the others off. */
  async #use(bundle: Bundle) {
    await this.#set(bundle.key, { ...bundle, inUse: true, order: this.#nextOrder() });
    const isRival = ({ kind }: Bundle) => {
      if (bundle.kind === "part" || kind === "part") return false;
      return bundle.kind === "game" || kind === bundle.kind || (kind === "game" && !this.#isMissingDisk);
    };
    for (const other of this.#bundles.filter(
      (other) => other.key !== bundle.key && other.inUse && isRival(other),
    )) {
      await this.#set(other.key, { ...other, inUse: false });
    }
  }

  async #set(key: string, bundle?: Bundle) {
    this.#isStored = await setBundle(this.#scope, key, bundle);
    this.#outcome.changed = true;
    await this.#refresh();
  }

  async #refresh() {
    this.#bundles = await listBundles(this.#scope);
    const isElsewhere = this.#isBuiltIn || visiting.has(this.#scope);
    await this.#games.show(this.#bundles, isElsewhere && !this.#outcome.changed);
    this.#render();
  }

  #render() {
    const dialog = this.#dialog;
    const inUse = this.#bundles.filter((bundle) => bundle.inUse);
    const layers = toLayers(this.#engine, inUse);
    const [missingDisk, isGame] = [layers.missingDisk(), layers.isGame()];
    layers.free();
    this.#isMissingDisk = missingDisk !== undefined;
    write(find(dialog, ".problem"), missingDisk?.replace(/^t(.*)/, "T$1.") ?? "");

    const over = hostedBundles.has(this.#scope)
      ? "Your files lie over this site's game."
      : "Your files lie over Gloom.";
    let status = inUse.length > 0 ? over : "None of your files is in use.";
    if (isGame) status = "Your own game is in use.";
    if (!this.#isStored) status += " This browser cannot remember the change.";
    write(find(dialog, "[role=status]"), status);
    write(find(dialog, ".done"), this.#outcome.changed ? "Play" : "Close");
    find(dialog, ".done").classList.toggle("primary", this.#outcome.changed);

    // New rows go first. The others stay in place, and so does the keyboard's focus.
    const list = find(dialog, "ul");
    const rows = [...list.children] as HTMLElement[];
    for (const row of rows.filter((row) => !this.#bundles.some(({ key }) => key === row.dataset.key)))
      row.remove();
    for (const bundle of this.#bundles) {
      const template = (find(dialog, "template") as HTMLTemplateElement).content;
      const row = rows.find((row) => row.dataset.key === bundle.key);
      this.#fill(
        row ?? list.insertBefore(find(document.importNode(template, true), "li"), list.firstChild),
        bundle,
      );
    }
  }

  #fill(row: HTMLElement, bundle: Bundle) {
    row.dataset.key = bundle.key;
    // It may be "map1 and 6 more".
    const name = bundle.name.endsWith(" more") ? say(row, bundle.name) : bundle.name;
    find(row, ".name").textContent = name;
    find(row, ".hint").textContent = describe(bundle)
      .map((part) => say(row, part))
      .join(" · ");

    const inUse = find(row, "input") as HTMLInputElement;
    inUse.checked = bundle.inUse;
    inUse.onchange = () => {
      const { checked } = inUse;
      this.#change(() => (checked ? this.#use(bundle) : this.#set(bundle.key, { ...bundle, inUse: false })));
    };

    const play = find(row, ".play");
    play.hidden = bundle.level === undefined;
    play.setAttribute("aria-label", say(row, `Play ${name}`));
    play.onclick = () => this.#playLevel(bundle, bundle.level);

    const choices = bundle.level === undefined ? levelsOf(bundle) : [];
    const buttons = choices.map((level) => {
      const onclick = () => this.#playLevel(bundle, level);
      const ariaLabel = say(row, `Play ${level}`);
      return Object.assign(document.createElement("button"), {
        type: "button",
        textContent: level,
        ariaLabel,
        onclick,
      });
    });
    find(row, ".levels").hidden = buttons.length === 0;
    find(row, ".levels div").replaceChildren(...buttons);

    const unused = find(row, "details") as HTMLDetailsElement;
    listUnused(unused, [...coveredIn(bundle, this.#bundles), ...(bundle.unused ?? [])]);
    if (bundle.key === this.#added) unused.open = true;

    const remove = find(row, ".remove");
    remove.setAttribute("aria-label", say(row, `Remove ${name}`));
    remove.onclick = () => {
      find(this.#dialog, ".done").focus();
      this.#change(() => this.#set(bundle.key));
    };
  }
}
