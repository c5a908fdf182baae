// The chat, which sits in the panel between games and over the picture during them.

const LINES_KEPT = 30;

export class Chat {
  readonly element = document.createElement("form");
  readonly input = document.createElement("input");
  readonly #log = document.createElement("div");

  /** `say` returns false if the line must wait. `done` is called when the player has finished typing. */
  constructor(say: (text: string) => boolean, done: () => void) {
    const { element, input } = this;
    element.className = "link-chat";
    element.append(this.#log, input);
    this.#log.setAttribute("role", "log");
    this.#log.setAttribute("aria-label", "Chat");
    input.setAttribute("aria-label", "Message to your friend");
    Object.assign(input, { placeholder: "Say something…", autocomplete: "off", enterKeyHint: "send" });
    input.onkeydown = (event) => {
      if (event.key === "Escape") done();
    };
    element.onsubmit = (event) => {
      event.preventDefault();
      if (!say(input.value)) {
        this.add("Not so fast", "wait a second, and send it again.", "note");
        return;
      }
      input.value = "";
      done();
    };
  }

  add(speaker: string, text: string, kind: "ours" | "theirs" | "note"): void {
    const log = this.#log;
    const line = log.appendChild(document.createElement("p"));
    line.className = kind;
    line.appendChild(document.createElement("b")).textContent = `${speaker}: `;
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
