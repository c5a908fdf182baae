// The main flows, each in Chromium, Firefox and WebKit.

import assert from "node:assert/strict";
import { join } from "node:path";
import { CORS } from "./embed.support.mjs";
import { inEveryEngine, look, watched } from "./flows.support.mjs";
import { root, state, until, waitForState } from "./harness/index.mjs";
import { ANY_LEVEL, inLevel, snippet, turn } from "./harness/player.mjs";
import { choose, hasFired, moved, saveText } from "./play.support.mjs";
import { place, recentGames } from "./saves.support.mjs";

const address = (site, parameters = ANY_LEVEL) => site.url(`/?${new URLSearchParams(parameters)}`);

/** Waits for a picture that is neither dark nor plain. Call it before moving, or a wall may fill the view. */
const seePicture = (page) =>
  until(
    () => look(page),
    ({ lit, colours }) => lit > 0.5 && colours > 16,
  );

async function seeAndTurn(page) {
  await waitForState(page, inLevel);
  await seePicture(page);
  await turn(page);
}

async function holdUntil(page, key, done) {
  await page.keyboard.down(key);
  await until(done);
  await page.keyboard.up(key);
}

async function pause(page) {
  await page.keyboard.press("Escape");
  return waitForState(page, ({ paused }) => paused);
}

async function resume(page) {
  await page.keyboard.press("Escape");
  await waitForState(page, ({ paused }) => !paused);
}

async function toMainMenu(page) {
  await waitForState(page, ({ screen }) => screen === "title");
  await page.keyboard.press("Enter");
  const { menu } = await waitForState(page, ({ menu }) => menu.length > 0);
  if (menu.includes("ORIGINAL")) await choose(page, "ORIGINAL");
}

/** Leaves the page for the title, and carries on from there. */
async function carryOn({ page, site }) {
  await page.goto(address(site, { data: ANY_LEVEL.data }));
  await toMainMenu(page);
  await choose(page, "CARRY ON");
  return waitForState(page, ({ paused }) => paused);
}

/** Runs in the page. `tap` hears what an AudioWorklet puts out. */
function tapWorklet() {
  window.AudioWorkletNode = class extends AudioWorkletNode {
    constructor(context, ...rest) {
      super(context, ...rest);
      window.tap = new AnalyserNode(context, { fftSize: 32768 });
      this.connect(window.tap);
    }
  };
}

function readTap() {
  if (!window.tap) return {};
  const samples = new Float32Array(window.tap.fftSize);
  window.tap.getFloatTimeDomainData(samples);
  return { peak: Math.max(...samples), time: window.tap.context.currentTime };
}

/** Runs in the page. Where the engine's own canvas is clear, Rebirth's shows through. */
function isClearInMiddle(canvas) {
  const surface = new OffscreenCanvas(1, 1).getContext("2d");
  surface.drawImage(canvas, -canvas.width / 2, -canvas.height / 3);
  return surface.getImageData(0, 0, 1, 1).data[3] === 0;
}

/** Shows a snippet of the manual on a site that is cross-site to the game's. */
async function embed({ page, newSite }, html) {
  const host = await newSite();
  const body = html.replaceAll("/gloom/", "/");
  host.file("/host.html", watched(`<!doctype html><html lang=en><title>Museum</title><body>${body}`));
  await page.goto(host.url("/host.html", "localhost"));
}

inEveryEngine({
  async "goes from the title into the campaign"({ page, site }) {
    await page.goto(address(site, { data: ANY_LEVEL.data }));
    await toMainMenu(page);
    await choose(page, "ONE PLAYER GAME");
    // Fire passes each of the story's screens, and does no harm in the level.
    await until(async () => (await page.keyboard.press("Space"), inLevel(await state(page))));
    await seePicture(page);
  },

  async "walks, turns, fires and pauses"({ page, site }) {
    await page.goto(address(site));
    const before = await waitForState(page, inLevel);
    await seePicture(page);
    await holdUntil(page, "KeyW", async () => moved(before, await state(page)) > 0);
    await turn(page);
    await holdUntil(page, "Space", () => hasFired(page));
    await pause(page);
  },

  async "sounds a shot, from the worklet to the sound card"({ page, site }) {
    await page.goto(address(site, { ...ANY_LEVEL, music: "off", autoplay: "off" }));
    await page.evaluate(tapWorklet);
    const loudest = page.desktop.listen();
    await page.click("button", "Play");
    await waitForState(page, inLevel);
    await page.keyboard.down("Space");
    // A browser may want a new gesture for a sound that started after the last.
    const tap = async () => {
      await page.keyboard.up("Space");
      await page.keyboard.down("Space");
      return page.evaluate(readTap);
    };
    const heard = await until(tap, ({ peak }) => peak > 0.05);
    await until(tap, ({ time }) => time > heard.time + 0.5);
    await until(tap, () => loudest() > 0.05);
  },

  async "carries on from a pause, and from a page left in play"(fixtures) {
    const { page, site } = fixtures;
    await page.goto(address(site));
    await turn(page);
    const left = await pause(page);
    assert.deepEqual(place(await carryOn(fixtures)), place(left));

    await resume(page);
    const { tick } = await waitForState(page, ({ tick }) => tick > left.tick);
    assert.ok((await carryOn(fixtures)).tick >= tick);
  },

  async "saves again after the Back button"({ page, site }) {
    await page.goto(address(site, { ...ANY_LEVEL, data: "builtin" }));
    await turn(page);
    await page.goto(site.url("/blank.html"));
    await page.back();
    // The browser may have kept the page, or may load it afresh.
    if ((await waitForState(page, inLevel)).paused) await resume(page);
    await turn(page);
    await pause(page);
    const save = await saveText(page);
    await until(
      () => recentGames(page),
      (games) => games.includes(save),
    );
  },

  async "draws Rebirth with WebGL2"({ page, site }) {
    await page.goto(address(site));
    await waitForState(page, inLevel);
    await page.keyboard.press("KeyV");
    await page.find(".stage-rebirth");
    const hud = await page.find(".stage-frame");
    await until(() => page.evaluate(isClearInMiddle, hud));
    await seePicture(page);
    await turn(page);
    assert.equal((await state(page)).view, "rebirth");
  },

  async "plays a player's own map, and remembers it"({ page, site }) {
    const inPorch = (now) => inLevel(now) && now.level === "porch";
    await page.goto(address(site, { data: "builtin", autoplay: "off" }));
    await page.click("button", "Use your own files");
    await page.find("dialog");
    await page.pick("input[name=files]", join(root, "tests/browser/fixtures/porch.txt"));
    await waitForState(page, inPorch);
    await turn(page);
    await page.goto(address(site, { data: "builtin", level: "porch" }));
    await waitForState(page, inPorch);
  },

  async "plays in another site's frame"(fixtures) {
    const { page, site } = fixtures;
    const query = new URLSearchParams({ ...ANY_LEVEL, autoplay: "off" });
    await embed(fixtures, snippet("iframe", site.origin).replace("index.html", `index.html?${query}`));
    await page.enterFrame();
    await page.click("button", "Play");
    await seeAndTurn(page);
  },

  async "plays as an element in another site's page"(fixtures) {
    const { page, site } = fixtures;
    site.headers = CORS;
    const data = ANY_LEVEL.data.replace(/^\//, site.url());
    const attributes = `data="${data}" level="${ANY_LEVEL.level}" style="width: 560px"`;
    await embed(fixtures, snippet("element", site.origin).replace("<gloom-player", `$& ${attributes}`));
    await page.click("button", "Play");
    await seeAndTurn(page);
  },

  async "plays after a reload with the server stopped"({ page, site }) {
    // Only the service worker can have kept anything.
    site.headers = { "Cache-Control": "no-store" };
    await page.goto(address(site));
    await waitForState(page, inLevel);
    await until(() => page.evaluate(() => navigator.serviceWorker.controller?.state === "activated"));
    site.stop();
    // Firefox's driver would refresh as Shift does, past the service worker.
    await page.goto(address(site));
    await seeAndTurn(page);
  },
});
