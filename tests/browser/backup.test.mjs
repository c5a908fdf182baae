import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { audit } from "./harness/axe.mjs";
import { browserTest, mirrorData, root, state, waitForState } from "./harness/index.mjs";
import { alertText, button } from "./harness/player.mjs";
import { records, saveText, toMainMenu } from "./play.support.mjs";
import { carryOn, closeSaves, importFile, names, openSaves, playAndSave, saveAs } from "./saves.support.mjs";

const HEADER = "gloom-backup 1\n";
const FIXTURE = readFileSync(join(root, "tests/fixtures/version-1.backup"));
const DAY = 24 * 60 * 60 * 1000;

const packed = (text) => Buffer.concat([Buffer.from(HEADER), gzipSync(text)]);
const backupOf = (all) =>
  packed(
    Object.entries(all)
      .map((entry) => JSON.stringify(entry))
      .join("\n"),
  );
const slot = (name, text, time = Date.now()) => ({ version: 1, name, text, time });
const best = (figures) => ({ version: 1, text: `gloom-best 1\n${figures}\n` });

async function restore(page, contents, report) {
  await importFile(page, "Gloom.backup", contents);
  await page.getByRole("dialog").getByText(report).waitFor();
}

/** The saves dialog of the main menu, with these records stored before. */
async function openWith({ page, open }, stored = {}) {
  await page.goto("/blank.html");
  await records(page, { options: { version: 1, text: "gloom-settings 1" }, ...stored });
  await open({ sound: "off" });
  await toMainMenu(page);
  await openSaves(page);
}

browserTest("a backup takes everything to another browser", async ({ page, open, newContext }) => {
  await page.goto("/blank.html");
  await records(page, {
    options: { version: 1, text: "gloom-settings 1\nview wide\nkey fire KeyJ" },
    "0badcafe/reached": { version: 1, levels: 5 },
    "0badcafe/best/level": best("61 7 3 1 48"),
  });
  await open({ level: "map1_1", sound: "off" });
  const save = await playAndSave(page);
  await openSaves(page);
  await saveAs(page, "Höhle <b>");
  await page.getByText("Saved “Höhle <b>”.").waitFor();
  await audit(page);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Back up").click()]);
  assert.match(download.suggestedFilename(), /^Gloom \d{4}-\d\d-\d\d\.backup$/);
  const file = readFileSync(await download.path());
  const stored = await records(page);
  const lines = String(gunzipSync(file.subarray(HEADER.length)))
    .trim()
    .split("\n");
  assert.deepEqual(
    lines.map((line) => JSON.parse(line)[0]),
    Object.keys(stored),
  );

  const other = await (await newContext()).newPage();
  await openWith({ page: other, open: (parameters) => open(parameters, other) });
  await restore(other, file, "Restored 2 saved games, 1 best, the levels reached and your options.");
  assert.deepEqual(await names(other), ["Höhle <b>"]);
  const asJson = (all) => JSON.parse(JSON.stringify({ ...all, options: undefined }));
  assert.deepEqual(asJson(await records(other)), asJson(stored));
  await restore(other, file, "The backup has nothing new.");
  await closeSaves(other);
  assert.equal((await carryOn(other)).view, "wide");
  assert.equal(await saveText(other), save);
  assert.match((await records(other)).options.text, /^key fire KeyJ$/m);
});

browserTest("a backup of version 1 is restored", { needs: ["data"] }, async (fixtures) => {
  const { page, context } = fixtures;
  await mirrorData(context);
  await openWith({ page, open: () => page.goto("/?sound=off") });
  await restore(page, FIXTURE, "Restored 2 saved games, 1 best, the levels reached and your options.");
  assert.deepEqual(await names(page), ["The first hall"]);
  assert.equal((await records(page))["c7f34047/slot/1-2"].thumbnail, 160 * 120 * 4);
  await closeSaves(page);
  const { tick, view } = await carryOn(page);
  assert.deepEqual([tick, view], [21, "wide"]);
});

browserTest(
  "restoring loses nothing that is there, and asks before it changes an option",
  async (fixtures) => {
    const { page } = fixtures;
    const own = {
      "aa/slot/1": slot("Mine", "ours"),
      "aa/automatic": slot("Automatic save", "our game"),
      "aa/reached": { version: 1, levels: 7 },
      "aa/best/later": { version: 2, text: "from the future" },
    };
    const options = (lines) => ({ version: 1, text: `gloom-settings 1\n${lines}` });
    await openWith(fixtures, { ...own, "aa/best/level": best("50 1 9 2 10"), options: options("view wide") });
    const file = backupOf({
      "aa/slot/1": slot("Mine", "theirs"),
      "aa/automatic": { ...slot("Automatic save", "their game"), origin: "aa/automatic" },
      "aa/reached": { version: 1, levels: 3 },
      "aa/best/level": best("60 8 2 0 5"),
      "aa/best/later": best("1 1 1 1 1"),
      "aa/slot/damaged": { version: 1, text: 5 },
      "aa/slot/newer": { version: 2, text: "new" },
      options: options("view amiga\nmusic-volume 3"),
    });
    await restore(page, file, /^Restored 2 saved games, 1 best and your options\. Left out.*2 records\.$/);
    await button(page, "Keep mine").click();
    const stored = await records(page);
    for (const [key, record] of Object.entries(own)) assert.deepEqual(stored[key], record);
    assert.equal(stored["aa/best/level"].text, best("50 8 9 0 10").text);
    const find = (text) => Object.values(stored).find((record) => record.text === text);
    assert.equal(find("theirs").name, "Mine (2)");
    assert.equal(find("their game").origin, undefined);
    for (const line of ["music-volume 3", "view wide"])
      assert.ok(stored.options.text.split("\n").includes(line));

    await restore(page, file, "The backup has nothing new.");
    await button(page, "Use the backup's").click();
    await page.getByText("The options are now the backup's.").waitFor();
    assert.equal((await state(page)).view, "amiga");
    assert.match((await records(page)).options.text, /^view amiga$/m);
    assert.deepEqual(Object.keys(await records(page)), Object.keys(stored));
  },
);

browserTest("an old game that a backup would push out becomes a named save", async (fixtures) => {
  const { page } = fixtures;
  await openWith(fixtures, { "aa/automatic/old/1": slot("Automatic save", "old", Date.now() - 100 * DAY) });
  const games = Array.from({ length: 20 }, (_, n) => [`aa/automatic/${n}/1`, slot("Automatic save", `${n}`)]);
  await restore(page, backupOf(Object.fromEntries(games)), "Restored 20 saved games.");
  const named = Object.entries(await records(page)).filter(([key]) => key.includes("/slot/"));
  assert.deepEqual(
    named.map(([, { text }]) => text),
    ["old"],
  );
});

browserTest("a bad backup is refused with the reason, and changes nothing", async (fixtures) => {
  const { page } = fixtures;
  await openWith(fixtures);
  const before = await records(page);
  const line = `${JSON.stringify(["aa/slot/1", slot("A", "a")])}\n`;
  const cases = [
    ["", /not a backup/],
    [FIXTURE.subarray(0, -9), /damaged or cut short/],
    [packed(`${line}["aa/slot/2",null]`), /damaged or cut short/],
    ["gloom-backup 2\n", /newer version/],
    [packed(line.repeat(10_001)), /limit of 10000 records/],
    [packed(Buffer.alloc(129 << 20, " ")), /limit of 128 MiB/],
  ];
  for (const [number, [contents, reason]] of cases.entries()) {
    await importFile(page, `${number}.backup`, contents);
    await page.getByText(`Could not restore ${number}.backup.`).waitFor();
    assert.match(await alertText(page), reason);
  }
  assert.deepEqual(await records(page), before);
});

browserTest("a backup that is dropped on a game leaves that game as it is", async ({ page, open }) => {
  await open({ level: "map1_1", sound: "off" });
  const save = await playAndSave(page);
  const file = backupOf({ options: { version: 1, text: "gloom-settings 1\nview amiga" } });
  await page.locator(".stage").evaluate(
    (stage, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "renamed.bin"));
      stage.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [...file],
  );
  await page.getByText("Restored your options. The options take effect on your next visit.").waitFor();
  assert.equal(await saveText(page), save);
  await page.reload();
  assert.equal((await waitForState(page)).view, "amiga");
});
