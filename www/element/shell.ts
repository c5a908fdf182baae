// The element's shadow DOM: the game, with the cover and notes over it.

import { button, Cover, type Screen } from "./cover";
import type { Settings } from "./settings";
import styles from "./player.css";

/** How long notes stay over the game. */
const NOTES_MS = 20_000;

const layer = (className: string) => Object.assign(document.createElement("div"), { className });

export class Shell {
  readonly frame = layer("player");
  readonly cover = new Cover();
  readonly #notes = layer("player-notes");
  readonly #label = Object.assign(layer("player-label"), { textContent: "Built-in game, not Gloom" });
  readonly #root: ShadowRoot;
  readonly #adopted = new Set<string>();
  #notesTimer?: number;
  #game = layer("player-game");

  constructor(host: HTMLElement) {
    this.#root = host.attachShadow({ mode: "open" });
    this.adopt(styles);
    this.#notes.setAttribute("role", "status");
    this.#notes.part = "notes";
    this.frame.lang = "en";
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
    this.cover.show(screen, settings);
  }

  showGame(notes: string[], builtIn: boolean, refocus: () => void): void {
    this.cover.element.remove();
    if (builtIn) this.#notes.before(this.#label);
    if (notes.length === 0) return;
    const dismiss = () => {
      if (this.#notes.matches(":focus-within")) refocus();
      this.#notes.replaceChildren();
    };
    this.#notesTimer = setTimeout(dismiss, NOTES_MS);
    this.#notes.replaceChildren(notes.join("\n"), button({ label: "Dismiss", run: dismiss }));
  }
}
