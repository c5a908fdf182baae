// The shipped tables have every English text of the sources, and no other.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { shippedTables } from "../../scripts/words.mjs";
import { readTable, SECTIONS, SENTENCE_BREAK } from "./modules.mjs";
import { isProse, readSources, shapeOf } from "./sources.mjs";

const [english, ...translations] = shippedTables();
const sources = { page: readSources("page"), game: readSources("game") };

/** Texts in the sources that look like words for players, and are not or stay as they are. */
const NOT_WORDS = readFileSync(new URL("not-words.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => line && !line.startsWith("# "));

test("every English text of the sources is in the tables", () => {
  const known = (section) => new Set([...Object.keys(english[section]), ...NOT_WORDS].map(shapeOf));
  const [page, game] = [known("page"), known("game")];
  // The engine's errors go to the page, which also finds the game's own words.
  const isKnown = (text) =>
    page.has(shapeOf(text)) || game.has(shapeOf(text)) || game.has(text.toUpperCase());
  const isForPage = ([, path]) => !path.startsWith("src/game/");
  const texts = [...sources.game.texts, ...[...sources.page.texts].filter(isForPage)];
  const lacking = texts.filter(([text]) => isProse(text) && !isKnown(text));
  assert.ok(texts.length > 1000);
  assert.deepEqual(
    lacking.map(([text, path]) => `${path}: ${text}`),
    [],
    "Add these to each table in www/words, or to tests/words/not-words.txt.",
  );
});

test("every key of the tables is a text of the sources", () => {
  const shapes = (section) => new Set([...sources[section].texts.keys()].map(shapeOf));
  const [page, game] = [shapes("page"), shapes("game")];
  // The menus make capitals of the names of options' values, actions and keys, and cut those of keys short.
  const squashed = (text) => text.replace(/[\s_-]/g, "").toUpperCase();
  const code = { page: sources.page.code, game: squashed(sources.game.code) };
  const isName = (key) => key === key.toUpperCase() && code.game.includes(squashed(key));
  const isSkill = (key) => /^\{@place\}, \w+$/.test(key) && code.game.includes(squashed(shapeOf(key)));
  const isSize = (key) => /^\{#/.test(key) && code.page.includes(key.replace(/.*\}/, ""));
  const stale = [
    ...Object.keys(english.page).filter((key) => !page.has(shapeOf(key)) && !isSkill(key) && !isSize(key)),
    ...Object.keys(english.game).filter((key) => !game.has(shapeOf(key)) && !isName(key)),
  ];
  assert.deepEqual(stale, []);
});

test("the game's keys name their placeholders as the engine does, and the page's are single sentences", () => {
  const filled = Object.keys(english.game).filter((key) => key.includes("{"));
  assert.deepEqual(
    filled.filter((key) => !sources.game.texts.has(key)),
    [],
  );
  assert.deepEqual(
    Object.keys(english.page).filter((key) => SENTENCE_BREAK.test(key)),
    [],
  );
});

for (const table of translations) {
  test(`${table.lang} has the same keys and placeholders, and says that a machine translated it`, () => {
    assert.deepEqual(readTable(JSON.stringify(table)).faults, []);
    for (const section of SECTIONS)
      assert.deepEqual(Object.keys(table[section]).sort(), Object.keys(english[section]).sort());
    assert.match(table.note, /Maschinell|automatique/);
  });
}
