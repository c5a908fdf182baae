// The element's shadow DOM: the game, with the cover and notes over it.

import { button, Cover, type Screen } from "./cover";
import type { Settings } from "./settings";
import styles from "./player.css";
import { say, type WordedTree, write } from "../shared/words";

/** How long notes stay over the game. */
const NOTES_MS = 20_000;

const DROP = "Drop a save, a replay or a map, or your Gloom disks, archive or folder";

const layer = (className: string) => Object.assign(document.createElement("div"), { className });

export class Shell {
  readonly frame = layer("player");
  readonly cover = new Cover();
  /** Resolves when the words that were last asked for are in use, or have been given up. */
  worded = Promise.resolve();
  readonly #notes = layer("player-notes");
  readonly #label = layer("player-label");
  readonly #root: ShadowRoot & WordedTree;
  readonly #adopted = new Set<string>();
  #notesTimer?: number;
  /** The `lang` and the `words` that were last asked for. */
  #wish = "[null,null]";
  #shown?: Parameters<Cover["show"]>;
  #game = layer("player-game");

  constructor(host: HTMLElement) {
    this.#root = host.attachShadow({ mode: "open" });
    this.adopt(styles);
    this.#notes.setAttribute("role", "status");
    this.#notes.part = "notes";
    this.frame.lang = "en";
    this.frame.dataset.dropWords = DROP;
    this.frame.append(this.#game, this.#notes, this.cover.element);
    this.#root.append(this.frame);
  }

  /** Adds a style sheet. Unlike a `<style>`, this needs no leave from a Content-Security-Policy. */
  adopt(css: string): void {
    if (this.#adopted.has(css)) return;
    this.#adopted.add(css);
    // A browser without these is too old to play, but must get as far as saying so.
    if (!("adoptedStyleSheets" in document)) {
      this.frame.append(Object.assign(this.frame.ownerDocument.createElement("style"), { textContent: css }));
      return;
    }
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    this.#root.adoptedStyleSheets = [...this.#root.adoptedStyleSheets, sheet];
  }

  /** An empty place for a game, which keeps nothing of the last one alive. */
  clearGame(): HTMLElement {
    const game = layer("player-game");
    this.#game.replaceWith(game);
    this.#notes.replaceChildren();
    clearTimeout(this.#notesTimer);
    this.#label.remove();
    return (this.#game = game);
  }

  showCover(screen: Screen, settings: Settings): void {
    if (!this.cover.element.parentNode) this.frame.append(this.cover.element);
    const wish = JSON.stringify([settings.lang, settings.words]);
    if (wish !== this.#wish) this.worded = this.#loadWords((this.#wish = wish), settings);
    this.cover.show(...(this.#shown = [screen, settings]));
  }

  /** It ends with a `words` event on the shadow root. */
  async #loadWords(wish: string, { lang, words: address }: Settings): Promise<void> {
    const { cover, frame } = this;
    cover.element.ariaBusy = "true";
    const words = await import("../words")
      .then(({ loadWords }) => loadWords(lang, address))
      .catch((error: unknown) => {
        console.warn("Gloom stays English.", error);
        return undefined;
      });
    if (wish !== this.#wish) return;
    this.#root.words = words;
    frame.lang = words?.lang ?? "en";
    frame.dataset.dropWords = say(frame, DROP);
    cover.element.ariaBusy = null;
    cover.reword();
    if (this.#shown) cover.show(...this.#shown);
    this.#root.dispatchEvent(new Event("words"));
  }

  showGame(notes: string[], builtIn: boolean, refocus: () => void): void {
    this.cover.element.remove();
    if (builtIn) this.#notes.before(this.#label);
    write(this.#label, "Built-in game, not Gloom");
    if (notes.length === 0) return;
    const dismiss = () => {
      if (this.#notes.matches(":focus-within")) refocus();
      this.#notes.replaceChildren();
    };
    this.#notesTimer = setTimeout(dismiss, NOTES_MS);
    this.#notes.replaceChildren(
      say(this.frame, notes.join("\n")),
      button(this.frame, { label: "Dismiss", run: dismiss }),
    );
  }
}
