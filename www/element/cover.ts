// What shows while no game is running: the poster, the progress bar, or what went wrong.

import { assetUrl } from "../shared/assets";
import markup from "./cover.html";

/** A button. */
export interface Action {
  label: string;
  run: () => void;
}

export interface Screen {
  status?: string;
  error?: string;
  loading?: boolean;
  /** The action to try first. On the poster, a click anywhere takes it. */
  main?: Action;
  others: Action[];
}

export function button({ label, run }: Action, className = ""): HTMLButtonElement {
  return Object.assign(document.createElement("button"), { textContent: label, onclick: run, className });
}

export class Cover {
  readonly element = Object.assign(document.createElement("div"), { className: "cover", innerHTML: markup });
  readonly #progress = this.#find("progress", HTMLProgressElement);
  readonly #actions = this.#find(".cover-actions", HTMLElement);

  constructor() {
    // It holds the focus while it has no button that should.
    this.element.tabIndex = -1;
    this.#find(".cover-art", HTMLImageElement).src = assetUrl("poster.svg");
    this.#find(".cover-logo", HTMLImageElement).src = assetUrl("logo.svg");
  }

  show({ status = "", error = "", loading = false, main, others }: Screen, builtIn: boolean): void {
    const hadFocus = this.element.matches(":focus-within");
    this.element.dataset.screen = error ? "error" : loading ? "loading" : "poster";
    this.#find(".cover-logo", HTMLElement).hidden = builtIn;
    this.#find(".cover-name", HTMLElement).hidden = !builtIn;
    this.#find(".cover-status", HTMLElement).textContent = status;
    this.#find(".cover-error", HTMLElement).textContent = error;
    this.#progress.hidden = !loading;
    if (!loading) this.#progress.removeAttribute("value");
    this.#actions.replaceChildren(
      ...(main ? [button(main, "cover-main")] : []),
      ...others.map((action) => button(action)),
    );
    if (hadFocus) this.focus();
  }

  showProgress(loaded: number, total: number): void {
    if (total > 0) this.#progress.value = loaded / total;
  }

  focus(): void {
    (this.#actions.querySelector<HTMLElement>(".cover-main") ?? this.element).focus({ preventScroll: true });
  }

  #find<Found>(selector: string, type: new () => Found): Found {
    const found = this.element.querySelector(selector);
    if (found instanceof type) return found;
    throw new TypeError(`cover.html lacks ${selector}`);
  }
}
