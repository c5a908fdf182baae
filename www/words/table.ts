// Reads and checks a table of words. This is a stored format, which docs/languages.md describes.

import { PLACEHOLDER } from "./phrasebook.ts";

const VERSION = 1;
export const LARGEST_MEGABYTES = 1;
const LONGEST_TEXT = 500;

/** The page's own words, and those that the engine draws. */
export const SECTIONS = ["page", "game"] as const;

type Section = Map<string, string>;

export interface Table extends Record<(typeof SECTIONS)[number], Section> {
  lang: string;
  note: string | undefined;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const placeholdersOf = (text: string) =>
  text
    .split(PLACEHOLDER)
    .filter((_, at) => at % 2)
    .sort()
    .join(" ");

/** `de` for `de-AT`, and also for `DE_at`. There is none if the text is no language's tag. */
export const languageOf = (tag: string) =>
  /^([a-z]{2,3})([-_][a-z\d]{1,8}){0,4}$/i.exec(tag)?.[1]?.toLowerCase();

function faultOf(english: string, translation: unknown): string | undefined {
  if (typeof translation !== "string" || !translation.trim()) return "its translation is no text";
  if (translation.length > LONGEST_TEXT) return `its translation has more than ${LONGEST_TEXT} characters`;
  if (translation.split("\n").length > english.split("\n").length) return "its translation has more lines";
  const placeholders = placeholdersOf(english);
  if (placeholdersOf(translation) === placeholders) return undefined;
  return `its translation must have ${placeholders || "no placeholder"}`;
}

/**
 * Throws if the text is no table. An entry that is faulty, or that the `known` table lacks, is left out and described
 * in `faults`, so that a table which was made for another release still serves.
 */
export function readTable(text: string, known?: Table): { table: Table; faults: string[] } {
  if (text.includes("\ufffd")) throw new Error("It has letters that are not UTF-8. Save it as UTF-8.");
  const json: unknown = JSON.parse(text);
  if (!isObject(json) || typeof json.version !== "number") throw new Error(`It lacks "version": ${VERSION}.`);
  const { version, lang, note } = json;
  if (version !== VERSION) throw new Error(`It is of version ${version}, and this game reads ${VERSION}.`);
  if (typeof lang !== "string" || !languageOf(lang)) throw new Error('It lacks a "lang", such as "es".');
  if (note !== undefined && (typeof note !== "string" || note.length > LONGEST_TEXT))
    throw new Error(`Its "note" must be a text of at most ${LONGEST_TEXT} characters.`);

  const table: Table = { lang: lang.replaceAll("_", "-"), note, page: new Map(), game: new Map() };
  const fields = ["version", "lang", "note", ...SECTIONS];
  const strays = Object.keys(json).filter((field) => !fields.includes(field));
  const faults = strays.map((field) => `${JSON.stringify(field)}: a table has only ${fields.join(", ")}`);
  for (const section of SECTIONS) {
    const entries = json[section] ?? {};
    if (!isObject(entries)) throw new Error(`Its "${section}" must be an object.`);
    for (const [english, translation] of Object.entries(entries)) {
      const isKnown = known?.[section].has(english) ?? true;
      const fault = isKnown ? faultOf(english, translation) : `the ${section} has no such text`;
      if (fault) faults.push(`${JSON.stringify(english)}: ${fault}`);
      else table[section].set(english, (translation as string).normalize());
    }
  }
  return { table, faults };
}
