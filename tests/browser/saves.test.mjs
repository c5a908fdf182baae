// Named saves, files, and storage that is shared, old or broken.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import axe from "axe-core";
import { browserTest, mirrorData, state, until, waitForState } from "./harness/index.mjs";
import { button } from "./harness/player.mjs";
import { choose, drop, onPage, records, saveText, startCampaign, toMainMenu } from "./play.support.mjs";
import {
  act,
  carryOn,
  closeSaves,
  expectGames,
  exported,
  importFile,
  names,
  openSaves,
  place,
  playAndSave,
  playOn,
  recentGames,
  saveAs,
} from "./saves.support.mjs";

/** Records as their first version has them, and what the keys of Gloom's start with. */
const fixture = JSON.parse(readFileSync(new URL("fixtures/records-1.json", import.meta.url), "utf8"));
const prefix = "c7f34047/";

browserTest("slots are saved, overwritten, renamed, loaded and deleted", async ({ page, open }) => {
  await open({ level: "map1_1" });
  await playOn(page);
  await openSaves(page);
  await saveAs(page, "<i>First</i>");
  await page.getByText("Saved “<i>First</i>”.").waitFor();
  const countColours = (canvas) =>
    new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 160, 120).data.buffer)).size;
  for (const list of ["recent", "named"]) {
    await until(
      () => page.locator(`.saves .${list} canvas`).evaluate(countColours),
      (colours) => colours > 100,
    );
  }
  await act(page, "Rename", "<i>First</i>");
  await page.getByRole("alertdialog").getByRole("textbox").fill("Hall");
  await page.keyboard.press("Enter");
  const first = await exported(page, "Hall");
  await page.evaluate(axe.source);
  assert.deepEqual((await page.evaluate(() => window.axe.run())).violations, []);
  await button(page, "Close").click();
  await page.locator(".stage:focus").waitFor();

  const second = await playOn(page);
  await openSaves(page);
  await saveAs(page, "Hall");
  await button(page, "Cancel").click();
  assert.equal(await exported(page, "Hall"), first);
  await saveAs(page, "Hall");
  await button(page, "Overwrite").click();
  await page.getByText("Saved “Hall”.").waitFor();

  await open();
  await toMainMenu(page);
  await openSaves(page);
  await importFile(page, "Hall.save", Buffer.from(`\ufeff${first.replaceAll("\n", "\r\n")}`, "utf16le"));
  await until(
    () => names(page),
    (names) => names.join() === "Hall (2),Hall",
  );
  await act(page, "Delete", "Hall (2)");
  await button(page, "Delete").click();
  await until(
    () => names(page),
    (names) => names.join() === "Hall",
  );
  await act(page, "Load", "Hall");
  assert.deepEqual(place(await waitForState(page, ({ paused }) => paused)), place(second));
});

browserTest("a bad file gets a message that says which, and changes nothing", async ({ page, open }) => {
  const foreign = fixture[`${prefix}automatic`].text;
  await open({ level: "map1_1" });
  const before = await playOn(page);
  const save = await saveText(page);
  await openSaves(page);
  for (const [text, message] of [
    [save.slice(0, -14), /is damaged/],
    [save.replace("kit 1 3", "kit 1 9"), /is damaged/],
    [save.replace(/^gloom-replay \d+/, "gloom-replay 99"), /newer version/],
    [foreign, /other game data/],
    ["Dear diary", /not a Gloom save/],
    [" ".repeat(17 << 20), /larger than the limit/],
  ]) {
    await importFile(page, "bad.save", text);
    await page.getByRole("dialog").getByRole("alert").getByText(message).waitFor();
  }
  assert.deepEqual(await names(page), []);
  await page.keyboard.press("Escape");
  await drop(page, "bad.save", foreign);
  await page
    .locator(".stage-notices")
    .getByText(/bad\.save.*other game data/)
    .waitFor();
  assert.deepEqual(place(await state(page)), place(before));

  await playOn(page);
  await drop(page, "good.SAVE", save);
  await waitForState(page, ({ tick }) => tick === before.tick);
});

browserTest("two tabs that save at once keep both saves", async ({ page, context, open }) => {
  const tabs = [page, await context.newPage()];
  for (const tab of tabs) {
    await open({ level: "map1_1" }, tab);
    await playOn(tab);
    await openSaves(tab);
  }
  await Promise.all(tabs.map((tab, number) => saveAs(tab, `Tab ${number}`)));
  const texts = await Promise.all(tabs.map(saveText));
  const saved = async () => Object.values(await records(page)).filter(({ name }) => name?.startsWith("Tab"));
  const slots = await until(saved, (slots) => slots.length === 2);
  for (const [number, text] of texts.entries())
    assert.equal(slots.find(({ name }) => name === `Tab ${number}`).text, text);
});

browserTest(
  "a click below a long level select turns its page",
  { needs: ["data"] },
  async ({ page, context }) => {
    await mirrorData(context);
    await page.goto("/blank.html");
    await records(page, { [`${prefix}reached`]: { version: 1, levels: 21 } });
    await page.goto("/");
    await toMainMenu(page);
    for (const item of ["ONE PLAYER GAME", "SELECT A LEVEL"]) await choose(page, item);
    await page.mouse.click(...(await onPage(page, 160, 236)));
    await waitForState(page, ({ chosen }) => chosen === 17);
  },
);

browserTest(
  "records of version 1 are read, and later ones left alone",
  { needs: ["data"] },
  async ({ page, context }) => {
    await mirrorData(context);
    const later = { [`${prefix}slot/later`]: { version: 2, name: "Later" } };
    await page.goto("/blank.html");
    await records(page, { ...fixture, ...later });
    await page.goto("/");
    assert.equal((await toMainMenu(page)).view, "wide");
    await choose(page, "ONE PLAYER GAME");
    await choose(page, "SELECT A LEVEL");
    assert.equal((await state(page)).menu.length, 3 + 1);
    // An earlier level takes nothing from those reached.
    await page.keyboard.press("Enter");
    await until(async () => (await state(page)).screen === "level" || page.keyboard.press("Enter"));
    await expectGames(page, [fixture[`${prefix}automatic`].text, await playAndSave(page)]);
    assert.equal((await records(page))[`${prefix}reached`].levels, 3);

    await openSaves(page);
    await act(page, "Load", "Later");
    await page.getByRole("dialog").getByRole("alert").getByText("newer version").waitFor();
    await act(page, "Load", "The first hall");
    assert.ok((await waitForState(page, ({ paused }) => paused)).tick > 0);

    const newer = { version: 2, levels: 0, text: "" };
    await page.goto("/blank.html");
    const replaced = Object.keys(await records(page)).filter((key) => !key.includes("/slot/"));
    await records(page, Object.fromEntries(replaced.map((key) => [key, newer])));
    await page.goto("/");
    await page.getByText(/automatic save cannot be used.*newer version/).waitFor();
    await startCampaign(page);
    await page.keyboard.press("KeyM");
    await playOn(page);
    const versions = Object.values(await records(page)).map(({ version }) => version);
    assert.equal(versions.filter((version) => version === 2).length, replaced.length + 1);
  },
);

browserTest("without IndexedDB it says so, saves in memory, and exports", async ({ page, open }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  });
  await open();
  await page.getByText("saves will not last").waitFor();
  await startCampaign(page);
  const left = await playOn(page);
  await openSaves(page);
  await page.getByText("they last only until the page closes").waitFor();
  await saveAs(page, "Brief");
  assert.equal(await exported(page, "Brief"), await saveText(page));
  await page.keyboard.press("Escape");
  await page.locator(".stage:focus").waitFor();
  await choose(page, "QUIT GAME");
  await choose(page, "CARRY ON");
  assert.deepEqual(place(await waitForState(page, ({ paused }) => paused)), place(left));
});

/** Has the page's transactions of one mode fail for as long as `window.failing` names it. */
const breakable = (page) =>
  page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (store, mode = "readonly") {
      if (this.name.startsWith("gloom-saves")) window.connection = this;
      if (window.failing === mode) throw new DOMException("Lost", "UnknownError");
      return transaction.call(this, store, mode);
    };
  });
const fail = (page, mode) => page.evaluate((mode) => (window.failing = mode), mode);

browserTest("a dead connection is replaced, and failed writes are made up for", async ({ page, open }) => {
  await breakable(page);
  await open();
  await startCampaign(page);
  await page.evaluate(() => window.connection.close());
  const first = await playAndSave(page);
  await expectGames(page, [first]);

  await fail(page, "readwrite");
  const second = await playAndSave(page);
  await page.getByText("saves will not last").waitFor();
  await choose(page, "RESTART LEVEL");
  await fail(page, undefined);
  const third = await playAndSave(page, "ArrowRight");
  await until(async () => (await recentGames(page)).slice(-2).join() === [second, third].join());
  await page.reload();
  await expectGames(page, [second, third]);
});

browserTest("a failed read is not taken for a deleted game", async ({ page, open }) => {
  await breakable(page);
  await open();
  await startCampaign(page);
  const left = await playOn(page);
  await choose(page, "QUIT GAME");
  await until(async () => (await recentGames(page)).length === 1);
  await fail(page, "readonly");
  await choose(page, "CARRY ON");
  await page.getByText("could not read your saves").waitFor();
  await fail(page, undefined);
  assert.deepEqual(place(await carryOn(page)), place(left));
});

browserTest("damaged records keep no game from starting or saving", async ({ page, open }) => {
  await open();
  await startCampaign(page);
  await playOn(page);
  const stored = await until(
    () => records(page),
    (stored) => Object.keys(stored).some((key) => key.includes("/automatic")),
  );
  const [digest] = Object.keys(stored)[0].split("/");
  const keys = ["options", ...["reached", "files", "automatic", "slot/1"].map((key) => `${digest}/${key}`)];
  for (const junk of [null, 7, "text", { version: 1, text: 5, name: null, levels: "x", time: 1e99 }]) {
    await page.goto("/blank.html");
    await records(page, Object.fromEntries(keys.map((key) => [key, junk])));
    await open();
    await carryOn(page);
    const save = await playAndSave(page);
    await until(async () => (await recentGames(page)).includes(save));
    await openSaves(page);
    await closeSaves(page);
  }
});

browserTest("every save that is given is taken or named, in either dialog", async ({ page, open }) => {
  await open({ level: "map1_1" });
  const early = await playAndSave(page);
  await playOn(page);
  await openSaves(page);
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const files = [file("One.save", early), file("Diary.save", "Dear diary"), file("Two.replay", early)];
  await page.locator(".saves [type=file]").setInputFiles(files);
  await page.getByText("Imported “One”, “Two”.").waitFor();
  await page.getByText(/Could not open Diary\.save/).waitFor();
  await closeSaves(page);

  for (const item of ["QUIT GAME", "YOUR OWN FILES"]) await choose(page, item);
  await page.locator(".own-files [name=files]").setInputFiles([files[0]]);
  await waitForState(page, ({ screen }) => screen === "level");
  assert.equal(await saveText(page), early);
});
