// Saves and replays that the system opens with the installed app.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { browserTest, root, state, until, waitForState } from "./harness/index.mjs";
import { inLevel } from "./harness/player.mjs";
import { playAndSave, recentGames } from "./saves.support.mjs";
import { notice, turning, watchingRun } from "./share.support.mjs";

const released = (name) => readFileSync(join(root, "tests/fixtures/released-0.1", name), "utf8");

/** Installing the app would change the desktop, so this stands in for the browser's queue. The `first` file comes with the page. */
function fakeLaunches(page, first) {
  return page.addInitScript((first) => {
    const setConsumer = (consume) => {
      window.launch = (file) =>
        consume({
          files: file ? [{ name: file[0], getFile: async () => new File([file[1]], file[0]) }] : [],
        });
      window.launch(first);
    };
    Object.defineProperty(window, "launchQueue", { value: { setConsumer } });
  }, first);
}

const launch = (page, ...file) => page.evaluate((file) => window.launch(file), file);

browserTest("the manifest offers to open saves and replays", async ({ context, page, open }) => {
  await open({ autoplay: "off" });
  const { errors, data } = await (await context.newCDPSession(page)).send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const endings = JSON.parse(data).file_handlers.flatMap(({ accept }) => Object.values(accept).flat());
  assert.deepEqual(endings.sort(), [".replay", ".save"]);
});

browserTest("the app starts with a save, in the game that it was made with", async ({ page }) => {
  await fakeLaunches(page, ["mine.save", released("builtin.save")]);
  await page.goto("/");
  const { paused, tick, replay } = await waitForState(page, inLevel);
  assert.deepEqual([paused, tick, replay], [true, JSON.parse(released("ends.json")).builtin.tick, null]);
});

browserTest("a file that is opened during a game loses nothing of it", async ({ page, open }) => {
  await fakeLaunches(page);
  await open({ level: "map1_1" });
  const own = await playAndSave(page);
  await launch(page, "broken.save", own.slice(0, -20));
  await notice(page, /Could not open broken\.save/);
  assert.ok(inLevel(await state(page)));

  await page.keyboard.press("Escape");
  const { tick } = await state(page);
  await waitForState(page, (state) => state.tick > tick + 5);
  await launch(page, "theirs.replay", turning(900));
  await watchingRun(page, 900);
  const ticksOf = (save) => save.match(/^\d+/gm).reduce((sum, count) => sum + Number(count), 0);
  await until(
    () => recentGames(page),
    (games) => games.length === 1 && ticksOf(games[0]) > tick + 5,
  );
});
