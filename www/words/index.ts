// Gets the words that `lang` and `words` ask for. It is downloaded only if one of them is set.

import { assetUrl } from "../shared/assets";
import { fetchFile } from "../shared/fetch";
import { readText } from "../shared/read-text";
import type { Words } from "../shared/words";
import { translateMarkup } from "./markup";
import { Phrasebook } from "./phrasebook";
import { languageOf, LARGEST_MEGABYTES, readTable, type Table } from "./table";

const SHIPPED = ["en", "de", "fr"] as const;
/** The game waits for its words, so a silent host gets less time than usual. */
const PATIENCE_SECONDS = 8;
const MOST_WARNINGS = 20;

/** Only a site's owner can mend these, and the game goes on without. */
const warn = (problem: string) => console.warn(`Gloom: ${problem}`);

async function download(address: string): Promise<string> {
  return readText(
    await fetchFile(address, { largestMegabytes: LARGEST_MEGABYTES, patienceSeconds: PATIENCE_SECONDS }),
  );
}

async function shippedTable(lang = "en"): Promise<Table> {
  const language = SHIPPED.find((shipped) => shipped === languageOf(lang)) ?? "en";
  return readTable(await download(assetUrl(`words-${language}.json`))).table;
}

/** The site's table, over the shipped one of its language or else over the English one. */
async function siteTable(address: string, lang?: string): Promise<Table> {
  if (!/^https?:/.test(address)) throw new Error("That is not an http or https address.");
  const text = await download(address);
  const own = readTable(text).table.lang;
  if (lang && languageOf(lang) !== languageOf(own))
    throw new Error(`Its "lang" is "${own}", and the game's is "${lang}".`);
  const base = await shippedTable(own);
  const { table, faults } = readTable(text, base);
  for (const fault of faults.slice(0, MOST_WARNINGS)) warn(`left out of ${address}: ${fault}.`);
  if (faults.length > MOST_WARNINGS)
    warn(`${faults.length - MOST_WARNINGS} more are left out of ${address}.`);
  return {
    lang: table.lang,
    note: table.note ?? base.note,
    page: new Map([...base.page, ...table.page]),
    game: new Map([...base.game, ...table.game]),
  };
}

function toWords({ lang, note = "", page, game }: Table): Words {
  // The page names keys as the menus do.
  const book = new Phrasebook([...[...game].filter(([english]) => !english.includes("{")), ...page]);
  const say = (english: string) => book.say(english);
  return { lang, note, game: [...game].flat(), say, translate: (parent) => translateMarkup(parent, say) };
}

/** Resolves to none for plain English. It rejects if a shipped table cannot be downloaded. */
export async function loadWords(lang?: string, address?: string): Promise<Words | undefined> {
  try {
    if (address) return toWords(await siteTable(address, lang));
  } catch (error) {
    warn(`the words at ${address} are not used. ${(error as Error).message}`);
  }
  const language = lang ? languageOf(lang) : "en";
  if (language === "en") return undefined;
  if (SHIPPED.some((shipped) => shipped === language)) return toWords(await shippedTable(lang));
  warn(
    `there are no words for lang="${lang}". Choose one of ${SHIPPED.join(", ")}, or give a table with "words".`,
  );
  return undefined;
}
