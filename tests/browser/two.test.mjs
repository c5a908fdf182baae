// Two players at one screen.

import assert from "node:assert/strict";
import { browserTest, state, until, waitForState } from "./harness/index.mjs";
import { choose, hasFired, hold, moved, openLevel, setHidden, setPad } from "./play.support.mjs";
import { showFrames, toMainMenu, turned } from "./play.support.mjs";

for (const [mode, level] of [
  ["combat", "com1_1"],
  ["coop", "map1_1"],
]) {
  browserTest(`${mode} starts with one player on WASD and one on the arrows`, async (fixtures) => {
    const { page } = fixtures;
    let before = await openLevel(fixtures, { level, mode });
    assert.deepEqual([before.mode, before.players.length], [mode, 2]);
    await page.getByText("Player 2:").waitFor();
    for (const [player, keys] of [
      ["KeyW", "KeyD", "Space"],
      ["ArrowUp", "ArrowRight", "Enter"],
    ].entries()) {
      assert.equal(await hasFired(page, player), false);
      const after = await hold(page, keys, 5);
      assert.ok(moved(before, after, player) > 0 && turned(before, after, player) > 0);
      assert.ok(await hasFired(page, player));
      assert.equal(turned(before, after, 1 - player), 0);
      before = after;
    }
  });
}

browserTest("a game for two, one with a gamepad, is saved and carried on", async ({ page, open }) => {
  await open();
  await toMainMenu(page);
  await choose(page, "TWO PLAYER GAME");
  await choose(page, "PLAYER TWO");
  assert.ok((await state(page)).menu.includes("PLAYER TWO: GAMEPAD 1"));
  await choose(page, "START NEW GAME");
  await until(async () => (await page.keyboard.press("Space"), (await state(page)).screen === "level"));
  const start = await state(page);
  await setPad(page, { axes: [0, 0, -0.6, 0] });
  const after = await waitForState(page, (now) => turned(start, now, 1) < 0);
  assert.equal(turned(start, after, 0), 0);
  await setHidden(page, true);
  const left = await state(page);

  await page.reload();
  await toMainMenu(page);
  await choose(page, "CARRY ON");
  const { mode, tick, players } = await waitForState(page, ({ paused }) => paused);
  assert.deepEqual([mode, tick, players], ["coop", left.tick, left.players]);
});

browserTest("combat from the menu starts in an arena of its series", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  await page.keyboard.press("Escape");
  for (const item of ["QUIT GAME", "TWO PLAYER COMBAT", "PLAY "]) await choose(page, item);
  assert.equal((await state(page)).screen, "arena");
  const round = await showFrames(page, 60);
  assert.match(round.level, /^com1_\d$/);
  assert.deepEqual(
    round.players.map(({ lives }) => lives),
    [3, 3],
  );
});
