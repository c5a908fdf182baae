// Makes a dialog, and opens it so that input which was meant for the screen before cannot act on it.

import { adopt, find } from "./dom";
import { click, lastPress, notePress, REPEAT_MS, watchPresses } from "./presses";
import { translate } from "./words";

/** What was being pressed as a dialog appeared, for as long as that goes on. */
class CarriedInput {
  readonly stop = new AbortController();
  readonly #isUnasked: boolean;
  readonly #control = lastPress.control;
  #time = lastPress.time;
  /** The keys whose present press began in the dialog. */
  readonly #ownKeys = new Set<string>();
  #isClickCarried = false;

  constructor(dialog: HTMLDialogElement, isUnasked: boolean) {
    this.#isUnasked = isUnasked;
    const { signal } = this.stop;
    watchPresses(signal);
    const block = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      isCarried: (event: HTMLElementEventMap[Type]) => boolean,
    ) => {
      const listener = (event: HTMLElementEventMap[Type]) => {
        if (!isCarried(event)) return;
        event.preventDefault();
        event.stopImmediatePropagation();
      };
      dialog.addEventListener(type, listener, { signal, capture: true });
    };
    block("keydown", (event) => this.#isKeyCarried(event));
    // Space presses a button as it goes up.
    block("keyup", ({ code }) => !this.#ownKeys.delete(code) && code === "Space");
    block("mousedown", ({ timeStamp }) => {
      this.#isClickCarried = this.continues("pointer", timeStamp) || click.isStray;
      return this.#isClickCarried;
    });
    // A click that a key or a script makes has no count.
    block("click", ({ detail }) => detail > 0 && this.#isClickCarried);
    dialog.addEventListener("input", () => (this.#time = -Infinity), { signal });
    // The event comes late, when the dialog may be open again.
    dialog.addEventListener("close", () => dialog.open || this.stop.abort(), { signal });
  }

  /** Whether a press goes on with the run that began before the dialog. Any other press ends that run. */
  continues(control: string, time: number): boolean {
    const repeatsOpeningKey = control === this.#control && control !== "pointer" && control !== "pad";
    const continues = (this.#isUnasked || repeatsOpeningKey) && time - this.#time < REPEAT_MS;
    this.#time = continues ? time : -Infinity;
    return continues;
  }

  #isKeyCarried({ code, repeat, timeStamp, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const isBrowsers = ctrlKey || metaKey || /^F\d+$/.test(code);
    if (isBrowsers) return false;
    if (repeat) return !this.#ownKeys.has(code);
    if (this.continues(code, timeStamp)) return true;
    this.#ownKeys.add(code);
    return false;
  }
}

const carried = new WeakMap<HTMLDialogElement, CarriedInput>();

/** A dialog that is not yet in the page. The first heading in its markup, which has an id, names it. */
export function newDialog(className: string, markup: string): HTMLDialogElement {
  const dialog = Object.assign(document.createElement("dialog"), { className, innerHTML: markup });
  dialog.setAttribute("aria-labelledby", find(dialog, "h2").id);
  return dialog;
}

/** Puts a new dialog at the end of `parent`, with its styles. */
export function addDialog(parent: Element, sheet: CSSStyleSheet, className: string, markup: string) {
  adopt(parent, sheet);
  const dialog = parent.appendChild(newDialog(className, markup));
  translate(dialog);
  return dialog;
}

/**
 * Use this in place of `showModal()`, and again whenever an open dialog changes to another view.
 *
 * A key that is still held, more presses of the key that opened it, and the rest of a double click are ignored.
 * If it comes `unasked`, while the player may be firing or typing, so is all input until they have stopped pressing.
 */
export function openDialog(dialog: HTMLDialogElement, { unasked = false } = {}): void {
  carried.get(dialog)?.stop.abort();
  carried.set(dialog, new CarriedInput(dialog, unasked));
  if (!dialog.open) dialog.showModal();
}

/** Whether a press on a gamepad, which sends no events, may act on a dialog. */
export function takesPadPress(dialog: HTMLDialogElement): boolean {
  const time = performance.now();
  notePress("pad", time);
  return !carried.get(dialog)?.continues("pad", time);
}
