// What shows while no game is running: the poster, the progress bar, or what went wrong.

import { assetUrl } from "../shared/assets";
import type { Settings } from "./settings";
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
  main?: Action | false;
  /** One that the site has hidden is `false`. */
  others: (Action | false)[];
}

export function button({ label, run }: Action, isMain = false): HTMLButtonElement {
  const [className, part] = isMain ? ["cover-main", "button main-button"] : ["", "button"];
  return Object.assign(document.createElement("button"), {
    textContent: label,
    onclick: run,
    className,
    part,
  });
}

export class Cover {
  readonly element = Object.assign(document.createElement("div"), {
    className: "cover",
    part: "cover",
    innerHTML: markup,
  });
  readonly #progress = this.#find("progress", HTMLProgressElement);
  readonly #actions = this.#find(".cover-actions", HTMLElement);

  constructor() {
    // It holds the focus while it has no button that should.
    this.element.tabIndex = -1;
    this.#find(".cover-logo", HTMLImageElement).src = assetUrl("logo.svg");
  }

  show(
    { status = "", error = "", loading = false, main, others }: Screen,
    { builtIn, poster, title = "", credit = "" }: Settings,
  ): void {
    const hadFocus = this.element.matches(":focus-within");
    this.element.dataset.screen = error ? "error" : loading ? "loading" : "poster";
    this.#find(".cover-art", HTMLImageElement).src = poster ?? assetUrl("poster.svg");
    this.#find(".cover-logo", HTMLElement).hidden = builtIn || title !== "";
    this.#find(".cover-name", HTMLElement).hidden = !builtIn || title !== "";
    this.#find(".cover-title", HTMLElement).textContent = title;
    this.#find(".cover-credit", HTMLElement).textContent = credit;
    this.#find(".cover-status", HTMLElement).textContent = status;
    this.#find(".cover-error", HTMLElement).textContent = error;
    this.#progress.hidden = !loading;
    if (!loading) this.#progress.removeAttribute("value");
    this.#actions.replaceChildren(
      // If the main action is hidden, the next takes its place.
      ...[main, ...others]
        .filter((action) => !!action)
        .map((action, at) => button(action, at === 0 && main !== undefined)),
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
