// One save in the dialog's lists: its picture, where it stands, and what it needs.

import type { Context } from "../../shared/context";
import { find, sentence } from "../../shared/dom";
import { isRecent, type OwnFiles } from "./index";
import type { Records } from "../../shared/records";
import { say, wordsOf } from "../../shared/words";
import { type Slot, textOf } from "./records";

/** Without a language, a date is as the browser would write it. */
const dateFormat = (lang?: string) =>
  new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });
const dateFormats = new Map<string | undefined, Intl.DateTimeFormat>();

export interface Caption {
  name: string;
  /** Where it stands, if the name does not say; or what it needs, or why it cannot be used. */
  detail: string;
}

/** `isOwn` is whether it was made with the game data in use. */
export function captionOf(
  context: Context,
  records: Records,
  key: string,
  slot: Slot,
  isOwn: boolean,
): Caption {
  const { game, root } = context;
  const given = typeof slot.name === "string" ? slot.name : say(root, "Save");
  try {
    const [english, data] = isOwn ? [game.describe(textOf(slot))] : game.describeForeign(textOf(slot));
    const place = say(root, english);
    const name = isRecent(key) ? place : given;
    const details = [
      name.startsWith(place) ? "" : place,
      data === undefined ? "" : say(root, needs(records, key, data, context)),
    ];
    return { name, detail: details.filter(Boolean).join(". ") };
  } catch (error) {
    return { name: given, detail: say(root, sentence(error)) };
  }
}

function needs(records: Records, key: string, data: string, { options, root }: Context): string {
  const { ownFiles: inUse = [], files: hosted } = options;
  const quoted = (names: string[]) =>
    new Intl.ListFormat(wordsOf(root)?.lang ?? "en").format(names.map((name) => `“${name}”`));
  const [digest = ""] = key.split("/");
  const files = records.record<OwnFiles>(`${digest}/files`)?.names;
  if (!Array.isArray(files)) return `Needs ${data} with the files that were in use then (${digest}).`;
  if (hosted && files.join() === inUse.join()) return "Needs an earlier version of this site's game.";
  if (files.length === 0) return `Needs ${data} with none of your own files in use.`;
  const others = inUse.filter((name) => !files.includes(name));
  if (others.length === 0) return `Needs ${data} with ${quoted(files)} in use.`;
  return `Needs ${data} with ${quoted(files)} in use, and not ${quoted(others)}.`;
}

export function fillRow(row: HTMLElement, { name, detail }: Caption, { time }: Slot, lang?: string): void {
  const dates = dateFormats.get(lang) ?? dateFormat(lang);
  dateFormats.set(lang, dates);
  find(row, ".name").textContent = name;
  find(row, ".place").textContent = detail;
  if (!Number.isNaN(new Date(time).getTime())) find(row, ".time").textContent = dates.format(new Date(time));
  for (const button of row.querySelectorAll("button")) {
    button.setAttribute("aria-label", `${button.textContent}: ${name}`);
  }
}

/** Paints each picture when it comes into view, which is what keeps a long list quick to open. */
export class Thumbnails {
  readonly #waiting = new WeakMap<Element, Uint8Array>();
  readonly #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) this.#paint(target);
  });

  add(row: HTMLElement, { thumbnail }: Slot): void {
    const canvas = find(row, "canvas") as HTMLCanvasElement;
    if (thumbnail?.length !== 4 * canvas.width * canvas.height) return;
    this.#waiting.set(canvas, thumbnail);
    this.#observer.observe(canvas);
  }

  clear(): void {
    this.#observer.disconnect();
  }

  #paint(target: Element): void {
    const canvas = target as HTMLCanvasElement;
    const pixels = new Uint8ClampedArray(this.#waiting.get(canvas) ?? []);
    canvas.getContext("2d")?.putImageData(new ImageData(pixels, canvas.width), 0, 0);
    this.#observer.unobserve(canvas);
  }
}
