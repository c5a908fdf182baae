// Finding translations, and reading a site's table.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { shippedTables } from "../../scripts/words.mjs";
import { Phrasebook, readTable } from "./modules.mjs";

const [english, german] = shippedTables();
const known = readTable(JSON.stringify(english)).table;
const book = new Phrasebook(Object.entries(german.page));

test("a message is translated through its sentences and the reasons within them", () => {
  for (const [text, translation] of [
    [
      "Could not open a.save. This save or replay is damaged: line 3: it has no map line.",
      "Nicht zu öffnen: a.save. Dieser Spielstand oder dieses Replay ist beschädigt: Zeile 3: es gibt keine map-Zeile.",
    ],
    [
      "maps/map1 cannot be used: it is cut short in its grid.",
      "maps/map1 ist nicht verwendbar: die Datei bricht ab im Abschnitt „Raster“.",
    ],
    [
      "Could not download objs/a. example.org could not be reached (check the connection).",
      "Download fehlgeschlagen: objs/a. example.org war nicht erreichbar (prüfe die Verbindung).",
    ],
    [
      "Level 3, two players at 1:05, 1995 rules, easy, endless lives",
      "Level 3, zwei Spieler bei 1:05, Regeln von 1995, leicht, endlose Leben",
    ],
    [
      "Not verified: an assist is on, at tick 4 of map1_2 (tick 90 of the run).",
      "Nicht bestätigt: eine Hilfe ist eingeschaltet, bei Tick 4 von map1_2 (Tick 90 des Laufs).",
    ],
    ["Sound on.\nNo such sentence. Try again.", "Ton an.\nNo such sentence. Versuche es erneut."],
    ["", ""],
  ])
    assert.equal(book.say(text), translation);
});

test("a player's own text comes through as it is", () => {
  for (const name of ["Close", "Dr. No", "{name} $& <b>", "3 files"])
    assert.equal(book.say(`Saved “${name}”.`), `„${name}“ gespeichert.`);
});

test("each of the page's keys finds its own translation, and not that of a key like it", () => {
  const fill = (text) => text.replace(/\{#\w+\}/g, "7").replace(/\{@?(\w+)\}/g, "<$1>");
  const wrong = Object.entries(german.page).filter(([key, text]) => book.say(fill(key)) !== fill(text));
  assert.deepEqual(wrong, []);
});

test("reasons are followed only so deep", () => {
  const said = book.say(`${"a level cannot be loaded: ".repeat(20_000)}it is damaged`);
  assert.ok(said.startsWith("ein Level lässt") && said.endsWith("loaded: it is damaged"));
});

test("a table of version 1 is read", () => {
  const text = readFileSync(new URL("../fixtures/version-1.words.json", import.meta.url), "utf8");
  const { table, faults } = readTable(text, known);
  assert.deepEqual([table.lang, table.page.get("Play"), table.game.size, faults], ["es", "Jugar", 2, []]);
});

test("what is no table is refused, with the reason", () => {
  for (const [json, reason] of [
    [[], /"version": 1/],
    [{ version: 2, lang: "es" }, /version 2/],
    [{ version: 1 }, /"lang"/],
    [{ version: 1, lang: "es", note: "Espa\ufffda" }, /UTF-8/],
    [{ version: 1, lang: '"><b>' }, /"lang"/],
    [{ version: 1, lang: "es", note: 1 }, /"note"/],
    [{ version: 1, lang: "es", page: ["Play"] }, /"page"/],
  ])
    assert.throws(() => readTable(JSON.stringify(json)), reason);
});

test("a faulty entry is left out and named, and the rest serve", () => {
  const page = {
    Play: "Jugar",
    Paly: "Jugar",
    Close: 3,
    Copy: " ",
    Load: "a".repeat(501),
    More: "a\nb",
    "Saved “{name}”.": "{nombre}",
    "Deleted “{name}”.": "{name}{name}",
  };
  const { table, faults } = readTable(JSON.stringify({ version: 1, lang: "es", page, Game: {} }), known);
  assert.deepEqual([...table.page], [["Play", "Jugar"]]);
  assert.deepEqual(
    faults.map((fault) => JSON.parse(/".*?"/.exec(fault)[0])),
    ["Game", ...Object.keys(page).slice(1)],
  );
});
