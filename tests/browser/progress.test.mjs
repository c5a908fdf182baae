// The ordinary ways in which a hurried player could lose a game. In each, both games stay in the list.

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { drop as dropFiles } from "./files.support.mjs";
import { browserTest, DATA, mirrorData, state, until, waitForState } from "./harness/index.mjs";
import {
  choose,
  drop,
  records,
  saveText,
  setHidden,
  showFrames,
  startCampaign,
  takeDisplay,
  toMainMenu,
} from "./play.support.mjs";
import {
  act,
  carryOn,
  expectGames,
  importFile,
  names,
  openSaves,
  place,
  playAndSave,
  playOn,
  recentGames,
  saveAs,
} from "./saves.support.mjs";

const load = (page, text) => page.evaluate((text) => document.querySelector("gloom-player").load(text), text);
const skipStory = (page) =>
  until(async () => (await state(page)).screen === "level" || page.keyboard.press("Enter"));
const THIRD_LEVEL = "gloom-replay 1\nmap map1_3\ntile 3\ncampaign 2\n9 U";

browserTest("a closed tab, or a crash, offers to carry on", async ({ page, context, open }) => {
  await open();
  await startCampaign(page);
  // With no pause and no warning, as in a crash, the last few seconds' save is there.
  await until(async () => (await recentGames(page)).length === 1);
  await page.keyboard.down("ArrowRight");
  await waitForState(page, ({ players }) => players[0].heading > 0);
  await setHidden(page, true);
  const [left, save] = [await state(page), await saveText(page)];
  await page.close();

  const again = await context.newPage();
  await open({}, again);
  assert.deepEqual(place(await carryOn(again)), place(left));
  await expectGames(again, [save]);
  await expectGames(again, [await playAndSave(again)]);
});

browserTest("new games, restarts and older saves each get an entry", async ({ page, open }) => {
  await open();
  await startCampaign(page);
  await playOn(page);
  await openSaves(page);
  await saveAs(page, "Early");
  await page.getByText("Saved “Early”.").waitFor();
  await page.keyboard.press("Escape");
  await page.locator(".stage:focus").waitFor();
  const games = [await playAndSave(page)];

  await openSaves(page);
  await act(page, "Load", "Early");
  await page.locator(".stage:focus").waitFor();
  games.push(await playAndSave(page, "ArrowRight"));
  await choose(page, "RESTART LEVEL");
  const restarted = await playAndSave(page, "KeyW");
  await choose(page, "UNDO RESTART");
  assert.equal(await saveText(page), games[1]);
  games.splice(1, 0, restarted);

  for (const items of [["ONE PLAYER GAME"], ["TWO PLAYER GAME", "START NEW GAME"]]) {
    for (const item of ["QUIT GAME", ...items]) await choose(page, item);
    await skipStory(page);
    games.push(await playAndSave(page, "KeyS"));
  }
  await expectGames(page, games);

  await page.reload();
  await carryOn(page);
  assert.equal(await saveText(page), games.at(-1));
  await openSaves(page);
  assert.equal((await names(page, "recent")).length, games.length);
  assert.match((await names(page, "recent"))[0], /^Level 1, two players at 0:\d\d$/);
});

browserTest("a friend's later save replaces nothing, and opens no levels", async ({ page, open }) => {
  await open();
  await startCampaign(page);
  const games = [await playAndSave(page)];
  await openSaves(page);
  await importFile(page, "Friend.save", THIRD_LEVEL);
  await act(page, "Load", "Friend");
  await page.locator(".stage:focus").waitFor();
  games.push(await playAndSave(page));
  // Leaving the same level a second time.
  await load(page, THIRD_LEVEL);
  games.push(await playAndSave(page, "ArrowRight"));
  await expectGames(page, games);
  assert.equal(Object.entries(await records(page)).find(([key]) => key.endsWith("/reached"))[1].levels, 1);
});

browserTest("a tab that has been overtaken keeps a game of its own", async ({ page, context, open }) => {
  await open();
  await startCampaign(page);
  await expectGames(page, [await playAndSave(page)]);
  const other = await context.newPage();
  await open({}, other);
  await carryOn(other);
  await playOn(other);
  const ahead = await playAndSave(other);
  await expectGames(other, [ahead]);

  await setHidden(page, true);
  await setHidden(page, false);
  await expectGames(page, [ahead, await playAndSave(page, "ArrowRight")]);
});

browserTest("a replay is not kept until it is played on from", async ({ page, open }) => {
  await open();
  await startCampaign(page);
  const own = await playAndSave(page);
  await drop(page, "friend.replay", THIRD_LEVEL);
  await waitForState(page, ({ text }) => text.startsWith("END OF REPLAY"));
  await expectGames(page, [own]);
  await choose(page, "PLAY FROM HERE");
  const left = await playOn(page);

  // A visit to one level is kept too, but does not hide the campaign.
  await open({ level: "map1_2" });
  await playOn(page);
  await open();
  assert.deepEqual(place(await carryOn(page)), place(left));
  assert.equal((await recentGames(page)).length, 3);
});

browserTest(
  "saves that an added map has put out of reach are shown with what they need",
  { needs: ["data"] },
  async ({ t, page, context }) => {
    const folder = mkdtempSync(join(tmpdir(), "gloom-map-"));
    t.after(() => rmSync(folder, { recursive: true }));
    copyFileSync(join(DATA, "maps2/map1_8"), join(folder, "map1_5"));
    await mirrorData(context);
    await page.goto("/");
    await startCampaign(page);
    await expectGames(page, [await playAndSave(page)]);
    await dropFiles(page, join(folder, "map1_5"));
    await waitForState(page, ({ level }) => level === "map1_5");

    await page.goto("/");
    await toMainMenu(page);
    await openSaves(page);
    await page.getByText("Needs Gloom with none of your own files in use.").waitFor();
    assert.match((await names(page, "foreign")).join(), /^Level 1 at /);
  },
);

browserTest("a reload keeps the last tick, though the database is busy", async ({ page, context, open }) => {
  const other = await context.newPage();
  await other.goto("/blank.html");
  await takeDisplay(page);
  await open({ level: "map1_1" });
  await waitForState(page);
  await other.evaluate(async () => {
    const opening = indexedDB.open("gloom-saves:site");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction("records", "readwrite").objectStore("records");
    const stayBusy = () => (store.count().onsuccess = stayBusy);
    stayBusy();
  });
  await showFrames(page, 30);
  const save = await saveText(page);
  await page.goto("/blank.html");
  await other.close();
  await open();
  await expectGames(page, [save]);
  assert.equal(Object.values(await records(page)).find(({ text }) => text === save).thumbnail, 160 * 120 * 4);
  await until(() => page.evaluate(() => localStorage.length === 0));
});
