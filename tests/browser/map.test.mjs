// The automap, the way to the exit, and racing a ghost.

import assert from "node:assert/strict";
import { browserTest, repeatUntil, state, until, waitForState } from "./harness/index.mjs";
import { choose, drop, hold, middleOf, openLevel, scene, setPad, showFrames } from "./play.support.mjs";

const [WALL, WAY, GHOST] = [0xbbbbbb, 0x44eeff, 0x8888ff];

/** The pixels of the HUD's canvas that have a colour, each as `[x, y]` from the middle of its top. */
async function pixels(page, colour) {
  await showFrames(page, 1, 1e6);
  return page.locator(".stage-frame").evaluate((canvas, colour) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const found = [];
    for (let place = 0; place < data.length / 4; place++) {
      const [red, green, blue] = data.subarray(4 * place);
      if (((red << 16) | (green << 8) | blue) === colour)
        found.push([(place % width) - width / 2, Math.floor(place / width)]);
    }
    return found;
  }, colour);
}

const count = async (page, colour) => (await pixels(page, colour)).length;

/** The map and the way are drawn once the engine's deferred code has arrived. */
const countWhenOver = (page, colour, least) =>
  until(
    () => count(page, colour),
    (found) => found > least,
  );

async function pressButton(page, button) {
  for (const buttons of [[button], []]) {
    await setPad(page, { buttons });
    await showFrames(page, 1, 1e6);
  }
}

async function chooseFromPause(page, ...labels) {
  await page.keyboard.press("Escape");
  for (const label of labels) await choose(page, label);
}

browserTest("keys and a gamepad open and zoom the map, which forgets what is rewound", async (fixtures) => {
  const { page } = fixtures;
  assert.equal((await openLevel(fixtures)).map, false);
  const withoutMap = await count(page, WALL);
  await page.keyboard.press("KeyN");
  assert.equal((await state(page)).map, true);
  const atStart = await countWhenOver(page, WALL, withoutMap + 30);
  await page.getByText("zoom").waitFor();

  await hold(page, ["ArrowRight"], 64);
  assert.ok((await count(page, WALL)) > atStart);
  await page.keyboard.down("KeyR");
  await repeatUntil(
    () => state(page),
    ({ tick }) => tick < 30,
    () => showFrames(page, 1),
  );
  await page.keyboard.up("KeyR");
  assert.equal(await count(page, WALL), atStart);

  await page.keyboard.press("Minus");
  assert.ok((await count(page, WALL)) < atStart);
  await pressButton(page, 11);
  assert.equal(await count(page, WALL), atStart);
  await pressButton(page, 1);
  assert.equal((await state(page)).map, false);
});

const context = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };
browserTest("a finger opens and zooms the map", { context }, async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const tap = async (name) => page.touchscreen.tap(...(await middleOf(button(name))));
  assert.equal(await button("Zoom out").isVisible(), false);
  const withoutMap = await count(page, WALL);
  await tap("Map");
  const walls = await countWhenOver(page, WALL, withoutMap + 30);
  assert.equal((await state(page)).map, true);
  await tap("Zoom out");
  assert.ok((await count(page, WALL)) < walls);
  await tap("Map");
  assert.equal((await state(page)).map, false);
});

const BEND = `gloom-map 1
textures dock
wall # 0
panel D 0 north
plan
 #####
##...#
#s.#D#
#.##x#
#1####
#2#
###
end
start
spawn player1 1 south
spawn player2 2 north
when s
open D
exit x
`;

browserTest("steering by the arrow on the screen finishes a level", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  await drop(page, "bend.txt", BEND);
  await until(async () => (await state(page))?.level === "bend" && showFrames(page, 1));
  await chooseFromPause(page, "SHOW THE WAY");
  await countWhenOver(page, WAY, 30);
  const words = new Set();
  await repeatUntil(
    () => state(page),
    ({ menu }) => menu.length > 0,
    async ({ text }) => {
      words.add(text);
      // Most of the arrow lies behind its middle, which is 22 rows down.
      const arrow = await pixels(page, WAY);
      const right = arrow.reduce((sum, [x]) => sum - x, 0);
      const ahead = arrow.reduce((sum, [, y]) => sum + y - 22, 0);
      const angle = Math.atan2(right, ahead);
      if (Math.abs(angle) < 0.35) await hold(page, ["KeyW"], 6);
      else await hold(page, [angle > 0 ? "ArrowRight" : "ArrowLeft"], Math.ceil(8 * Math.abs(angle)));
    },
  );
  assert.deepEqual([...words].filter(Boolean), ["TO WHAT OPENS THE WAY", "TO THE EXIT"]);
  assert.doesNotMatch((await state(page)).text, /GAME OVER/);
});

browserTest("a dropped replay is raced, and its ghost is in the view and on the map", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  await drop(page, "rival.replay", "gloom-replay 1\nmap map1_1\n20 U\n200 -\n");
  await waitForState(page, ({ replay }) => replay);
  await chooseFromPause(page, "RACE THIS RUN");
  const waited = await showFrames(page, 51);
  assert.equal(waited.replay, null);
  assert.match(waited.race, /^(1\.9|2\.0) BEHIND THE GHOST$/);
  const ghosts = async () =>
    (await scene(page)).objects.filter(({ role, style }) => role === "player" && style === "translucent");
  const [ghost, ...others] = await ghosts();
  assert.ok(
    others.length === 0 && Math.hypot(ghost.x - waited.players[0].x, ghost.z - waited.players[0].z) > 200,
  );
  await page.keyboard.press("KeyN");
  await until(
    () => pixels(page, GHOST),
    (found) => found.some(([, y]) => y < 200),
  );

  await chooseFromPause(page, "RESTART LEVEL");
  await page.keyboard.down("KeyW");
  assert.equal((await showFrames(page, 15)).race, "LEVEL WITH THE GHOST");
});
