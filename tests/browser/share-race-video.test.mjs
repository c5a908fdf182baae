// A run from end to end: a level is finished, and a friend opens its link, races it and makes a video of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { browserTest, root, state, until, waitForState } from "./harness/index.mjs";
import { button } from "./harness/player.mjs";
import { choose, drop, scene } from "./play.support.mjs";
import { copyLink, watchingRun } from "./share.support.mjs";
import { assertWholeVideo, exportVideo } from "./video.support.mjs";

/** The built-in game's first level, as far as the last straight before its exit. */
const CAMPAIGN = readFileSync(join(root, "tests/builtin/campaign.replay"), "utf8");
const NEARLY_THERE = CAMPAIGN.slice(0, CAMPAIGN.indexOf("\nnext")).replace(/\n.*U\ncheck \w+$/, "\nend\n");

browserTest("a finished level is a link, a race and a video", { needs: ["ffmpeg"] }, async (fixtures) => {
  const { page, open, newContext } = fixtures;
  await open();
  await waitForState(page);
  await drop(page, "nearly.save", NEARLY_THERE);
  await choose(page, "CONTINUE");
  await page.keyboard.down("KeyW");
  await waitForState(page, ({ menu }) => menu.includes("COPY LINK"));
  await page.keyboard.up("KeyW");
  const link = await copyLink(page);

  const friend = await (await newContext()).newPage();
  await friend.goto(link);
  const { replay, level } = await watchingRun(friend);
  await button(friend, "Pause").click();
  await friend.getByText(/^Verified/).waitFor();

  await button(friend, "Race").click();
  const start = await waitForState(friend, ({ race }) => race !== null);
  assert.deepEqual([start.level, start.replay], [level, null]);
  // The friend stands still, and the ghost walks away.
  await waitForState(friend, ({ race }) => /BEHIND/.test(race));
  // It is not drawn until it is clear of the camera.
  const ghost = await until(async () =>
    (await scene(friend)).objects.find(({ role, player }) => role === "player" && player === null),
  );
  const [{ x, z }] = (await state(friend)).players;
  assert.ok(Math.hypot(ghost.x - x, ghost.z - z) > 0);

  await friend.goto(link);
  await watchingRun(friend, replay.length);
  assertWholeVideo(await exportVideo(friend, { size: "320x240", to: "2" }), { seconds: 2 });
});
