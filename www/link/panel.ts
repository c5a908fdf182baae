// The dialog in which a link is made, and the host chooses the game.

import type { Context } from "../shared/context";
import { adopt, find, styleSheet } from "../shared/dom";
import { newDialog, openDialog } from "../shared/open-dialog";
import { translate, write } from "../shared/words";
import type { Chat } from "./chat";
import { CodeField } from "./code-field";
import { keepEventsFromGame, onEnter } from "./controls";
import { GameList } from "./game-list";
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
  /** The player has chosen not to hang up. */
  resumed(): void;
}

/** The footer's button, and the question that it asks with its two answers. */
const LEAVING = {
  linked: {
    label: "Hang up",
    question: "Hang up? To play together again you will need a new invitation.",
    yes: "Yes, hang up",
    no: "Stay linked",
  },
  linking: {
    label: "Cancel",
    question: "Give up on this link? Any code that you have sent will stop working.",
    yes: "Yes, give up",
    no: "Keep waiting",
  },
};

export class Panel {
  readonly #context: Context;
  readonly #chat: Chat;
  readonly #listener: PanelListener;
  readonly #dialog = newDialog("link-panel", markup);
  readonly #games: GameList;
  readonly #codes: Partial<Record<View, CodeField>>;
  #view: View = "choose";
  #isAsking = false;
  /** False once the panel itself has closed the dialog, as opposed to the browser. */
  #shouldBeOpen = false;

  constructor(context: Context, chat: Chat, listener: PanelListener) {
    this.#context = context;
    this.#chat = chat;
    this.#listener = listener;
    const dialog = this.#dialog;
    adopt(context.root, sheet);
    context.root.after(dialog);
    translate(dialog);
    context.signal.addEventListener("abort", () => dialog.remove());
    keepEventsFromGame(dialog);
    this.#games = new GameList(context, this.#find(".start"));

    this.#find(".invite").onclick = () => listener.invite();
    this.#onSubmit(".join", (text) => listener.join(text));
    this.#onSubmit(".connect", (text) => listener.connect(text));
    this.#onSubmit(".start", () => listener.start(this.#games.plan));
    const report = (text: string) => (this.status = text);
    this.#codes = {
      invitation: new CodeField(this.#find("[data-view=invitation] .code"), "url", report),
      reply: new CodeField(this.#find("[data-view=reply] .code"), "text", report),
    };
    this.#find(".leave").onclick = () => (this.#view === "choose" ? this.close() : this.#ask(true));
    this.#find(".no").onclick = () => this.#ask(false);
    this.#find(".yes").onclick = () => {
      listener.hangUp();
      this.close();
    };
    dialog.addEventListener("keydown", (event) => this.#handleKey(event));
    // A phone's Back button. A browser does not let a page refuse it twice running.
    dialog.oncancel = (event) => {
      event.preventDefault();
      this.#escape();
    };
    dialog.onclose = () => {
      if (this.#shouldBeOpen && !dialog.open && dialog.isConnected) this.open();
    };
  }

  get isAsking(): boolean {
    return this.#isAsking;
  }

  /** Opens it as it was. A line of chat that is being typed goes on in it. */
  open({ unasked = false } = {}): void {
    const [wasOpen, keepsChatting] = [this.#dialog.open, this.#isLinked && this.#chat.hasFocus];
    this.#shouldBeOpen = true;
    openDialog(this.#dialog, { unasked: unasked && !wasOpen && !keepsChatting });
    if (this.#view === "host" && !wasOpen) void this.#games.refresh();
    if (this.#isLinked) this.#chat.moveTo(this.#find(".talk"));
    if (keepsChatting) this.#chat.input.focus();
    else this.#focusDefault();
  }

  close(): void {
    this.#shouldBeOpen = false;
    this.problem = "";
    this.#showQuestion(false);
    this.#dialog.close();
    this.#context.root.focus({ preventScroll: true });
  }

  /** Changes the view, and shows `code` in it if it has a place for one. */
  setView(view: View, { status = "", code = "", problem = "" } = {}): void {
    this.#view = view;
    for (const section of this.#dialog.querySelectorAll("section")) {
      section.hidden = !section.dataset.view?.split(" ").includes(view);
    }
    for (const input of this.#dialog.querySelectorAll<HTMLInputElement>(".field input")) input.value = "";
    this.code = code;
    this.#dialog.classList.toggle("waiting", view === "busy" || view === "reply");
    const { label, question, yes, no } = this.#isLinked ? LEAVING.linked : LEAVING.linking;
    write(this.#find(".leave"), view === "choose" ? "Close" : label);
    write(this.#find("#link-question"), question);
    write(this.#find(".yes"), yes);
    write(this.#find(".no"), no);
    this.#showQuestion(false);
    this.status = status;
    this.problem = problem;
    if (!this.#dialog.open) return;
    if (view === "host") void this.#games.refresh();
    this.open();
  }

  /** Changes the code that the view shows, and leaves the focus and any typing alone. */
  set code(text: string) {
    this.#codes[this.#view]?.show(text);
  }

  /** The signalling server that will bring the reply, if there is one. */
  set server(name: string | undefined) {
    this.#dialog.classList.toggle("has-server", name !== undefined);
    if (name)
      write(this.#find(".server"), `They only have to open it. Your pages find each other through ${name}.`);
  }

  set status(text: string) {
    write(this.#find("[role=status]"), text);
  }

  set problem(text: string) {
    write(this.#find(".problem"), text);
  }

  get #isLinked(): boolean {
    return this.#view === "host" || this.#view === "guest";
  }

  /** A view that the player did not ask for may find them firing or typing, so no control in it has the focus. */
  #focusDefault(): void {
    const isBadNews = this.#find(".problem").textContent !== "";
    const first = this.#dialog.querySelector<HTMLElement>("section:not([hidden]) [data-focus]");
    if (this.#isAsking) this.#find(".no").focus();
    else (first && !isBadNews ? first : this.#find(".body")).focus();
  }

  #handleKey(event: KeyboardEvent): void {
    if (event.key === "Escape" && !event.isComposing) {
      event.preventDefault();
      if (!event.repeat) this.#escape();
      return;
    }
    // A list would take the letters as a search, and choose another game.
    const isLetter = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (this.#isLinked && isLetter && !(event.target instanceof HTMLInputElement)) {
      if (event.repeat) event.preventDefault();
      else this.#chat.input.focus();
    }
  }

  /** Escape is also the game's menu key, so it throws nothing away. */
  #escape(): void {
    if (this.#isAsking) this.#ask(false);
    else if (this.#isLinked) this.#ask(true);
    else this.close();
  }

  #ask(isAsking: boolean): void {
    this.#showQuestion(isAsking);
    openDialog(this.#dialog);
    this.#focusDefault();
    if (!isAsking) this.#listener.resumed();
  }

  #showQuestion(isAsking: boolean): void {
    this.#isAsking = isAsking;
    this.#find(".question").hidden = !isAsking;
    this.#find(".usual").hidden = isAsking;
  }

  /** Has a group's button, or Enter in its field, pass on the field's text if that is valid. */
  #onSubmit(group: string, act: (text: string) => void): void {
    const field = this.#find(`${group} input`) as HTMLInputElement;
    const submit = (): void => {
      if (field.reportValidity()) act(field.value);
    };
    this.#find(`${group} button`).onclick = submit;
    onEnter(field, submit);
  }

  #find(selector: string): HTMLElement {
    return find(this.#dialog, selector);
  }
}
