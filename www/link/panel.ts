// The dialog in which a link is made, and the host chooses the game.

import type { Context } from "../stage/context";
import { adopt, find, styleSheet } from "../stage/dom";
import type { Chat } from "./chat";
import styles from "./link.css";
import markup from "./panel.html";

const sheet = styleSheet(styles);

export type View = "choose" | "busy" | "invitation" | "reply" | "host" | "guest";

export interface PanelListener {
  invite(): void;
  join(invitation: string): void;
  connect(reply: string): void;
  start(plan: string): void;
  hangUp(): void;
}

/** The game behind must not take typing or clicking as its own. */
export function keepEventsFromGame(element: HTMLElement): void {
  for (const type of ["keydown", "pointerdown", "pointermove", "mousedown", "click", "contextmenu"]) {
    element.addEventListener(type, (event) => event.stopPropagation());
  }
}

export class Panel {
  readonly #context: Context;
  readonly #chat: Chat;
  readonly #dialog = document.createElement("dialog");
  #view: View = "choose";

  constructor(context: Context, chat: Chat, listener: PanelListener) {
    this.#context = context;
    this.#chat = chat;
    const dialog = this.#dialog;
    adopt(context.root, sheet);
    dialog.className = "link-panel";
    dialog.setAttribute("aria-labelledby", "link-title");
    dialog.innerHTML = markup;
    context.root.after(dialog);
    context.signal.addEventListener("abort", () => dialog.remove());
    keepEventsFromGame(dialog);

    this.#find(".invite").onclick = () => listener.invite();
    this.#onSubmit(".join", () => listener.join(this.#input("#link-received").value));
    this.#onSubmit(".connect", () => listener.connect(this.#input("#link-answer").value));
    this.#onSubmit(".start", () => listener.start(this.#chosenOffer()?.plan ?? ""));
    this.#find("select").onchange = () => this.#showLives();
    for (const button of dialog.querySelectorAll<HTMLElement>(".copy")) {
      const field = button.previousElementSibling as HTMLInputElement;
      field.onfocus = () => field.select();
      button.onclick = () => void this.#copy(field);
    }
    const leave = (): void => {
      listener.hangUp();
      this.close();
    };
    this.#find(".leave").onclick = leave;
    // Escape is also the game's menu key, so it does not throw away a code that has been sent.
    dialog.oncancel = () => (this.#isLinked ? leave() : this.close());
  }

  /** Opens it as it was. */
  open(): void {
    if (!this.#dialog.open) this.#dialog.showModal();
    const first = this.#dialog.querySelector<HTMLElement>("section:not([hidden]) [data-focus]");
    (first ?? (this.#isLinked ? this.#chat.input : this.#find(".leave"))).focus();
  }

  close(): void {
    this.#dialog.close();
    this.#context.root.focus({ preventScroll: true });
  }

  /** Changes the view, and shows `code` in it if it has a place for one. */
  setView(view: View, status = "", code = ""): void {
    this.#view = view;
    for (const section of this.#dialog.querySelectorAll("section")) {
      section.hidden = !section.dataset.view?.split(" ").includes(view);
    }
    for (const input of this.#dialog.querySelectorAll<HTMLInputElement>(".field input")) {
      input.value = input.id === `link-${view}` ? code : "";
    }
    this.#dialog.classList.toggle("waiting", view === "busy" || view === "reply");
    this.#find(".leave").textContent = this.#isLinked ? "Hang up" : view === "choose" ? "Close" : "Cancel";
    if (this.#isLinked) this.#chat.moveTo(this.#find(".talk"));
    if (view === "host") this.#listOffers();
    this.status = status;
    this.problem = "";
    if (this.#dialog.open) this.open();
  }

  set status(text: string) {
    this.#find("[role=status]").textContent = text;
  }

  set problem(text: string) {
    this.#find(".problem").textContent = text;
  }

  addToProblem(text: string): void {
    this.#find(".problem").append(" ", text);
  }

  get #isLinked(): boolean {
    return this.#view === "host" || this.#view === "guest";
  }

  #offers() {
    const { player, options } = this.#context;
    return player.linkOffers(
      options.level,
      options.mode === "combat",
      this.#input("[name=lives]").valueAsNumber,
    );
  }

  #chosenOffer() {
    const select = this.#find("select") as HTMLSelectElement;
    return this.#offers()[select.selectedIndex];
  }

  #listOffers(): void {
    const label = (mode: string) => (mode === "combat" ? "Combat" : "Co-op");
    const options = this.#offers().map(({ mode, name }) => new Option(`${label(mode)}: ${name}`));
    const select = this.#find("select") as HTMLSelectElement;
    const last = options.find(({ text }) => text === select.value);
    if (last && !options[0]?.text.includes("This game")) last.selected = true;
    select.replaceChildren(...options);
    this.#showLives();
  }

  #showLives(): void {
    const { mode, name = "" } = this.#chosenOffer() ?? {};
    const isFixed = mode !== "combat" || name.startsWith("This game");
    this.#find(".lives").hidden = this.#input("[name=lives]").disabled = isFixed;
  }

  async #copy(field: HTMLInputElement): Promise<void> {
    try {
      await navigator.clipboard.writeText(field.value);
      this.status = "Copied. Waiting for your friend…";
    } catch {
      field.focus();
      this.status = "This page may not use the clipboard. Copy the selected text yourself.";
    }
  }

  #onSubmit(selector: string, act: () => void): void {
    this.#find(selector).onsubmit = (event) => {
      event.preventDefault();
      act();
    };
  }

  #find(selector: string): HTMLElement {
    return find(this.#dialog, selector);
  }

  #input(selector: string): HTMLInputElement {
    return this.#find(selector) as HTMLInputElement;
  }
}
