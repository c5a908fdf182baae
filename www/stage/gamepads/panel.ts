// The panel that shows and changes what each gamepad's controls do.

import type { Context } from "../../shared/context";
import { add, find, styleSheet } from "../../shared/dom";
import type { Gamepads, PadSheet } from "../../shared/engine";
import { addDialog, openDialog } from "../../shared/open-dialog";
import { say, write } from "../../shared/words";
import type { Pad } from "./pad";
import styles from "./panel.css";
import markup from "./panel.html";
import { controlLabel, describe, rowLabel } from "./words";

const sheet = styleSheet(styles);

/** A player who has only the gamepad gives up by waiting. */
const PATIENCE_MS = 8000;
const DEAD_ZONE_STEP = 5;

/** Leaves the options alone if they are the same, because a change closes an open list. */
function offer(list: HTMLSelectElement, options: [label: string, value: number][], chosen: number): void {
  if (options.join() !== [...list.options].map(({ textContent, value }) => [textContent, value]).join())
    list.replaceChildren(...options.map(([label, value]) => new Option(label, String(value))));
  list.value = String(chosen);
}

export class PadsPanel {
  readonly #context: Context;
  readonly #engine: Gamepads;
  readonly #plugged: ReadonlyMap<number, Pad>;
  readonly #dialog: HTMLDialogElement;
  #port: number;
  /** What the page has now, so that it is touched only for a change. */
  #shown = "";
  #sheet: PadSheet | undefined;
  #message = "";
  #timer: number | undefined;

  constructor(context: Context, engine: Gamepads, plugged: ReadonlyMap<number, Pad>, first: Pad | undefined) {
    [this.#context, this.#engine, this.#plugged, this.#port] = [context, engine, plugged, first?.port ?? 0];
    const dialog = (this.#dialog = addDialog(context.root, sheet, "pads", markup));

    const [pads, deadZone] = [this.#list("pad"), this.#list("dead-zone")];
    pads.onchange = () => this.#change(() => (this.#port = Number(pads.value)));
    deadZone.onchange = () =>
      this.#change(() => engine.setDeadZone(context.game, this.#port, Number(deadZone.value)));
    find(dialog, ".move").onclick = () => {
      const place = this.#sheet?.place === 0 ? 1 : 0;
      this.#change(() => engine.moveTo(this.#port, place), `This is now gamepad ${place + 1}.`);
    };
    find(dialog, ".reset").onclick = () =>
      this.#change(() => engine.reset(context.game, this.#port), "Its controls are as they were at first.");
    find(dialog, ".close").onclick = () => dialog.close();
    dialog.oncancel = (event) => {
      if (!this.#sheet?.awaited) return;
      event.preventDefault();
      this.#giveUp();
    };
  }

  /** Resolves when it has closed. */
  async show(): Promise<void> {
    this.#change(() => undefined);
    openDialog(this.#dialog);
    await new Promise((resolve) => (this.#dialog.onclose = resolve));
    clearTimeout(this.#timer);
    this.#dialog.remove();
    if (this.#context.signal.aborted) return;
    this.#engine.listen(this.#port, "");
    this.#context.root.focus({ preventScroll: true });
  }

  /** Call it whenever the gamepads have been read, or one has come or gone. */
  update(): void {
    const { game } = this.#context;
    if (!this.#plugged.has(this.#port)) [this.#port, this.#message] = [[...this.#plugged.keys()][0] ?? 0, ""];
    const names = [...this.#plugged.values()].map(({ name, port }): [string, number] => [
      `${(this.#engine.sheet(game, port)?.place ?? 0) + 1}: ${name}`,
      port,
    ]);
    const sheet = (this.#sheet = this.#engine.sheet(game, this.#port));
    const shown = JSON.stringify([names, this.#port, sheet, this.#message]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    // The frame is what passes a change on to be stored.
    this.#context.wake();

    const dialog = this.#dialog;
    const [awaited, isStandard] = [sheet?.awaited, this.#plugged.get(this.#port)?.isStandard ?? false];
    const outcome = sheet?.outcome ? describe(sheet.outcome, isStandard) : this.#message;
    const status = awaited
      ? `Press or push the control for ${rowLabel(awaited)}, and let go. To cancel, wait.`
      : outcome;
    write(find(dialog, "[role=status]"), status);
    find(dialog, ".none").hidden = sheet !== undefined;
    find(dialog, ".sheet").hidden = find(dialog, ".reset").hidden = !sheet;
    if (!awaited) clearTimeout(this.#timer);
    // The focus must not be left on something that has gone.
    if (!sheet) {
      find(dialog, ".close").focus();
      return;
    }
    offer(this.#list("pad"), names.sort(), this.#port);
    this.#fill(sheet, isStandard);
  }

  #fill({ place, dead_zone, dead_zones: [least, most], awaited, rows }: PadSheet, isStandard: boolean): void {
    const percents = new Set([dead_zone]);
    for (let percent = least; percent <= most; percent += DEAD_ZONE_STEP) percents.add(percent);
    const choices = [...percents].sort((a, b) => a - b);
    offer(
      this.#list("dead-zone"),
      choices.map((percent) => [`${percent}%`, percent]),
      dead_zone,
    );
    write(find(this.#dialog, ".move"), `Make it gamepad ${place === 0 ? 2 : 1}`);
    for (const { name, controls } of rows) {
      const button = this.#dialog.querySelector(`li [name="${name}"]`) ?? this.#addRow(name);
      const labels = controls.map((control) => say(button, controlLabel(control, isStandard)));
      button.classList.toggle("awaited", name === awaited);
      find(button, ".controls").textContent =
        name === awaited ? say(button, "Waiting…") : labels.join(", ") || say(button, "None");
    }
  }

  #addRow(name: string): HTMLElement {
    const button = add(add(find(this.#dialog, "ul"), "li", ""), "button", "");
    Object.assign(button, { type: "button", name });
    write(add(button, "span", "name"), rowLabel(name));
    add(button, "span", "controls");
    button.onclick = () => {
      this.#change(() => this.#engine.listen(this.#port, name));
      this.#timer = setTimeout(() => this.#giveUp(), PATIENCE_MS);
    };
    return button;
  }

  #giveUp(): void {
    if (!this.#context.signal.aborted) this.#change(() => undefined, "Nothing was changed.");
  }

  /** Any change ends a wait for a control. */
  #change(change: () => unknown, message = ""): void {
    clearTimeout(this.#timer);
    this.#engine.listen(this.#port, "");
    change();
    this.#message = message;
    this.update();
  }

  #list(name: string): HTMLSelectElement {
    return find(this.#dialog, `select[name=${name}]`) as HTMLSelectElement;
  }
}
