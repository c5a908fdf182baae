// The panel in which a player saves, loads, exports, imports and watches.

import type { Context } from "../context";
import { add, adopt, find, sentence, styleSheet } from "../dom";
import styles from "./dialog.css";
import markup from "./dialog.html";
import { download, isSave, readRecording } from "./files";
import { type Saves, type Slot, textOf } from "./index";
import { VERSION } from "./store";

const sheet = styleSheet(styles);
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** What each button does, by its `data-action`. */
type Actions = Record<string, (button: HTMLElement) => unknown>;

function onEnter(input: HTMLElement, button: HTMLElement): void {
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) button.click();
  };
}

/** A name that no slot has: "Level 3", or else "Level 3 (2)". */
async function freeName(saves: Saves, name: string): Promise<string> {
  const taken = (await saves.list()).map(([, slot]) => slot.name);
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name} (${number})`;
  return free;
}

/** Plays a save or a replay that was dropped on the game. */
export async function playFile(context: Context, saves: Saves, file: File): Promise<void> {
  const text = await readRecording(context, file);
  if (isSave(file)) saves.load(text);
  else context.player.watch(text);
  if (isSave(file)) context.player.pause();
  context.root.focus({ preventScroll: true });
}

export class SavesDialog {
  readonly #context: Context;
  readonly #saves: Saves;
  readonly #dialog: HTMLDialogElement;
  readonly #name: HTMLInputElement;
  /** Actions take turns. */
  #work = Promise.resolve();

  constructor(context: Context, saves: Saves) {
    [this.#context, this.#saves] = [context, saves];
    adopt(context.root, sheet);
    const dialog = (this.#dialog = add(context.root, "dialog", "saves"));
    dialog.setAttribute("aria-labelledby", "saves-title");
    dialog.innerHTML = markup;
    this.#name = find(dialog, "[name=name]") as HTMLInputElement;
    onEnter(this.#name, find(dialog, "[data-action=save]"));

    const picker = find(dialog, "[name=file]") as HTMLInputElement;
    picker.onchange = () => {
      this.#import(picker.files?.[0]);
      picker.value = "";
    };
    dialog.ondragover = dialog.ondrop = (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop") this.#import(event.dataTransfer?.files[0]);
    };

    const { player } = context;
    const run = player.replay();
    this.#wire(dialog, {
      save: () => this.#save(),
      import: () => picker.click(),
      close: () => dialog.close(),
      watchRun: run === undefined ? undefined : () => this.#watch(run),
      exportRun: run === undefined ? undefined : () => download(`Gloom ${player.describe(run)}.replay`, run),
    });
  }

  /** Resolves when it closes. */
  async show(): Promise<void> {
    const { player, root } = this.#context;
    const save = player.save();
    find(this.#dialog, ".new").hidden = save === undefined;
    if (save !== undefined) this.#name.value = await freeName(this.#saves, player.describe(save));
    await this.#render();
    this.#dialog.showModal();
    // Not the name, which would bring up a phone's keyboard.
    [...this.#dialog.querySelectorAll("button")].find((button) => button.offsetParent)?.focus();
    await new Promise((resolve) => (this.#dialog.onclose = resolve));
    this.#dialog.remove();
    root.focus({ preventScroll: true });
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
        problem.textContent = sentence(error);
        problem.scrollIntoView({ block: "nearest" });
      }
      this.#context.wake();
    });
  }

  /** Resolves to `undefined` if the player cancels. With a `text`, it asks for a new one. */
  async #ask(question: string, verb: string, text?: string): Promise<string | undefined> {
    const dialog = this.#dialog.appendChild(this.#copy("question")) as HTMLDialogElement;
    const [input, yes, no] = [
      find(dialog, "input") as HTMLInputElement,
      find(dialog, ".primary"),
      find(dialog, ".no"),
    ];
    find(dialog, "p").textContent = question;
    Object.assign(input, { hidden: text === undefined, value: text ?? "" });
    Object.assign(yes, { textContent: verb, onclick: () => dialog.close("yes") });
    no.onclick = () => dialog.close();
    onEnter(input, yes);
    dialog.showModal();
    input.select();
    await new Promise((resolve) => (dialog.onclose = resolve));
    dialog.remove();
    return dialog.returnValue === "yes" ? input.value.trim() : undefined;
  }

  async #save(): Promise<void> {
    const name = this.#name.value.trim() || (await freeName(this.#saves, "Save"));
    const key = await this.#saves.find(name);
    await (key ? this.#overwrite(key, name) : this.#keep(this.#saves.newKey(), name));
  }

  async #overwrite(key: string, name: string): Promise<void> {
    const answer = await this.#ask(`Overwrite “${name}” with the game in progress?`, "Overwrite");
    if (answer !== undefined) await this.#keep(key, name);
  }

  async #keep(key: string, name: string): Promise<void> {
    const slot = this.#saves.capture(name);
    if (!slot) throw new Error("There is no game in progress to save.");
    await this.#saves.store.set(key, slot);
    // Otherwise a browser that is short of space may clear the saves. An insecure page cannot ask.
    if ("storage" in navigator) navigator.storage.persist().catch(() => undefined);
    await this.#render(`Saved “${name}”.`);
  }

  async #rename(key: string, slot: Slot): Promise<void> {
    const name = await this.#ask(`A new name for “${slot.name}”`, "Rename", slot.name);
    if (!name || name === slot.name) return;
    if (await this.#saves.find(name)) throw new Error(`There is already a save named “${name}”.`);
    await this.#saves.store.update<Slot>(key, (old) => old && { ...old, name });
    await this.#render(`Renamed to “${name}”.`, key);
  }

  async #delete(key: string, { name }: Slot): Promise<void> {
    if ((await this.#ask(`Delete “${name}” for good?`, "Delete")) === undefined) return;
    await this.#saves.store.set(key);
    await this.#render(`Deleted “${name}”.`);
  }

  /** A save gets a slot of its own, and a replay is watched. */
  #import(file?: File): void {
    if (!file) return;
    this.#attempt(async () => {
      const text = await readRecording(this.#context, file);
      if (isSave(file)) await this.#adopt(file.name.replace(/\.save.*/i, ""), text);
      else this.#watch(text);
    });
  }

  async #adopt(stem: string, text: string): Promise<void> {
    const [key, name] = [this.#saves.newKey(), await freeName(this.#saves, stem || "Save")];
    const slot: Slot = { version: VERSION, name, text, time: Date.now() };
    await this.#saves.store.set(key, slot);
    await this.#render(`Imported “${name}”.`, key);
  }

  #load(slot: Slot): void {
    this.#saves.load(textOf(slot));
    this.#context.player.pause();
    this.#dialog.close();
  }

  #watch(text: string): void {
    this.#context.player.watch(text);
    this.#dialog.close();
  }

  /** Lists the slots afresh, and puts the focus on one of them. */
  async #render(status = "", focused?: string): Promise<void> {
    const dialog = this.#dialog;
    const slots = await this.#saves.list();
    const rows = slots.map(([key, slot]) => this.#row(key, slot));
    const hadFocus = find(dialog, "ul").matches(":focus-within");
    find(dialog, "ul").replaceChildren(...rows);
    find(dialog, ".empty").hidden = rows.length > 0;
    find(dialog, ".warning").hidden = this.#saves.store.lasting;
    find(dialog, "[role=status]").textContent = status;
    const row = rows[slots.findIndex(([key]) => key === focused)];
    if (row) find(row, "button").focus();
    else if (hadFocus) find(dialog, "[data-action=close]").focus();
  }

  #row(key: string, slot: Slot): HTMLElement {
    const row = this.#copy("slot");
    const { name, time, thumbnail } = slot;
    find(row, ".name").textContent = name;
    if (Number.isFinite(time)) find(row, ".time").textContent = dates.format(time);
    try {
      const place = this.#context.player.describe(textOf(slot));
      if (!name.startsWith(place)) find(row, ".place").textContent = place;
    } catch (error) {
      find(row, ".place").textContent = sentence(error);
    }
    const canvas = find(row, "canvas") as HTMLCanvasElement;
    if (thumbnail?.length === 4 * canvas.width * canvas.height) {
      canvas
        .getContext("2d")
        ?.putImageData(new ImageData(new Uint8ClampedArray(thumbnail), canvas.width), 0, 0);
    }

    const isOwn = key !== this.#saves.automatic && slot.version <= VERSION;
    this.#wire(row, {
      load: () => this.#load(slot),
      more: (button) => {
        const more = find(row, ".more");
        button.setAttribute("aria-expanded", String(!more.toggleAttribute("hidden")));
        more.scrollIntoView({ block: "nearest" });
      },
      watch: () => this.#watch(textOf(slot)),
      export: () => download(`${name}.save`, textOf(slot)),
      rename: isOwn ? () => this.#rename(key, slot) : undefined,
      overwrite: isOwn && !find(this.#dialog, ".new").hidden ? () => this.#overwrite(key, name) : undefined,
      delete:
        key === this.#saves.automatic && slot.version <= VERSION ? undefined : () => this.#delete(key, slot),
    });
    for (const button of row.querySelectorAll("button")) {
      button.setAttribute("aria-label", `${button.textContent}: ${name}`);
    }
    return row;
  }

  #copy(template: string): HTMLElement {
    const { content } = find(this.#dialog, `template.${template}`) as HTMLTemplateElement;
    return document.importNode(content, true).firstElementChild as HTMLElement;
  }
}
