// The automatic save, named slots, files, and storage that is shared, old or broken.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import axe from "axe-core";
import { browserTest, mirrorData, state, until, waitForState } from "./harness/index.mjs";
import { button } from "./harness/player.mjs";
import {
  choose,
  drop,
  onPage,
  records,
  saveText,
  setHidden,
  startCampaign,
  toMainMenu,
} from "./play.support.mjs";

/** Records as their first version has them, and what the keys of Gloom's start with. */
const fixture = JSON.parse(readFileSync(new URL("fixtures/records-1.json", import.meta.url), "utf8"));
const prefix = "c7f34047/";

const automatic = async (page) =>
  Object.entries(await records(page)).find(([key]) => key.endsWith("/automatic"))?.[1];
const names = (page) => page.locator(".saves .name").allTextContents();
const place = ({ level, tick, players }) => ({ level, tick, players });

/** Turns for a few ticks, and pauses. */
async function playOn(page) {
  const { tick, paused } = await waitForState(page, ({ screen }) => screen === "level");
  if (paused) await page.keyboard.press("Escape");
  await page.keyboard.down("ArrowLeft");
  await waitForState(page, (state) => state.tick > tick + 5);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.press("Escape");
  return state(page);
}

async function openSaves(page) {
  await choose(page, "SAVES AND REPLAYS");
  await page.getByRole("dialog").waitFor();
}

async function saveAs(page, name) {
  await page.getByLabel("Name of the save").fill(name);
  await page.keyboard.press("Enter");
}

async function act(page, action, name) {
  if (!(await button(page, `${action}: ${name}`).isVisible())) await button(page, `More: ${name}`).click();
  await button(page, `${action}: ${name}`).click();
}

async function exported(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), act(page, "Export", name)]);
  assert.equal(download.suggestedFilename(), `${name}.save`);
  return readFileSync(await download.path(), "utf8");
}

const importFile = (page, name, text) =>
  page
    .locator(".saves [type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function carryOn(page) {
  await toMainMenu(page);
  await choose(page, "CARRY ON IN LEVEL 1");
  return waitForState(page, ({ paused }) => paused);
}

browserTest("a closed tab, or a crash, offers to carry on", async ({ page, context, open }) => {
  await open();
  await startCampaign(page);
  // With no pause and no warning, as in a crash, the last few seconds' save is there.
  await until(
    () => automatic(page),
    (slot) => /^\d+ /m.test(slot?.text),
  );
  await page.keyboard.down("ArrowRight");
  await waitForState(page, ({ players }) => players[0].heading > 0);
  await setHidden(page, true);
  const left = await state(page);
  await page.close();

  const again = await context.newPage();
  await open({}, again);
  assert.deepEqual(place(await carryOn(again)), place(left));
});

browserTest("nothing but the campaign replaces its automatic save", async ({ page, context, open }) => {
  await open();
  await startCampaign(page);
  await playOn(page);
  const stale = await saveText(page);
  await until(
    () => automatic(page),
    (slot) => slot?.text === stale,
  );

  const other = await context.newPage();
  await open({}, other);
  await carryOn(other);
  await playOn(other);
  const latest = await saveText(other);
  await until(
    () => automatic(other),
    (slot) => slot.text === latest,
  );

  // Not a tab that was left behind, nor a level by name, nor a replay.
  await setHidden(page, true);
  await open({ level: "map1_2" });
  await playOn(page);
  await drop(page, "old.replay", stale);
  await waitForState(page, ({ text }) => text.startsWith("END OF REPLAY"));
  await setHidden(page, true);
  assert.equal((await automatic(page)).text, latest);
});

browserTest("slots are saved, overwritten, renamed, loaded and deleted", async ({ page, open }) => {
  await open({ level: "map1_1" });
  await playOn(page);
  await openSaves(page);
  await saveAs(page, "<i>First</i>");
  await page.getByText("Saved “<i>First</i>”.").waitFor();
  const colours = await page.locator(".saves canvas").evaluate((canvas) => {
    return new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 160, 120).data.buffer)).size;
  });
  assert.ok(colours > 100);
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
  await importFile(page, "Hall.save", first.replaceAll("\n", "\r\n"));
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

browserTest("a new game sets aside an automatic save that is further on", async ({ page, open }) => {
  await open();
  await startCampaign(page);
  const text = "gloom-replay 1\nmap map1_3\ntile 3\nmode single\ncampaign 2\n9 U";
  await page.evaluate((text) => document.querySelector("gloom-player").load(text), text);
  await playOn(page);
  const further = await saveText(page);
  await choose(page, "QUIT GAME");
  await choose(page, "TWO PLAYER GAME");
  await choose(page, "START NEW GAME");
  await page.getByText("as “Left off in level 3”").waitFor();
  const slots = Object.values(await records(page)).filter(({ name }) => name?.startsWith("Left off"));
  assert.deepEqual(
    slots.map(({ text }) => text),
    [further],
  );
  assert.match((await automatic(page)).text, /mode coop/);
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
  const saved = async () => Object.values(await records(page)).filter(({ name }) => name);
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
    await until(
      () => automatic(page),
      ({ time }) => time !== fixture[`${prefix}automatic`].time,
    );
    assert.equal((await records(page))[`${prefix}reached`].levels, 3);

    await page.keyboard.press("Escape");
    await openSaves(page);
    await act(page, "Load", "Later");
    await page.getByRole("dialog").getByRole("alert").getByText("newer version").waitFor();
    await act(page, "Load", "The first hall");
    assert.ok((await waitForState(page, ({ paused }) => paused)).tick > 0);

    const newer = { version: 2, levels: 0, text: "" };
    await page.goto("/blank.html");
    await records(page, { options: newer, [`${prefix}automatic`]: newer, [`${prefix}reached`]: newer });
    await page.goto("/");
    await page.getByText(/automatic save cannot be used.*newer version/).waitFor();
    await startCampaign(page);
    await page.keyboard.press("KeyM");
    await playOn(page);
    const versions = Object.values(await records(page)).map(({ version }) => version);
    assert.equal(versions.filter((version) => version === 2).length, 4);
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
