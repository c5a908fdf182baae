// Finds the translation of a finished English text, sentence by sentence.

/** The groups stay in what `split` gives, so the sentences are at its even places. */
export const SENTENCE_BREAK = /(\n|(?<=[.!?…])\s+)/;
export const PLACEHOLDER = /(\{[#@]?\w+\})/;

/** A name with a full stop in it makes one sentence look like several. */
const MOST_PIECES = 4;
/** How far reasons may lie within reasons. */
const DEEPEST = 8;
/** What `{#name}` stands for: a count, a size or a time. */
const NUMBER = /^\d[\d.:]*$/;

interface Pattern {
  /** Fixed text and placeholders by turns, with fixed text at both ends. */
  parts: string[];
  translation: string;
}

const fixedLength = ({ parts }: Pattern) =>
  parts.reduce((sum, part, at) => sum + (at % 2 ? 0 : part.length), 0);
const withFirst = (text: string, change: (letter: string) => string) => text.replace(/^\p{L}/u, change);

/** What each placeholder stands for, if the text fits. It never goes back, so no text can make it slow. */
function match(parts: string[], text: string): Map<string, string> | undefined {
  const [first = "", last = ""] = [parts[0], parts.at(-1)];
  if (!text.startsWith(first) || !text.endsWith(last)) return undefined;
  const values = new Map<string, string>();
  for (let [at, start] = [1, first.length]; at < parts.length; at += 2) {
    const [name = "", next = ""] = parts.slice(at);
    const end = at + 2 === parts.length ? text.length - last.length : text.indexOf(next, start + 1);
    const value = text.slice(start, end);
    if (end <= start || (name.startsWith("{#") && !NUMBER.test(value))) return undefined;
    values.set(name, value);
    start = end + next.length;
  }
  return values;
}

export class Phrasebook {
  readonly #whole = new Map<string, string>();
  /** Those that start with fixed text come first, as a placeholder there could swallow them; then those that say the most. */
  readonly #patterns: Pattern[] = [];

  constructor(entries: Iterable<[english: string, translation: string]>) {
    for (const [english, translation] of entries) {
      const parts = english.split(PLACEHOLDER);
      if (parts.length > 1) this.#patterns.push({ parts, translation });
      else this.#whole.set(english, translation);
    }
    this.#patterns.sort(
      (a, b) => Number(!a.parts[0]) - Number(!b.parts[0]) || fixedLength(b) - fixedLength(a),
    );
  }

  /** A sentence that it lacks stays as it is. */
  say(text: string, depth = 0): string {
    if (depth > DEEPEST) return text;
    const pieces = text.split(SENTENCE_BREAK);
    let said = "";
    while (pieces.length > 0) {
      let [count, found] = [0, undefined as string | undefined];
      while (found === undefined && count < MOST_PIECES && 2 * count < pieces.length)
        found = this.#sentence(pieces.slice(0, 2 * ++count - 1).join(""), depth);
      const taken = pieces.splice(0, found === undefined ? 2 : 2 * count);
      said += (found ?? taken[0] ?? "") + (taken.length % 2 ? "" : (taken.at(-1) ?? ""));
    }
    return said;
  }

  /** The engine's reasons have no capital and no full stop, until the page makes sentences of them. */
  #sentence(text: string, depth: number): string | undefined {
    const stem = text.replace(/\.$/, "");
    const stop = text.slice(stem.length);
    const small = withFirst(stem, (letter) => letter.toLowerCase());
    const find = (lookUp: (form: string) => string | undefined) => {
      const same = lookUp(stem);
      if (same !== undefined) return same + stop;
      const lowered = stop && small !== stem ? lookUp(small) : undefined;
      return lowered && withFirst(lowered, (letter) => letter.toUpperCase()) + stop;
    };
    let found = this.#whole.get(text) ?? find((form) => this.#whole.get(form));
    for (const pattern of this.#patterns) {
      const fill = (form: string) => this.#fill(pattern, form, depth);
      found ||= pattern.parts.at(-1)?.endsWith(".") ? fill(text) : find(fill);
    }
    return found || undefined;
  }

  #fill({ parts, translation }: Pattern, text: string, depth: number): string | undefined {
    const values = match(parts, text);
    if (!values) return undefined;
    const valueOf = (name: string) => {
      const value = values.get(name) ?? "";
      return name.startsWith("{@") ? this.say(value, depth + 1) : value;
    };
    return translation
      .split(PLACEHOLDER)
      .map((part, at) => (at % 2 ? valueOf(part) : part))
      .join("");
  }
}
