// Rebirth on a slow graphics card, which these tests play by holding back WebGL's fences.

import assert from "node:assert/strict";
import { audit } from "./harness/axe.mjs";
import { browserTest, state, until, waitForState } from "./harness/index.mjs";
import { choose, openLevel, showFrames, takeDisplay } from "./play.support.mjs";

const context = { viewport: { width: 320, height: 240 } };
const canvas = (page) => page.locator(".stage-rebirth");

/** `card.isStuck` keeps all work unfinished. `card` also has the number of frames, and the effects last compiled. */
function takeCard(page) {
  return page.addInitScript(() => {
    const card = (window.card = { isStuck: false, frames: 0, effects: "" });
    const gl = WebGL2RenderingContext.prototype;
    const { clear, shaderSource } = gl;
    gl.getSyncParameter = () => (card.isStuck ? gl.UNSIGNALED : gl.SIGNALED);
    gl.clear = function (buffers) {
      card.frames++;
      clear.call(this, buffers);
    };
    gl.shaderSource = function (shader, text) {
      card.effects = [...text.matchAll(/#define (\w+) 1/g)].map(([, name]) => name).join(" ");
      shaderSource.call(this, shader, text);
    };
  });
}
const card = (page) => page.evaluate(() => window.card);
const stick = (page, isStuck) => page.evaluate((isStuck) => (window.card.isStuck = isStuck), isStuck);

/** The share of the engine's own canvas that is not clear. Over Rebirth it has only the HUD. */
const covered = (page) =>
  page.locator(".stage-frame").evaluate((frame) => {
    const surface = new OffscreenCanvas(32, 24).getContext("2d");
    surface.drawImage(frame, 0, 0, 32, 24);
    return surface.getImageData(0, 0, 32, 24).data.filter((level, at) => at % 4 === 3 && level).length / 768;
  });

browserTest("Classic plays until the shaders are compiled", { context }, async (fixtures) => {
  const { page } = fixtures;
  await takeCard(page);
  const { tick } = await openLevel(fixtures, { view: "deluxe" });
  await stick(page, true);
  await page.keyboard.press("KeyV");
  await until(async () => (await showFrames(page, 1, Infinity)) && (await card(page)).effects);
  assert.equal((await showFrames(page, 5)).tick, tick + 5);
  assert.deepEqual([await canvas(page).isVisible(), await covered(page)], [false, 1]);

  await stick(page, false);
  await until(async () => (await showFrames(page, 1, Infinity)) && canvas(page).isVisible());
  assert.ok((await covered(page)) < 0.5);
});

browserTest("a slow card is found out before Rebirth shows", { context }, async (fixtures) => {
  const { page } = fixtures;
  await takeCard(page);
  await page.addInitScript(() => {
    const gl = WebGL2RenderingContext.prototype;
    gl.fenceSync = () => ({ due: performance.now() + 100 });
    gl.getSyncParameter = ({ due }) => (performance.now() < due ? gl.UNSIGNALED : gl.SIGNALED);
    gl.deleteSync = () => {};
  });
  await openLevel(fixtures, { view: "deluxe" });
  await page.keyboard.press("KeyV");
  await until(async () => (await showFrames(page, 1, Infinity)) && canvas(page).isVisible());
  assert.equal((await card(page)).effects, "FOGGY");
  assert.equal(await canvas(page).getAttribute("width"), "96");
});

browserTest("one quick frame passes the trial, unless it is the first", async ({ page, site }) => {
  const module = await site.module('export * from "./www/rebirth/trial"');
  await page.goto(site.url("/blank.html"));
  const verdicts = await page.evaluate(async (module) => {
    const { Trial } = await import(module);
    const after = (...times) => times.map(Trial.prototype.judge, new Trial()).at(-1) ?? "none";
    return [after(0, 10), after(0, 900, 920), after(0, 900, 1400, 1420), after(0, 10, 110, 210)];
  }, module);
  assert.deepEqual(verdicts, ["none", "quick", "quick", "slow"]);
});

browserTest("two frozen frames take the scale to its smallest", { context }, async ({ page, open }) => {
  await takeCard(page);
  await takeDisplay(page);
  await open({ level: "map1_1", sound: "off", view: "rebirth" });
  await waitForState(page);
  const widths = [];
  for (const rate of [60, 1, 60, 1, 1]) {
    await showFrames(page, 1, rate);
    widths.push(await canvas(page).getAttribute("width"));
  }
  assert.deepEqual(widths, ["320", "320", "320", "320", "96"]);
});

browserTest("frames of a second are not put down to the display", async ({ page, site }) => {
  const module = await site.module('export * from "./www/shared/auto-scale"');
  await page.goto(site.url("/blank.html"));
  const scale = await page.evaluate(async (module) => {
    const auto = new (await import(module)).AutoScale();
    for (let frame = 0; frame < 20; frame++) auto.count(1000);
    return auto.scale;
  }, module);
  assert.equal(scale, 0.3);
});

browserTest(
  "frames do not pile up behind a busy card, and the last is drawn",
  { context },
  async (fixtures) => {
    const { page } = fixtures;
    await takeCard(page);
    const { tick } = await openLevel(fixtures, { view: "rebirth" });
    await showFrames(page, 1);
    await stick(page, true);
    const before = (await card(page)).frames;
    for (let frame = 0; frame < 10; frame++) await showFrames(page, 1);
    assert.equal((await state(page)).tick, tick + 11);
    await page.keyboard.press("Escape");
    await showFrames(page, 1);
    const { frames } = await card(page);
    assert.ok(frames - before <= 2, `${frames - before} frames are waiting`);

    await stick(page, false);
    await showFrames(page, 1, Infinity);
    assert.equal((await card(page)).frames, frames + 1);
  },
);

browserTest("slow frames lower the preset, and at last Classic is offered", { context }, async (fixtures) => {
  const { page } = fixtures;
  await takeCard(page);
  await openLevel(fixtures, { view: "rebirth" });
  const offer = page.getByRole("button", { name: "Switch to Classic" });
  const presets = new Set();
  await until(async () => {
    presets.add((await card(page)).effects);
    await showFrames(page, 2, 4);
    return offer.isVisible();
  });
  assert.deepEqual([...presets], ["LIT SHADOWED FOGGY BLOOMING", "LIT FOGGY", "FOGGY"]);
  assert.equal((await state(page)).view, "rebirth");
  await audit(page);

  await offer.press("Enter");
  const { view, paused } = await showFrames(page, 1);
  assert.deepEqual([view, paused, await offer.isVisible()], ["deluxe", false, false]);
});

browserTest("a preset that the player chooses is kept", { context }, async (fixtures) => {
  const { page } = fixtures;
  await takeCard(page);
  await openLevel(fixtures, { view: "rebirth" });
  await page.keyboard.press("Escape");
  for (const item of ["OPTIONS", "REBIRTH", "QUALITY", "QUALITY"]) await choose(page, item);
  await until(async () => {
    await page.keyboard.press("Escape");
    return !(await showFrames(page, 1)).paused;
  });
  await until(async () => (await showFrames(page, 1)) && (await card(page)).effects === "LIT FOGGY");
  for (let spell = 0; spell < 8; spell++) await showFrames(page, 4, 4);
  assert.equal((await card(page)).effects, "LIT FOGGY");
});

browserTest("the preset rises again only after steady fast frames", async ({ page, site }) => {
  const module = await site.module('export * from "./www/rebirth/presets"');
  await page.goto(site.url("/blank.html"));
  const found = await page.evaluate(async (module) => {
    const auto = new (await import(module)).AutoPreset();
    const after = (seconds, period, isFullScale = true) => {
      for (let time = 0; time < 1000 * seconds; time += period) auto.count(period, isFullScale);
      return auto.preset;
    };
    return [
      after(30, 40),
      after(1, 1000),
      after(3, 10),
      after(3.5, 50),
      after(30, 10, false),
      after(5, 10),
      after(7, 10),
    ];
  }, module);
  assert.deepEqual(found, [2, 2, 2, 1, 1, 1, 2]);
});
