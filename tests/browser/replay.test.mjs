// Exporting a run, and watching it with the replay bar.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { browserTest, root, state, until, waitForState } from "./harness/index.mjs";
import { choose, drop, hold, openLevel, showFrames } from "./play.support.mjs";

/** Waits for the bar, which needs a frame to be asked for. */
const replayBar = (page) =>
  until(
    async () => (await showFrames(page, 1, 1000)) && page.getByRole("group", { name: "Replay" }).isVisible(),
  );

browserTest("a run is exported, and its replay ends where it did", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  const end = await hold(page, ["KeyW", "ArrowRight", "Space"], 40);
  await page.keyboard.press("Escape");
  await choose(page, "SAVES AND REPLAYS");
  await showFrames(page, 1);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Export its replay").click(),
  ]);
  assert.match(download.suggestedFilename(), /^Gloom Level 1.*\.replay$/);
  const buffer = readFileSync(await download.path());
  await page
    .locator(".saves [type=file]")
    .setInputFiles({ name: "run.replay", mimeType: "text/plain", buffer });
  assert.equal((await waitForState(page, ({ replay }) => replay)).replay.length, end.tick);
  await replayBar(page);
  const watched = await showFrames(page, end.tick + 5);
  assert.deepEqual([watched.text.split("\n")[0], watched.players], ["END OF REPLAY", end.players]);
});

browserTest("the bar pauses, seeks and changes the speed", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  await drop(page, "first.replay", readFileSync(join(root, "tests/reference/replays/map1_1.replay"), "utf8"));
  await replayBar(page);
  const played = await showFrames(page, 200);

  await page.getByRole("button", { name: "Pause" }).click();
  assert.equal((await showFrames(page, 10)).tick, played.tick);
  for (const tick of [300, 25, played.tick]) {
    await page.getByLabel("Position").fill(String(tick));
    assert.equal((await showFrames(page, 1)).tick, tick);
  }
  assert.deepEqual((await state(page)).players, played.players);
  await page.keyboard.press("ArrowLeft");
  const { tick } = await showFrames(page, 1);
  assert.equal(tick, played.tick - 125);
  await page.getByText(/^0:0[23] \/ \d:\d\d$/).waitFor();

  await page.getByLabel("Speed").selectOption("4");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  assert.equal((await showFrames(page, 11)).tick, tick + 40);

  await page.keyboard.press("Escape");
  await showFrames(page, 1);
  await choose(page, "PLAY FROM HERE");
  assert.equal((await showFrames(page, 1)).replay, null);
  await page.getByLabel("Position").waitFor({ state: "hidden" });
});

browserTest("the keys work on after the slider is dragged, and the replay waits for it", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  await drop(page, "long.replay", "gloom-replay 1\nmap map1_1\n2000 L\n");
  await replayBar(page);
  const { x, y, width, height } = await page.getByLabel("Position").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width + 20, y - 60);
  const atEnd = await showFrames(page, 10);
  assert.deepEqual([atEnd.tick, atEnd.menu], [2000, []]);
  await page.mouse.move(x + width / 2, y - 60);
  await page.mouse.up();
  assert.equal((await showFrames(page, 1)).paused, false);

  await page.keyboard.press("Space");
  const held = await showFrames(page, 5);
  assert.ok(held.paused && Math.abs(held.tick - 1000) < 50);
  for (const control of ["Position", "Speed", "Play"]) {
    await page.getByLabel(control, { exact: true }).focus();
    const before = await state(page);
    for (const key of ["ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
    const after = await showFrames(page, 1);
    assert.deepEqual([after.tick, after.replay.speed], [before.tick + 125, 2 * before.replay.speed], control);
  }
});
