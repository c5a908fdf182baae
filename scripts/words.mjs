// The tables of words that the site ships.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./esbuild.mjs";

const TRANSLATED = ["de", "fr"];

const unchanged = (section) => Object.fromEntries(Object.keys(section).map((english) => [english, english]));

/** English comes first. It has no file, since each translation has all of it as its keys. */
export function shippedTables() {
  const tables = TRANSLATED.map((lang) =>
    JSON.parse(readFileSync(join(root, `www/words/${lang}.json`), "utf8")),
  );
  const [{ version, page, game }] = tables;
  return [{ version, lang: "en", page: unchanged(page), game: unchanged(game) }, ...tables];
}
