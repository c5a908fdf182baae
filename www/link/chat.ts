// The chat, which sits in the panel between games and over the picture during them.

import { treeOf } from "../shared/dom";
import { say } from "../shared/words";
import { onEnter } from "./controls";

const LINES_KEPT = 30;

export class Chat {
  readonly element = document.createElement("div");
  readonly input = document.createElement("input");
  readonly #root: Element;
  readonly #log = document.createElement("div");
  /** The last key that went down in the field. Any other that repeats there was meant for the game. */
  #pressed: string | undefined;

  /** `send` returns false if the line must wait. `done` is called when the player has finished typing. */
  constructor(root: Element, send: (text: string) => boolean, done: () => void) {
    const { element, input } = this;
    this.#root = root;
    element.className = "link-chat";
    element.append(this.#log, input);
    this.#log.setAttribute("role", "log");
    this.#log.setAttribute("aria-label", say(root, "Chat"));
    input.setAttribute("aria-label", say(root, "Message to your friend"));
    Object.assign(input, {
      placeholder: say(root, "Say something…"),
      autocomplete: "off",
      enterKeyHint: "send",
    });
    input.onkeydown = (event) => {
      if (!event.repeat) this.#pressed = event.code;
      else if (event.code !== this.#pressed) event.preventDefault();
    };
    // On its way down, Escape would go on to open the menu, and a browser would not give the mouse back.
    input.onkeyup = ({ code }) => {
      if (code === "Escape" && code === this.#pressed) done();
    };
    input.onblur = () => (this.#pressed = undefined);
    onEnter(input, () => {
      if (!send(input.value)) {
        this.add("Not so fast", say(root, "wait a second, and send it again."), "note");
        return;
      }
      input.value = "";
      done();
    });
  }

  get hasFocus(): boolean {
    return treeOf(this.input).activeElement === this.input;
  }

  /** `speaker` is translated, and `text` is not. */
  add(speaker: string, text: string, kind: "ours" | "theirs" | "note"): void {
    const log = this.#log;
    const line = log.appendChild(document.createElement("p"));
    line.className = kind;
    line.appendChild(document.createElement("b")).textContent = `${say(this.#root, speaker)}: `;
    line.appendChild(document.createElement("bdi")).textContent = text;
    if (log.children.length > LINES_KEPT) log.firstChild?.remove();
    log.scrollTop = log.scrollHeight;
  }

  moveTo(parent: Element): void {
    if (this.element.parentNode === parent) return;
    parent.append(this.element);
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  clear(): void {
    this.#log.replaceChildren();
    this.input.value = "";
  }
}
