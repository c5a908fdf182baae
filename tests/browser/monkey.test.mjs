// A seeded monkey presses keys, clicks, reloads and changes tabs. Afterwards every game that it played must be stored.

import assert from "node:assert/strict";
import { browserTest, MIRRORS, state, until, waitForState } from "./harness/index.mjs";
import { records, setHidden, showFrames, takeDisplay } from "./play.support.mjs";

const SEEDS = process.env.GLOOM_MONKEY_SEEDS?.split(",").map(Number) ?? [1, 2];
const ACTIONS = 200;
const KEYS = [
  "Enter",
  "Enter",
  "Enter",
  "Space",
  "Escape",
  "Escape",
  "ArrowDown",
  "ArrowDown",
  "ArrowUp",
  "Tab",
];
const MOVES = ["KeyW", "KeyA", "KeyS", "KeyD", "ArrowLeft", "ArrowRight", "Space"];
const TEN_SECONDS = 250;

/** Returns a function that gives whole numbers below its argument. */
function generator(seed) {
  let value = seed;
  return (below) => Math.floor(((value = (value * 48271 + 11) % 0x7fffffff) / 0x7fffffff) * below);
}

/** Each level of a save or a replay: how it was entered, and the keys of each tick. */
function levelsOf(text = "") {
  return text.split(/^next$/m).map((level) => ({
    entry: level.match(/^(map|mode|kit|campaign|arenas) .*/gm)?.join(),
    ticks: [...level.matchAll(/^(\d+) (.*)/gm)].flatMap(([, count, keys]) => Array(Number(count)).fill(keys)),
  }));
}

const leadsTo = (earlier, later) =>
  earlier.entry === later.entry && earlier.ticks.every((keys, tick) => keys === later.ticks[tick]);

/** The level that the monkey is playing, and not just watching. */
async function levelInHand(page) {
  const text = await page.evaluate(() => {
    const player = document.querySelector("gloom-player");
    return player.state()?.screen === "level" && !player.state().replay ? player.save() : undefined;
  });
  return text && levelsOf(text)[0];
}

class Monkey {
  /** The furthest that each game has been played. */
  played = [];

  constructor(seed, tabs) {
    [this.random, this.tabs] = [generator(seed), tabs];
  }

  pick(choices) {
    return choices[this.random(choices.length)];
  }

  /** Notes where the game has got to. What the monkey itself has taken back by rewinding is not lost. */
  async note(page, before, wasRewind) {
    const now = await levelInHand(page);
    if (!now) return;
    const isTakenBack = (level) =>
      before && wasRewind(before, now) && leadsTo(now, level) && leadsTo(level, before);
    if (!this.played.some((level) => leadsTo(now, level) && !isTakenBack(level)))
      this.played = [...this.played.filter((level) => !leadsTo(level, now) && !isTakenBack(level)), now];
    else this.played = this.played.filter((level) => !isTakenBack(level));
  }

  async act() {
    const [page] = this.tabs;
    const [before, now] = [await levelInHand(page), await state(page)];
    const spot = [24 + this.random(30), 90 + this.random(300)];
    const isPlaying = now?.screen === "level" && !now.paused;
    const offersRewind = now?.menu.includes("REWIND TEN SECONDS");
    let wasRewind = (from, to) =>
      offersRewind && to.ticks.length === Math.max(0, from.ticks.length - TEN_SECONDS);
    // Where no game can be lost, it does not stay long.
    const isSubmenu = now?.menu.includes("BACK") && !now.text.includes("GAME");
    const isAstray = isSubmenu || (await page.getByRole("dialog").count()) > 0;
    const action = this.random(40);
    // The monkey may do anything but agree to delete.
    if (await page.getByRole("alertdialog").isVisible()) await page.keyboard.press("Escape");
    else if (isAstray && action > 24) await page.keyboard.press("Escape");
    else if (now?.screen === "story" && !now.menu.length && action > 10) await page.keyboard.press("Enter");
    else if (action === 0 || action === 39) await page.reload().then(() => waitForState(page));
    else if (action < 3) await this.changeTabs();
    else if (action < 7) await page.mouse.click(...spot);
    else if (action < 11) await page.mouse.dblclick(...spot);
    else if (action === 11 && isPlaying) {
      wasRewind = () => true;
      await this.hold(page, "KeyR", 1 + this.random(5));
    } else if (action < 24 && isPlaying) await this.hold(page, this.pick(MOVES), 4 + this.random(30));
    else if (action < 27 && now?.menu.length) await this.chooseAny(page, now.menu);
    else await page.keyboard.press(this.pick(KEYS));
    await this.note(page, before, wasRewind);
    await showFrames(page, this.pick([1, 3]), 5);
    await this.note(page);
  }

  async hold(page, key, frames) {
    await page.keyboard.down(key);
    await showFrames(page, frames, 5);
    await page.keyboard.up(key);
  }

  async chooseAny(page, menu) {
    for (let step = this.random(menu.length); step > 0; step--) await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
  }

  async changeTabs() {
    await setHidden(this.tabs[0], true);
    await setHidden(this.tabs.reverse()[0], false);
  }
}

for (const seed of SEEDS) {
  browserTest(`a monkey with seed ${seed} loses no game`, async ({ t, page, context, open }) => {
    await context.route(MIRRORS, (route) => route.abort());
    // No content, so that the page stays. To the game, leaving for the editor is the same as a reload.
    await context.route("**/editor.html*", (route) => route.fulfill({ status: 204 }));
    // It must invite nobody.
    await context.addInitScript(() => delete window.RTCPeerConnection);
    await takeDisplay(context);
    const monkey = new Monkey(seed, [page, await context.newPage()]);
    for (const tab of monkey.tabs) {
      await open({ sound: "off", view: "classic", ...(tab !== page && { level: "map1_1" }) }, tab);
      await waitForState(tab);
    }
    for (let action = 0; action < ACTIONS; action++) await monkey.act();
    for (const tab of monkey.tabs) await tab.goto("/blank.html");
    await open();
    await waitForState(page);

    const games = monkey.played.filter(({ ticks }) => ticks.length > 0);
    t.diagnostic(`${games.length} games`);
    assert.ok(games.length >= 3, "this seed plays too little to prove anything");
    async function lost() {
      const stored = Object.values(await records(page)).flatMap(({ earlier, text }) => [earlier, text]);
      const levels = stored.flatMap((text) => levelsOf(text));
      const missing = games.filter((game) => !levels.some((level) => leadsTo(game, level)));
      const lengths = (game) =>
        levels.filter(({ entry }) => entry === game.entry).map(({ ticks }) => ticks.length);
      return missing.map((game) => `${game.entry}: ${game.ticks.length} ticks, and not ${lengths(game)}`);
    }
    await until(lost, (missing) => missing.length === 0);
  });
}
