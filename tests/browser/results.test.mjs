// The results after a level, the bests that are kept of them, and strict runs.

import assert from "node:assert/strict";
import { browserTest, repeatUntil, state, until, waitForState } from "./harness/index.mjs";
import { addMaps, map } from "./link.support.mjs";
import { choose, drop, hold, records, showFrames, takeDisplay, toMainMenu } from "./play.support.mjs";

const hasResults = ({ text }) => text.startsWith("LEVEL COMPLETE");
const timeOf = (ticks) => `0:${(ticks / 25).toFixed(2).padStart(5, "0")}`;

/** The times of the stored bests. */
async function storedTicks(page) {
  const bests = Object.entries(await records(page)).filter(([key]) => key.includes("/best/"));
  return bests.map(([, { text }]) => Number(text.split(/\s/)[2]));
}

const expectStored = (page, ticks) =>
  until(
    () => storedTicks(page),
    (stored) => stored.join() === String(ticks),
  );

/** Makes the first level a few steps long, and takes the display. */
async function shortenFirstLevel({ page, open }) {
  await addMaps(page, open, [map("porch", "map1_1")]);
  await takeDisplay(page);
}

async function visit(open, page) {
  await open({ sound: "off", view: "amiga" }, page);
  await waitForState(page);
  await page.evaluate(() => {
    const player = document.querySelector("gloom-player");
    player.addEventListener("levelend", ({ detail }) => (window.levelEnd = detail));
  });
  await showFrames(page, 30);
  return toMainMenu(page);
}

async function newGame(page) {
  await choose(page, "ONE PLAYER GAME");
  await repeatUntil(
    () => showFrames(page, 1, Infinity),
    ({ screen }) => screen === "level",
    () => page.keyboard.press("Enter"),
  );
}

/** Stands for some ticks, walks to the exit, and returns what `levelend` says. */
async function walkOut(page, dawdling = 0) {
  await showFrames(page, dawdling);
  assert.ok(hasResults(await hold(page, ["KeyW"], 150)));
  await showFrames(page, 15);
  return page.evaluate(() => window.levelEnd);
}

browserTest("results outlast mashed fire, and bests a reload and a second tab", async (fixtures) => {
  const { page, open, context } = fixtures;
  await shortenFirstLevel(fixtures);
  const other = await context.newPage();
  await takeDisplay(other);
  await visit(open, other);
  await newGame(other);

  await page.bringToFront();
  await visit(open, page);
  await newGame(page);
  await page.keyboard.down("KeyW");
  for (let press = 0; press < 25; press++) {
    await page.keyboard.press("Space");
    await showFrames(page, 5);
  }
  await page.keyboard.up("KeyW");
  const { ticks, ...counts } = await page.evaluate(() => window.levelEnd);
  assert.deepEqual(counts, { level: "map1_1", kills: 0, monsters: 0, deaths: 0 });
  const results = await showFrames(page, 15);
  assert.ok(hasResults(results) && results.text.includes(`TIME ${timeOf(ticks)}`), results.text);
  await page.keyboard.press("Space");
  assert.deepEqual((await state(page)).menu, []);
  await expectStored(page, ticks);

  // The other tab has not heard of that run, and is slower.
  assert.ok((await walkOut(other, 50)).ticks > ticks);
  await other.close();
  await visit(open, page);
  await choose(page, "ONE PLAYER GAME");
  await choose(page, "SELECT A LEVEL");
  assert.ok((await state(page)).menu[0].endsWith(timeOf(ticks)));
  assert.deepEqual(await storedTicks(page), [ticks]);
});

browserTest("a dropped save sets no best, even when it is carried on after a reload", async (fixtures) => {
  const { page, open } = fixtures;
  await shortenFirstLevel(fixtures);
  await visit(open, page);
  await drop(page, "friend.save", "gloom-replay 1\nmap map1_1\ncampaign 0\n5 U");
  await waitForState(page, ({ level }) => level === "map1_1");
  await showFrames(page, 1);
  await until(async () => Object.keys(await records(page)).some((key) => key.includes("/automatic")));

  await visit(open, page);
  await choose(page, "CARRY ON");
  await showFrames(page, 1);
  await choose(page, "CONTINUE");
  await walkOut(page);
  assert.match((await state(page)).text, /NOT A BEST/);
  assert.deepEqual(await storedTicks(page), []);
});

browserTest("a strict run has a timer and a split, restarts on R and loses no game", async (fixtures) => {
  const { page, open } = fixtures;
  await shortenFirstLevel(fixtures);
  await visit(open, page);
  await newGame(page);
  const { ticks } = await walkOut(page, 25);
  await expectStored(page, ticks);

  await visit(open, page);
  await choose(page, "STRICT RUN");
  assert.match((await state(page)).text, /CANNOT PROVE/);
  await choose(page, " 1");
  const running = await showFrames(page, 40);
  assert.equal(running.timer, `${timeOf(running.tick)}\nBEST ${timeOf(ticks)}`);
  await page.keyboard.press("Escape");
  assert.doesNotMatch((await state(page)).menu.join(), /REWIND|SAVES/);
  await page.keyboard.press("Escape");

  await page.keyboard.press("KeyR");
  assert.equal((await state(page)).tick, 0);
  const quicker = (await walkOut(page)).ticks;
  assert.ok((await state(page)).text.includes(`${timeOf(ticks - quicker)} AHEAD`));
  await expectStored(page, quicker);

  assert.ok((await visit(open, page)).menu.includes("CARRY ON IN LEVEL 2"));
});

browserTest(
  "a touch screen shows the results above its rows",
  { context: { hasTouch: true } },
  async (fixtures) => {
    const { page, open } = fixtures;
    await shortenFirstLevel(fixtures);
    await visit(open, page);
    await newGame(page);
    const { ticks } = await walkOut(page);
    await page.touchscreen.tap(20, 20);
    await showFrames(page, 1);
    await page.locator(".figures").getByText(timeOf(ticks)).first().waitFor();
    await page.locator(".thumb-menu").getByText("CONTINUE").tap();
    await waitForState(page, ({ menu }) => menu.length === 0);
  },
);
