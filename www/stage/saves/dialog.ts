// The panel in which a player saves, loads, exports, imports and watches.

import type { Context, Run } from "../../shared/context";
import { find, sentence, styleSheet } from "../../shared/dom";
import { download } from "../../shared/download";
import { addDialog, openDialog } from "../../shared/open-dialog";
import { ownTabAddress } from "../../shared/page-address";
import { say, wordsOf, write } from "../../shared/words";
import { backUp, isBackup, readBackup } from "./backup";
import styles from "./dialog.css";
import markup from "./dialog.html";
import { isSave, readRecording } from "./files";
import { isNamed, isRecent, type Saves } from "./index";
import { earlierOf, isNewer, type Slot, textOf, VERSION } from "./records";
import { restore, takeOptions } from "./restore";
import { type Caption, captionOf, fillRow, Thumbnails } from "./row";
import { askToPersist, browserPrompts, isInForeignFrame, riskToSaves, WARNINGS } from "./safety";

const sheet = styleSheet(styles);

/** What each button does, by its `data-action`. */
type Actions = Record<string, (button: HTMLElement) => unknown>;

function onEnter(input: HTMLElement, button: HTMLElement): void {
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) button.click();
  };
}

/** All of a file may be someone else's play. */
const ALL_TICKS = 2 ** 32 - 1;

/** Plays a save or a replay that was dropped on the game, or restores a backup. */
export async function playFile(context: Context, saves: Saves, file: File): Promise<void> {
  if (await isBackup(file)) {
    context.notify((await restore(context, saves, await readBackup(file))).report);
    return;
  }
  const text = await readRecording(context, file);
  if (isSave(file)) saves.load(text);
  else context.game.watch(text);
  if (isSave(file)) context.game.pause();
  context.root.focus({ preventScroll: true });
}

export class SavesDialog {
  readonly #context: Context;
  readonly #saves: Saves;
  readonly #dialog: HTMLDialogElement;
  readonly #name: HTMLInputElement;
  readonly #thumbnails = new Thumbnails();
  /** The keys of this data's named saves by their names, as last listed. */
  #named = new Map<string, string>();
  /** Actions take turns. */
  #work = Promise.resolve();
  #forVideo: Run | undefined;

  constructor(context: Context, saves: Saves) {
    [this.#context, this.#saves] = [context, saves];
    const dialog = (this.#dialog = addDialog(context.root, sheet, "saves", markup));
    this.#name = find(dialog, "[name=name]") as HTMLInputElement;
    onEnter(this.#name, find(dialog, "[data-action=save]"));

    const picker = find(dialog, "[name=file]") as HTMLInputElement;
    picker.onchange = () => {
      this.#import([...(picker.files ?? [])]);
      picker.value = "";
    };
    dialog.ondragover = dialog.ondrop = (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop") this.#import([...(event.dataTransfer?.files ?? [])]);
    };

    const { game } = context;
    const run = game.replay();
    this.#wire(dialog, {
      save: () => this.#save(),
      import: () => picker.click(),
      backUp: () => this.#backUp(),
      restore: () => picker.click(),
      ownTab: () => this.#openOwnTab(),
      protect: () => void askToPersist({ again: true }).then(() => this.#showRisk()),
      close: () => dialog.close(),
      watchRun: run === undefined ? undefined : () => this.#watch(run),
      videoOfRun: run === undefined ? undefined : () => this.#leaveForVideo({ text: run }),
      exportRun:
        run === undefined
          ? undefined
          : () => download(`Gloom ${say(dialog, game.describe(run))}.replay`, run),
    });
  }

  /** Resolves when it closes, to the run that the player wants a video of, if any. */
  async show(): Promise<Run | undefined> {
    const { game, root } = this.#context;
    const save = game.save();
    find(this.#dialog, ".new").hidden = save === undefined;
    await this.#render();
    if (save !== undefined) this.#name.value = this.#freeName(say(root, game.describe(save)));
    openDialog(this.#dialog);
    // Not the name, which would bring up a phone's keyboard.
    const buttons = this.#dialog.querySelectorAll<HTMLElement>("button:not(.backup *)");
    [...buttons].find((button) => button.offsetParent)?.focus();
    await new Promise((resolve) => (this.#dialog.onclose = resolve));
    this.#thumbnails.clear();
    this.#dialog.remove();
    root.focus({ preventScroll: true });
    await this.#saves.review();
    return this.#forVideo;
  }

  /** Gives buttons their actions, and hides those that have none. */
  #wire(parent: HTMLElement, actions: Partial<Actions>): void {
    for (const button of parent.querySelectorAll<HTMLElement>("[data-action]")) {
      const action = actions[button.dataset.action ?? ""];
      button.hidden = !action;
      button.onclick = () => this.#attempt(() => action?.(button));
    }
  }

  #attempt(action: () => unknown): void {
    const problem = find(this.#dialog, ".problem");
    this.#work = this.#work.then(async () => {
      problem.textContent = "";
      try {
        await action();
      } catch (error) {
        write(problem, sentence(error));
        problem.scrollIntoView({ block: "nearest" });
      }
      this.#context.wake();
    });
  }

  /** Resolves to `undefined` if the player cancels. With a `text`, it asks for a new one. */
  async #ask(question: string, verb: string, text?: string, refusal = "Cancel"): Promise<string | undefined> {
    const dialog = this.#dialog.appendChild(this.#copy("question")) as HTMLDialogElement;
    const [input, yes, no] = [
      find(dialog, "input") as HTMLInputElement,
      find(dialog, ".primary"),
      find(dialog, ".no"),
    ];
    write(find(dialog, "p"), question);
    Object.assign(input, { hidden: text === undefined, value: text ?? "" });
    Object.assign(yes, { textContent: say(dialog, verb), onclick: () => dialog.close("yes") });
    Object.assign(no, { textContent: say(dialog, refusal), onclick: () => dialog.close() });
    onEnter(input, yes);
    openDialog(dialog);
    input.select();
    await new Promise((resolve) => (dialog.onclose = resolve));
    dialog.remove();
    return dialog.returnValue === "yes" ? input.value.trim() : undefined;
  }

  /** A name that no named save has: "Level 3", or else "Level 3 (2)". */
  #freeName(name: string): string {
    let free = name;
    for (let number = 2; this.#named.has(free); number++) free = `${name} (${number})`;
    return free;
  }

  async #save(): Promise<void> {
    const name = this.#name.value.trim() || this.#freeName(say(this.#dialog, "Save"));
    const key = this.#named.get(name);
    await (key ? this.#overwrite(key, name) : this.#keep(name));
  }

  async #overwrite(key: string, name: string): Promise<void> {
    const answer = await this.#ask(`Overwrite “${name}” with the game in progress?`, "Overwrite");
    if (answer !== undefined) await this.#keep(name, key);
  }

  async #keep(name: string, key?: string): Promise<void> {
    const saved = this.#context.game.savedGame();
    if (!saved) throw new Error("There is no game in progress to save.");
    await this.#saves.keepNamed({ version: VERSION, name, time: Date.now(), ...saved }, key);
    void askToPersist().then(() => this.#showRisk());
    await this.#render(`Saved “${name}”.`);
  }

  async #askForName(question: string, verb: string, old: string): Promise<string | undefined> {
    const name = await this.#ask(question, verb, old);
    if (name && this.#named.has(name) && name !== old)
      throw new Error(`There is already a save named “${name}”.`);
    return name;
  }

  /** Copies a recent game to the named saves, where nothing replaces it. */
  async #keepForGood(slot: Slot, place: string): Promise<void> {
    const name = await this.#askForName("A name to keep this game under", "Keep", this.#freeName(place));
    if (!name) return;
    await this.#render(`Saved “${name}”.`, await this.#saves.keepNamed({ ...slot, name, origin: undefined }));
  }

  async #rename(key: string, slot: Slot): Promise<void> {
    const name = await this.#askForName(`A new name for “${slot.name}”`, "Rename", slot.name);
    if (!name || name === slot.name) return;
    await this.#saves.store.transact([key], (records) => {
      const renamed: Slot = { ...(records.record<Slot>(key) ?? slot), name };
      records.changes.set(key, renamed);
    });
    await this.#render(`Renamed to “${name}”.`, key);
  }

  async #delete(key: string, name: string): Promise<void> {
    if ((await this.#ask(`Delete “${name}” for good?`, "Delete")) === undefined) return;
    await this.#saves.store.set(key);
    await this.#render(`Deleted “${name}”.`);
  }

  async #backUp(): Promise<void> {
    download(`Gloom ${new Date().toLocaleDateString("sv")}.backup`, await backUp(this.#saves.store));
    write(find(this.#dialog, "[role=status]"), "The backup is on its way to your downloads.");
  }

  async #restore(file: File): Promise<void> {
    const { report, otherOptions } = await restore(this.#context, this.#saves, await readBackup(file));
    await this.#render(report);
    if (otherOptions.length === 0 || !this.#dialog.open) return;
    const question =
      "Some options that you have set here are different in the backup. Use the backup's instead?";
    if ((await this.#ask(question, "Use the backup's", undefined, "Keep mine")) === undefined) return;
    await takeOptions(this.#context, this.#saves.store, otherOptions);
    await this.#render(`${report} The options are now the backup's.`);
  }

  #openOwnTab(): void {
    const address = ownTabAddress(this.#context.options);
    const tab = window.open(address);
    if (!tab)
      throw new Error(`This page may not open tabs. Open one yourself, and go to ${address.href} there.`);
    tab.opener = null;
  }

  async #showRisk(): Promise<void> {
    const risk = await riskToSaves(this.#saves.store);
    const part = (selector: string) => find(this.#dialog, `.backup ${selector}`);
    const [warning, protect] = [part(".risk"), part("[data-action=protect]")];
    // A browser that stores nothing has a warning of its own.
    const isWarned = risk === "framed" || risk === "evictable";
    const advice =
      risk === "framed" ? "Back them up, and restore them in the game's own tab." : "Keep a backup.";
    write(warning, isWarned ? `${WARNINGS[risk]} ${advice}` : "");
    [warning.hidden, part(".about").hidden] = [!isWarned, isWarned];
    part("[data-action=ownTab]").hidden = !risk || !isInForeignFrame();
    if (!risk && protect.matches(":focus")) part("[data-action=backUp]").focus();
    protect.hidden = risk !== "evictable" || !browserPrompts();
  }

  /** Each save gets a slot of its own. A replay is watched if it comes alone, and otherwise gets one too. */
  #import(files: File[]): void {
    this.#attempt(async () => {
      const [imported, problems] = [[] as string[], [] as string[]];
      const note = (error: unknown) => void problems.push(sentence(error));
      for (const file of files) {
        if (await isBackup(file)) {
          await this.#restore(file).catch(note);
          continue;
        }
        const text = await readRecording(this.#context, file).catch(note);
        if (text === undefined) continue;
        if (files.length === 1 && !isSave(file)) this.#watch(text);
        else imported.push(await this.#adopt(file.name.replace(/\.(save|replay).*/i, ""), text, imported));
      }
      if (problems.length > 0) throw new Error(problems.join(" "));
    });
  }

  /** Resolves to the name that it is given, in quotes. */
  async #adopt(stem: string, text: string, earlier: string[]): Promise<string> {
    const name = this.#freeName(stem || say(this.#dialog, "Save"));
    const key = await this.#saves.keepNamed({
      version: VERSION,
      name,
      text,
      time: Date.now(),
      borrowed: ALL_TICKS,
    });
    await this.#render(`Imported ${[...earlier, `“${name}”`].join(", ")}.`, key);
    return `“${name}”`;
  }

  #load(key: string, slot: Slot): void {
    // The second of two quick clicks waits its turn, and must then do nothing.
    if (!this.#dialog.open) return;
    this.#saves.open(key, slot);
    this.#dialog.close();
  }

  #watch(text: string, earlier?: string): void {
    this.#context.game.watch(text, earlier);
    this.#dialog.close();
  }

  #leaveForVideo(run: Run): void {
    this.#forVideo = run;
    this.#dialog.close();
  }

  /** Lists the saves afresh, and puts the focus on one of them. */
  async #render(status = "", focused?: string): Promise<void> {
    const [dialog, saves] = [this.#dialog, this.#saves];
    const { records, slots } = await saves.list();
    await this.#showRisk();
    const hadFocus = dialog.querySelector("ul:focus-within") !== null;
    const lists = { recent: [] as HTMLElement[], named: [] as HTMLElement[], foreign: [] as HTMLElement[] };
    let focus = hadFocus ? find(dialog, "[data-action=close]") : undefined;
    this.#thumbnails.clear();
    this.#named = new Map();
    for (const [key, slot] of slots) {
      const isOwn = key.startsWith(saves.prefix);
      const row = this.#row(key, slot, captionOf(this.#context, records, key, slot, isOwn), isOwn);
      lists[!isOwn ? "foreign" : isRecent(key) ? "recent" : "named"].push(row);
      if (isOwn && isNamed(key) && !isNewer(slot)) this.#named.set(slot.name, key);
      if (key === focused) focus = find(row, "button");
    }
    for (const [list, rows] of Object.entries(lists)) {
      find(dialog, `.${list}`).hidden = rows.length === 0;
      find(dialog, `.${list} ul`).replaceChildren(...rows);
    }
    find(dialog, ".empty").hidden = slots.length > 0 || !records.isWhole;
    find(dialog, ".warning").hidden = saves.store.lasting;
    if (!records.isWhole && saves.store.lasting)
      write(find(dialog, ".problem"), "The browser could not read your saves. Close this, and try again.");
    write(find(dialog, "[role=status]"), status);
    focus?.focus();
  }

  #row(key: string, slot: Slot, caption: Caption, isOwn: boolean): HTMLElement {
    const row = this.#copy("slot");
    const { name } = caption;
    fillRow(row, caption, slot, wordsOf(this.#dialog)?.lang);
    this.#thumbnails.add(row, slot);
    const isEditable = isOwn && isNamed(key) && !isNewer(slot);
    const canOverwrite = isEditable && !find(this.#dialog, ".new").hidden;
    this.#wire(row, {
      load: isOwn ? () => this.#load(key, slot) : undefined,
      more: (button) => {
        const more = find(row, ".more");
        button.setAttribute("aria-expanded", String(!more.toggleAttribute("hidden")));
        more.scrollIntoView({ block: "nearest" });
      },
      watch: isOwn ? () => this.#watch(textOf(slot), earlierOf(slot)) : undefined,
      video: isOwn ? () => this.#leaveForVideo({ text: textOf(slot), earlier: earlierOf(slot) }) : undefined,
      export: () => download(`${name}.save`, textOf(slot)),
      name: isOwn && isRecent(key) && !isNewer(slot) ? () => this.#keepForGood(slot, name) : undefined,
      rename: isEditable ? () => this.#rename(key, slot) : undefined,
      overwrite: canOverwrite ? () => this.#overwrite(key, name) : undefined,
      delete: () => this.#delete(key, name),
    });
    return row;
  }

  #copy(template: string): HTMLElement {
    const { content } = find(this.#dialog, `template.${template}`) as HTMLTemplateElement;
    return document.importNode(content, true).firstElementChild as HTMLElement;
  }
}
