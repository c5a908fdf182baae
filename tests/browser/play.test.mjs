// The game as a player meets it: from the download and the title to a dead marine, with sound.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { browserTest, repeatUntil, root, state, until, waitForState } from "./harness/index.mjs";
import { choose, hold, openLevel, scene, showFrames, takeDisplay, toMainMenu } from "./play.support.mjs";

const hint = (page) => page.locator(".stage-hint");
const narration = (page) => page.locator(".stage [aria-live]").textContent();

browserTest(
  "downloads the data, and kills a marine by the keyboard",
  { needs: ["data"] },
  async (fixtures) => {
    const { page, site } = fixtures;
    await openLevel(fixtures);
    assert.ok(site.requests.includes("/data/data/maps/map1_1"));
    const having = async (role) => (await scene(page)).objects.filter((object) => object.role === role);
    await repeatUntil(
      () => having("monster"),
      (monsters) => monsters.length > 0,
      () => hold(page, ["KeyW"], 10),
    );
    assert.deepEqual(await having("gib"), []);

    const marines = await having("monster");
    for (let burst = 0; (await having("gib")).length === 0; burst++) {
      assert.ok(burst < 200, "No marine was hit.");
      const { cameras } = await scene(page);
      const [me] = cameras;
      const distance = ({ x, z }) => Math.hypot(x - me.x, z - me.z);
      const [nearest] = (await having("monster")).sort((a, b) => distance(a) - distance(b));
      const bearing = (Math.atan2(nearest.x - me.x, nearest.z - me.z) * 128) / Math.PI;
      const error = ((bearing - (await state(page)).players[0].heading + 640) % 256) - 128;
      const turn = Math.abs(error) < 2 ? [] : [error > 0 ? "ArrowRight" : "ArrowLeft"];
      await hold(page, ["Space", ...turn], Math.ceil(Math.abs(error) / 8) || 1);
    }
    const left = (await having("monster")).map(({ id }) => id);
    assert.ok(marines.some(({ id }) => !left.includes(id)));
  },
);

browserTest(
  "goes from the logo to a level, saying what to press",
  { needs: ["data"] },
  async ({ page, open }) => {
    await page.addInitScript(() => {
      const note = ({ target }) => (window.firstScreen = target.state().screen);
      document.addEventListener("ready", note, { capture: true });
    });
    await open();
    await hint(page).getByText("Press a key or click to start").waitFor();
    assert.equal(await page.evaluate(() => window.firstScreen), "logo");
    await toMainMenu(page);
    await page.keyboard.press("ArrowDown");
    await until(
      () => narration(page),
      (words) => /^two player game, 2 of \d/.test(words),
    );

    await choose(page, "ONE PLAYER GAME");
    const { text } = await waitForState(page, ({ screen }) => screen === "story");
    await until(
      () => narration(page),
      (words) => words === text.toLowerCase(),
    );
    await page.keyboard.press("Space");
    await page.keyboard.press("Space");
    await waitForState(page, ({ level }) => level === "map1_1");
    await hint(page).getByText("W A S D").waitFor();

    await page.reload();
    assert.equal(await until(() => page.evaluate(() => window.firstScreen)), "title");
  },
);

/** Plays a level of a replay with the game's keys, a tick at a time. */
function playLevel(page, level) {
  return page.evaluate((level) => {
    const player = document.querySelector("gloom-player");
    const codes = {
      U: "ArrowUp",
      D: "ArrowDown",
      L: "ArrowLeft",
      R: "ArrowRight",
      F: "Space",
      S: "ShiftLeft",
    };
    const holdKeys = (keys) => {
      for (const [letter, code] of Object.entries(codes)) player.key(code, keys.includes(letter));
    };
    for (const [, count, keys] of level.matchAll(/^(\d+) (\S+)/gm)) {
      holdKeys(keys);
      for (let tick = 0; tick < Number(count); tick++) window.display.frame(40);
    }
    holdKeys("");
  }, level);
}

browserTest("plays three levels in a row, with no prompt left over any of them", async ({ page, open }) => {
  await takeDisplay(page);
  await open({ sound: "off", view: "amiga" });
  await waitForState(page);
  await showFrames(page, 30);
  await toMainMenu(page);
  // The recording presses fire for each shot.
  for (const item of ["OPTIONS", "CONTROLS", "HOLD TO FIRE", "BACK", "BACK"]) await choose(page, item);
  await choose(page, "ONE PLAYER GAME");
  const levels = readFileSync(join(root, "tests/builtin/campaign.replay"), "utf8").split("\nnext\n");
  for (const [number, level] of levels.entries()) {
    await until(
      () => showFrames(page, 5),
      ({ screen }) => screen === "story",
    );
    if (number > 0) await choose(page, "CONTINUE");
    await showFrames(page, 1);
    assert.match(await hint(page).textContent(), /to go on/);
    await repeatUntil(
      () => state(page),
      ({ screen }) => screen !== "story",
      () => page.keyboard.press("Enter"),
    );
    const start = await showFrames(page, 1, Infinity);
    assert.deepEqual([start.level, start.tick], [`map1_${number + 1}`, 0]);
    assert.doesNotMatch(await hint(page).textContent(), /to go on/);
    await playLevel(page, level);
  }
  assert.match((await showFrames(page, 5)).text, /^LEVEL COMPLETE\nTIME 1:23.32/);
  await choose(page, "CONTINUE");
  assert.match((await showFrames(page, 5)).text, /the lamp is lit again/i);
});

browserTest("rewinds half a minute while the key is held", async (fixtures) => {
  const { page } = fixtures;
  const start = await openLevel(fixtures);
  await hold(page, ["ArrowLeft"], 797);
  await page.keyboard.down("KeyR");
  const back = await showFrames(page, 400);
  assert.deepEqual([back.tick, back.players], [start.tick, start.players]);
});

/** Notes the loudest sample that reaches the page's speakers, in `window.loudest`. */
function listen() {
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target) {
    if (this instanceof AudioWorkletNode) window.hasWorklet = true;
    if (target instanceof AudioDestinationNode) {
      const ear = connect.call(this, new AnalyserNode(this.context, { fftSize: 32768 }));
      const samples = new Float32Array(ear.fftSize);
      window.audio = this.context;
      window.loudest = () => (ear.getFloatTimeDomainData(samples), Math.max(...samples));
    }
    return connect.call(this, target);
  };
}
const isLoud = (page) => page.evaluate(() => window.loudest?.() > 0.02);
const audioIs = (page, wanted) =>
  until(() => page.evaluate((wanted) => window.audio?.state === wanted, wanted));

browserTest("the worklet sounds a shot, and a pause rests it", async ({ page, open }) => {
  await page.addInitScript(listen);
  await open({ level: "map1_1" });
  await waitForState(page, ({ tick }) => tick > 0);
  await page.keyboard.press("KeyZ");
  await audioIs(page, "running");
  assert.ok(await page.evaluate(() => window.hasWorklet));
  assert.equal(await isLoud(page), false);
  await page.keyboard.down("Space");
  await until(() => isLoud(page));
  await page.keyboard.press("Escape");
  await audioIs(page, "suspended");
  await page.keyboard.press("Escape");
  await audioIs(page, "running");
  await page.keyboard.press("KeyM");
  await page.getByText("Sound off.").waitFor();
  await audioIs(page, "suspended");
});

browserTest(
  "blocked autoplay shows as muted, until the first key",
  { args: ["--autoplay-policy=document-user-activation-required"] },
  async ({ page, open }) => {
    await page.addInitScript(listen);
    // Playwright's own calls into a page count as gestures, so until the key the page must speak first.
    await page.addInitScript(() => {
      const badge = () => document.querySelector("gloom-player")?.shadowRoot?.querySelector(".stage-muted");
      setInterval(() => badge()?.textContent && console.log(badge().textContent), 100);
    });
    const shown = page.waitForEvent("console", (message) => message.text().startsWith("Muted"));
    await open();
    await shown;
    await page.keyboard.press("Enter");
    await until(() => isLoud(page));
    await page.getByText("Muted").waitFor({ state: "hidden" });
  },
);
