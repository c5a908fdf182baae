// The dialog's fields: what they start as, and the plan that they make.

import type { Context } from "../shared/context";
import { find } from "../shared/dom";
import { say } from "../shared/words";
import { canPaintRebirth } from "./painters";
import type { Format, Look, Picture, Plan } from "./plan";
import { readTime, writeTime } from "./times";

/** What a look starts with: the original's pixels tripled, or else a wide screen. */
const USUAL_SIZES: Record<Look, string> = { original: "960x720", sharp: "1280x720", rebirth: "1280x720" };
const OTHER_SIZE = "other";

function lookOnScreen({ game }: Context): Look {
  if (game.isRebirth()) return "rebirth";
  return game.viewAddress() === 0 ? "original" : "sharp";
}

export class Form {
  readonly #context: Context;
  readonly #fields: HTMLElement;
  readonly #length: number;

  /** `length` is the replay's, in ticks. `now` is the tick at which it is being watched, if it is. */
  constructor(context: Context, fields: HTMLElement, length: number, now: number | undefined) {
    [this.#context, this.#fields, this.#length] = [context, fields, length];
    const [look, size] = [this.#field("look"), this.#field("size")];
    (find(look, "[value=rebirth]") as HTMLOptionElement).disabled = !canPaintRebirth();
    look.value = lookOnScreen(context);
    const suggestSize = () => (size.value = USUAL_SIZES[look.value as Look]);
    suggestSize();
    look.oninput = suggestSize;
    size.oninput = () => {
      look.oninput = null;
      for (const part of fields.querySelectorAll<HTMLElement>(".other"))
        part.hidden = size.value !== OTHER_SIZE;
    };

    this.#field("from").value = writeTime(0);
    this.#field("to").value = writeTime(length);
    for (const button of fields.querySelectorAll("button")) {
      const field = this.#field(button.value);
      button.hidden = now === undefined;
      button.title = say(button, `The replay is at ${writeTime(now ?? 0)}`);
      button.onclick = () => {
        field.value = writeTime(now ?? 0);
        field.dispatchEvent(new Event("input", { bubbles: true }));
      };
    }
  }

  /** It throws, with what to change, if the fields make no plan. */
  read(): Plan {
    return {
      ...this.#picture(),
      ...this.#part(),
      look: this.#field("look").value as Look,
      format: this.#field("format").value as Format,
      showsHud: this.#field("hud").checked,
    };
  }

  /** Lets only these formats be chosen. */
  offer(formats: Format[]): void {
    const list = this.#field("format");
    for (const option of list.querySelectorAll("option")) {
      option.dataset.name ??= option.text;
      option.disabled = !formats.includes(option.value as Format);
      option.text = option.disabled
        ? say(list, `${option.dataset.name} (this browser cannot make it)`)
        : option.dataset.name;
    }
    if (formats[0] && !formats.includes(list.value as Format)) list.value = formats[0];
  }

  #picture(): Picture {
    const listed = this.#field("size").value;
    const text = listed === OTHER_SIZE ? this.#field("other").value.replace(/\s/g, "") : listed;
    const [width = 0, height = 0] = this.#context.options.engine.parseSize(text);
    return {
      width: width + (width % 2),
      height: height + (height % 2),
      fps: Number(this.#field("fps").value),
    };
  }

  #part(): { from: number; to: number } {
    const time = (name: string, ifEmpty: number) => {
      const text = this.#field(name).value;
      const ticks = text.trim() ? readTime(text) : ifEmpty;
      if (ticks === undefined)
        throw new Error("A time is minutes and seconds, such as 1:30, or seconds, such as 90.");
      return ticks;
    };
    const [from, to] = [time("from", 0), Math.min(time("to", Infinity), this.#length)];
    if (from >= this.#length)
      throw new Error(`The replay ends at ${writeTime(this.#length)}. Start before that.`);
    if (from >= to) throw new Error("The video must end later than it starts.");
    return { from, to };
  }

  #field(name: string): HTMLInputElement {
    return find(this.#fields, `[name=${name}]`) as HTMLInputElement;
  }
}
