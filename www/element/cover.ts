// What shows while no game is running: the poster, the progress bar, or what went wrong.

import { assetUrl } from "../shared/assets";
import { say, translate, wordsOf, write } from "../shared/words";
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

/** `place` is any node of the tree that it is for. */
export function button(place: Node, { label, run }: Action, isMain = false): HTMLButtonElement {
  const [className, part] = isMain ? ["cover-main", "button main-button"] : ["", "button"];
  return Object.assign(document.createElement("button"), {
    textContent: say(place, label),
    onclick: run,
    className,
    part,
  });
}

export class Cover {
  readonly element = Object.assign(document.createElement("div"), {
    className: "cover",
    part: "cover",
  });

  constructor() {
    // It holds the focus while it has no button that should.
    this.element.tabIndex = -1;
    this.#fill();
  }

  /** Call it when the tree has other words, and then `show`. */
  reword(): void {
    if (this.element.matches(":focus-within")) this.element.focus({ preventScroll: true });
    this.#fill();
    translate(this.element);
    this.#find(".cover-note", HTMLElement).textContent = wordsOf(this.element)?.note ?? "";
  }

  #fill(): void {
    this.element.innerHTML = markup;
    this.#find(".cover-logo", HTMLImageElement).src = assetUrl("logo.svg");
  }

  get #progress() {
    return this.#find("progress", HTMLProgressElement);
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
    write(this.#find(".cover-status", HTMLElement), status);
    write(this.#find(".cover-error", HTMLElement), error);
    this.#progress.hidden = !loading;
    if (!loading) this.#progress.removeAttribute("value");
    this.#find(".cover-actions", HTMLElement).replaceChildren(
      // If the main action is hidden, the next takes its place.
      ...[main, ...others]
        .filter((action) => !!action)
        .map((action, at) => button(this.element, action, at === 0 && main !== undefined)),
    );
    if (hadFocus) this.focus();
  }

  showProgress(loaded: number, total: number): void {
    if (total > 0) this.#progress.value = loaded / total;
  }

  focus(): void {
    (this.element.querySelector<HTMLElement>(".cover:not([aria-busy]) .cover-main") ?? this.element).focus({
      preventScroll: true,
    });
  }

  #find<Found>(selector: string, type: new () => Found): Found {
    const found = this.element.querySelector(selector);
    if (found instanceof type) return found;
    throw new TypeError(`cover.html lacks ${selector}`);
  }
}
