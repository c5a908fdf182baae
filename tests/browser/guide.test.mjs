// What helps a newcomer: the guide, hints, captions, the title's demo and About.

import assert from "node:assert/strict";
import { drop, folder } from "./files.support.mjs";
import { browserTest, repeatUntil, state, until, waitForState } from "./harness/index.mjs";
import { choose, hold, records, setPad, showFrames, takeDisplay, toMainMenu } from "./play.support.mjs";

/** Health lies ahead, then a door; a Loader walks behind the wall on the right. */
const CORRIDOR = `gloom-map 1
textures dock
wall # 0
panel D 1 south
plan
#####
#.###
#D###
#d#t#
#h###
#1###
#2###
#####
end
start
spawn player1 1 north
spawn player2 2 north
spawn health h
spawn terra t
when d
open D
`;

const narration = (page) => page.locator(".stage-narrator").textContent();
const picture = (page, selector = ".stage-frame") => page.locator(selector).evaluate((it) => it.toDataURL());
const heading = ({ text }) => text.split("\n")[0];

/** Adds the corridor as a map of the player's own, on a display that the test drives. */
async function addCorridor({ page, open }) {
  await open();
  await waitForState(page);
  await drop(page, `${folder("corridor", { "corridor.txt": CORRIDOR })}/corridor.txt`);
  await waitForState(page, ({ level }) => level === "corridor");
  await takeDisplay(page);
}

async function enterCorridor({ page, open }) {
  await open({ level: "corridor", sound: "off" });
  await waitForState(page, ({ level }) => level === "corridor");
  await showFrames(page, 2);
}

browserTest("the guide is read by keys, a gamepad and a screen reader", async ({ page, open }) => {
  await open();
  await toMainMenu(page);
  await choose(page, "GUIDE");
  await choose(page, "MONSTERS");
  await until(
    () => narration(page),
    (words) => /^husk.*wanders.*its health: 5.*1 of 7/.test(words),
  );
  const husk = await picture(page);
  await page.keyboard.press("ArrowRight");
  await waitForState(page, (state) => heading(state) === "BRUTE");
  await until(async () => (await picture(page)) !== husk);

  await setPad(page, { buttons: [14] });
  await waitForState(page, (state) => heading(state) === "HUSK");
  await setPad(page, { buttons: [1] });
  await waitForState(page, ({ menu }) => menu.includes("WEAPONS"));
  await page.keyboard.press("Escape");

  await choose(page, "ABOUT");
  assert.match((await state(page)).text, /Black Magic.*1995.*Mark Sibly.*WHAT THIS PORT CHANGES/s);
  await page.keyboard.press("Enter");
  assert.match((await state(page)).text, /^THIS GAME IS NOT GLOOM/);
  await page.keyboard.press("Enter");
  assert.equal((await state(page)).screen, "menu");
});

const PHONE = { context: { viewport: { width: 568, height: 320 }, hasTouch: true, isMobile: true } };

browserTest("a thumb turns the guide's cards in a paused game", PHONE, async ({ page, open }) => {
  await open({ level: "map1_1" });
  await waitForState(page, ({ tick }) => tick > 0);
  await page.getByLabel("Menu", { exact: true }).tap();
  const row = (label) => page.locator(".thumb-menu .row", { hasText: label });
  for (const label of ["GUIDE", "PICKUPS"]) {
    // Any sooner, it would be the second half of a double tap.
    await page.waitForTimeout(450);
    await row(label).tap();
  }
  await page.locator(".thumb-menu .hint", { hasText: "25 points" }).waitFor();
  const [health, place] = [await picture(page, ".thumb-menu .picture"), await row("NEXT").boundingBox()];
  assert.ok((await page.locator(".thumb-menu .picture").boundingBox()).height > 60);
  await page.waitForTimeout(450);
  await row("NEXT").locator(".more").tap();
  await row("2 OF").waitFor();
  assert.notEqual(await picture(page, ".thumb-menu .picture"), health);
  assert.deepEqual(await row("NEXT").boundingBox(), place);
});

browserTest("a hint comes once, and captions point to sounds that are muted", async (fixtures) => {
  const { page } = fixtures;
  await addCorridor(fixtures);
  await enterCorridor(fixtures);
  assert.match((await hold(page, ["KeyW"], 20)).hint, /^HEALTH: Gives back 5/);
  assert.match(await narration(page), /gives back 5/);
  await until(async () => (await records(page)).options.text.includes("hint-health seen"));

  await enterCorridor(fixtures);
  const again = await hold(page, ["KeyW"], 20);
  assert.deepEqual([again.text, again.hint, again.captions], ["health bonus!", "", [[]]]);
  await page.keyboard.press("Escape");
  for (const label of ["OPTIONS", "COMFORT", "CAPTIONS"]) await choose(page, label);
  for (let menus = 3; menus > 0; menus--) await page.keyboard.press("Escape");
  assert.ok((await hold(page, ["KeyW"], 18)).captions[0].includes("DOOR OPENS: AHEAD"));
  await repeatUntil(
    () => state(page),
    ({ captions }) => captions[0].includes("LOADER FIRES: RIGHT"),
    () => showFrames(page, 10),
  );
});

/** Has the page's timers run only when the test says so, and returns the function that lets seconds pass for them. */
async function takeTimers(page) {
  await page.addInitScript(() => {
    const everySecond = (window.everySecond = []);
    const { setInterval } = window;
    window.setInterval = (run, ms) => (ms === 1000 ? -everySecond.push(run) : setInterval(run, ms));
  });
  return (seconds) =>
    page.evaluate(async (seconds) => {
      for (; seconds > 0; seconds--) {
        for (const run of window.everySecond) run();
        await new Promise((resolve) => setTimeout(resolve));
      }
      return document.querySelector("gloom-player").state();
    }, seconds);
}

browserTest("the title plays a demo, under which it still works as the title", async ({ page, open }) => {
  const idle = await takeTimers(page);
  await open();
  const title = await waitForState(page, ({ screen }) => screen === "title");
  const stored = await records(page);
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ["levelstart", "levelend", "gameover"])
      document.querySelector("gloom-player").addEventListener(type, () => window.heard.push(type));
  });
  async function startDemo() {
    assert.equal((await idle(19)).demo, false);
    await idle(1);
    return waitForState(page, ({ demo }) => demo);
  }
  assert.deepEqual(await startDemo(), { ...title, demo: true });
  const pictures = new Set();
  await until(async () => pictures.add(await picture(page)).size > 4);
  assert.deepEqual([await records(page), await page.evaluate(() => window.heard)], [stored, []]);

  const { menu } = await toMainMenu(page);
  assert.deepEqual((await startDemo()).menu, menu);
  await page.keyboard.press("ArrowDown");
  await waitForState(page, ({ demo, chosen }) => !demo && chosen === 1);

  await page.evaluate(() => document.querySelector("gloom-player").pause());
  assert.equal((await idle(40)).demo, false);
  await choose(page, "SAVES AND REPLAYS");
  await page.getByRole("dialog").waitFor();
  assert.equal((await idle(40)).demo, false);
});

const CALM = { context: { reducedMotion: "reduce" } };

browserTest("with reduced motion there is no demo until it is asked for", CALM, async ({ page, open }) => {
  const idle = await takeTimers(page);
  await open();
  await toMainMenu(page);
  for (const label of ["OPTIONS", "MAP AND HINTS", "TITLE DEMO: OFF"]) await choose(page, label);
  for (let menus = 2; menus > 0; menus--) await page.keyboard.press("Escape");
  await idle(20);
  await waitForState(page, ({ demo }) => demo);
});
