// What lies over a linked game: why it is waiting, and the way into the chat.

import type { Context } from "../shared/context";
import { write } from "../shared/words";
import type { Chat } from "./chat";
import { keepEventsFromGame } from "./controls";

const CHAT_KEY = "KeyT";

export class Overlay {
  readonly #element = document.createElement("div");
  readonly #banner = document.createElement("p");
  /** In the top layer, so that it can be read over a dialog. */
  readonly #reminder = document.createElement("p");
  readonly #chat: Chat;

  constructor({ root, game, signal }: Context, chat: Chat) {
    const element = root.appendChild(this.#element);
    const button = document.createElement("button");
    this.#chat = chat;
    element.className = "link-overlay";
    element.hidden = true;
    element.append(this.#banner, button);
    keepEventsFromGame(element);
    this.#reminder.className = "link-reminder";
    this.#reminder.popover = "manual";
    root.append(this.#reminder);
    this.#banner.setAttribute("role", "status");
    write(button, "Chat");
    button.onclick = () => chat.input.focus();
    root.addEventListener(
      "keydown",
      (event) => {
        const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
        if (element.hidden || event.code !== CHAT_KEY || !isPlain || game.usesKey(CHAT_KEY)) return;
        event.preventDefault();
        chat.input.focus();
      },
      { signal },
    );
  }

  set shown(shown: boolean) {
    this.#element.hidden = !shown;
    if (shown) this.#chat.moveTo(this.#element);
  }

  set reminder(text: string) {
    write(this.#reminder, text);
    if ("togglePopover" in this.#reminder) this.#reminder.togglePopover(text !== "");
  }

  set banner(text: string) {
    write(this.#banner, text);
  }
}
