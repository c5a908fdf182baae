// Difficulty, the assists, the options of comfort and "As in 1995", worked as a player works them.

import assert from "node:assert/strict";
import { browserTest, state, until, waitForState } from "./harness/index.mjs";
import {
  choose,
  hold,
  openLevel,
  records,
  saveText,
  setPad,
  showFrames,
  toMainMenu,
  turned,
} from "./play.support.mjs";

const GENTLE = { skill: "easiest", speed: "half", aimHelp: true, endlessLives: true };

/** Chooses items from the options of a level, and goes back to the level. Returns the last menu. */
async function change(page, ...path) {
  await page.keyboard.press("Escape");
  for (const item of ["OPTIONS", ...path]) await choose(page, item);
  const { menu } = await showFrames(page, 1);
  for (let depth = 0; depth < 3 && (await state(page)).paused; depth++) await page.keyboard.press("Escape");
  await showFrames(page, 1);
  return menu;
}

const stored = (page, line) =>
  until(
    () => records(page),
    ({ options }) => options?.text.includes(line),
  );

/** The sum of the red, green and blue in a part of the picture. */
function light(page, box) {
  return page.locator(".stage-frame").evaluate((canvas, box) => {
    const { data } = canvas.getContext("2d").getImageData(...box);
    return data.reduce((sum, level, place) => sum + (place % 4 === 3 ? 0 : level), 0);
  }, box);
}

browserTest("the main menu offers the difficulty, and says what it does", async ({ page, open }) => {
  await open({ sound: "off" });
  await toMainMenu(page);
  await choose(page, "DIFFICULTY: ORIGINAL");
  for (let step = 0; step < 2; step++) await page.keyboard.press("ArrowLeft");
  await page.locator(".stage-narrator").getByText("how hard the monsters hit").waitFor({ state: "attached" });
  await choose(page, "ONE PLAYER GAME");
  await waitForState(page, ({ screen }) => screen === "story");
  assert.match(await saveText(page), /\nskill easy\n/);
});

browserTest("an assisted game is rewound, and goes on in another browser", async (fixtures) => {
  const { page, open, newContext } = fixtures;
  await openLevel(fixtures);
  const items = [
    "DIFFICULTY:",
    "DIFFICULTY:",
    "GAME SPEED",
    "GAME SPEED",
    "HELP WITH AIMING",
    "ENDLESS LIVES",
  ];
  await change(page, "DIFFICULTY AND ASSISTS", ...items);
  const before = await showFrames(page, 15);
  const walked = await hold(page, ["KeyW", "Space"], 37);
  assert.equal(walked.tick, before.tick + 20);
  const rewound = await hold(page, ["KeyR"], 20);
  assert.ok(rewound.tick < 30, "it is back to before the change");
  const save = await saveText(page);
  assert.match(save, /change skill easiest\nchange speed half\nchange aim-help on\nchange endless-lives on/);

  const other = await (await newContext()).newPage();
  await openLevel({ page: other, open: (parameters) => open(parameters, other) });
  await other.evaluate((save) => document.querySelector("gloom-player").load(save), save);
  assert.deepEqual((await state(other)).players, rewound.players);
  assert.deepEqual((await showFrames(other, 4)).difficulty, GENTLE);
});

browserTest("the options of comfort change the picture and the controls", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  const crosshairArm = [163, 120, 4, 1];
  const white = 4 * 3 * 255;
  assert.ok((await light(page, crosshairArm)) < white);
  const menu = await change(page, "COMFORT", "VIEW BOB", "BLOOD", "CROSSHAIR", "FLASHES");
  for (const item of ["VIEW BOB: OFF", "BLOOD ON THE SCREEN: OFF", "FLASHES: GENTLE"])
    assert.ok(menu.includes(item));
  assert.equal(await light(page, crosshairArm), white);

  const floor = [0, 180, 320, 60];
  const dim = await light(page, floor);
  await change(page, "PICTURE", "BRIGHTNESS", "BRIGHTNESS");
  assert.ok((await light(page, floor)) > 1.2 * dim);

  async function turnByStick() {
    const start = await state(page);
    await setPad(page, { axes: [0, 0, 1, 0] });
    await showFrames(page, 5);
    await setPad(page, {});
    return turned(start, await showFrames(page, 2));
  }
  const usual = await turnByStick();
  await change(page, "CONTROLS", "MOUSE SENSITIVITY", "MOUSE SENSITIVITY", "TOUCH SENSITIVITY");
  assert.ok(Math.abs((await turnByStick()) - usual) <= 1);
  await change(page, "CONTROLS", "STICK SENSITIVITY", "STICK SENSITIVITY");
  assert.ok((await turnByStick()) > 1.3 * usual);

  const withThermo = "gloom-replay 1\nmap map1_1\nset 1 thermo 1500\n1 -";
  await page.evaluate((save) => document.querySelector("gloom-player").load(save), withThermo);
  await showFrames(page, 2);
  const timer = [2, 22, 54, 8];
  const shown = await light(page, timer);
  await change(page, "COMFORT", "POWERUP TIMERS: ON");
  assert.notEqual(await light(page, timer), shown);
});

browserTest("As in 1995 sets every option, and is undone after a reload", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  await records(page, { options: { version: 1, text: "gloom-settings 1\nview wide\nfewer-flashes on" } });
  const reload = async () => (await page.reload(), await waitForState(page), showFrames(page, 2));
  assert.equal((await reload()).view, "wide");
  await change(page, "AS IN 1995: OFF");
  await stored(page, "as-in-1995 renderer");
  assert.equal((await reload()).view, "amiga");
  assert.ok((await change(page, "COMFORT")).includes("FLASHES: FULL"));

  await change(page, "AS IN 1995: ON");
  await until(
    () => records(page),
    ({ options }) => /^as-in-1995$/m.test(options.text),
  );
  assert.equal((await reload()).view, "wide");
  assert.ok((await change(page, "COMFORT")).includes("FLASHES: GENTLE"));
});

const context = { viewport: { width: 568, height: 320 }, hasTouch: true, isMobile: true };
browserTest(
  "a phone shows what each option does before it is tapped",
  { context },
  async ({ page, open }) => {
    await open({ level: "map1_1", sound: "off" });
    await waitForState(page, ({ tick }) => tick > 0);
    await page.getByLabel("Menu", { exact: true }).tap();
    const row = (label) => page.locator(".thumb-menu .row").filter({ hasText: label });
    /** Waits for long enough that the tap is not the second of a double tap. */
    const tap = async (target) => (await page.waitForTimeout(450), target.tap());
    for (const label of ["OPTIONS", "DIFFICULTY AND ASSISTS"]) await tap(row(label));
    const help = await row("ENDLESS LIVES").evaluate((row) => getComputedStyle(row, "::after").content);
    assert.match(help, /costs no life/);
    await tap(row("DIFFICULTY").locator(".less"));
    await waitForState(page, ({ difficulty }) => difficulty.skill === "easy");
  },
);
