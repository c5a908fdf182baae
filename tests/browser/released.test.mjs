// What a player stored with an earlier release. Its page made tests/fixtures/released-0.1.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { drop } from "./files.support.mjs";
import { browserTest, DATA, GAMES, MIRRORS, root, state, waitForState } from "./harness/index.mjs";
import { choose, saveText } from "./play.support.mjs";
import { act, carryOn, names, openSaves, place } from "./saves.support.mjs";

const fixture = (name) => readFileSync(join(root, "tests/fixtures/released-0.1", name), "utf8");
const ends = JSON.parse(fixture("ends.json"));

/** The fixture holds no game data: each downloaded file is only named, by its key, which is its SHA-256. */
function gloomFiles() {
  const entries = readdirSync(DATA, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const files = entries.map((entry) => readFileSync(join(entry.parentPath, entry.name)));
  return new Map(files.map((bytes) => [createHash("sha256").update(bytes).digest("hex"), bytes]));
}

async function restore(page) {
  const files = gloomFiles();
  const databases = JSON.parse(fixture("databases.json"), (key, value) => {
    const bytes =
      value === "$gloom" ? files.get(key) : value?.$gzip && gunzipSync(Buffer.from(value.$gzip, "base64"));
    return bytes ? { $base64: bytes.toString("base64") } : value;
  });
  await page.goto("/blank.html");
  await page.evaluate(async (text) => {
    const databases = JSON.parse(text, (_, value) => {
      if (value?.$base64) return Uint8Array.from(atob(value.$base64), (letter) => letter.charCodeAt(0));
      if (value?.$blob) return new Blob([value.$blob], { type: value.type });
      return value?.$map ? new Map(value.$map) : value;
    });
    for (const [name, { version, store, keyPath, records }] of Object.entries(databases)) {
      const opening = indexedDB.open(name, version);
      opening.onupgradeneeded = () => {
        const created = opening.result.createObjectStore(store, { keyPath });
        for (const [key, value] of Object.entries(records)) created.put(value, keyPath ? undefined : key);
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    }
  }, JSON.stringify(databases));
}

async function opensWhole(page, game) {
  assert.deepEqual(place(await carryOn(page)), ends[game]);
  await openSaves(page);
  assert.deepEqual(await names(page), [`Named ${game}`]);
  const others = Object.keys(ends).filter((other) => other !== game);
  const foreign = await names(page, "foreign");
  assert.ok(others.every((other) => foreign.includes(`Named ${other}`)));
  await act(page, "Load", `Named ${game}`);
  await page.locator(".stage:focus").waitFor();
  assert.equal(await saveText(page), fixture(`${game}.save`));
}

browserTest(
  "the saves, download, own files and HD pack of release 0.1 open whole",
  { needs: ["data", "games"] },
  async ({ page, context }) => {
    await context.route(MIRRORS, (route) => route.abort());
    await restore(page);
    await page.goto("/");
    await opensWhole(page, "gloom");
    for (const item of ["OPTIONS", "SOUND"]) await choose(page, item);
    assert.ok((await state(page)).menu.includes("MUTE: ON"));

    await page.goto("/?data=builtin");
    await opensWhole(page, "builtin");
    for (const item of ["OPTIONS", "REBIRTH", "HD TEXTURE PACK"]) await choose(page, item);
    await page.getByText(/1 picture/).waitFor();
    await page.goto("/?data=builtin&level=porch.map");
    await waitForState(page, ({ level, tick }) => level === "porch.map" && tick > 0);

    for (const game of ["deluxe", "gloom3"]) {
      await page.goto("/");
      await waitForState(page);
      await drop(page, join(GAMES, game));
      await page.getByText(new RegExp(`Your files are in use: .*${game}`)).waitFor();
      await opensWhole(page, game);
    }
  },
);
