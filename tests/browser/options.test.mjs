// The options, what the address and the browser ask for, and how the picture is scaled.

import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { browserTest, state, until, waitForState } from "./harness/index.mjs";
import { choose, hasFired, hold, openLevel, records, showFrames } from "./play.support.mjs";

/** Goes to a page of the options from a level, and returns its items. */
async function openOptions(page, ...path) {
  await waitForState(page, ({ screen }) => screen === "level");
  await page.keyboard.press("Escape");
  for (const item of ["OPTIONS", ...path]) await choose(page, item);
  return (await state(page)).menu;
}

const stored = (page, line) =>
  until(
    () => records(page),
    ({ options }) => options?.text.includes(line),
  );

browserTest("options and keys are kept, and two tabs' changes both stay", async (fixtures) => {
  const { page, context, open } = fixtures;
  const other = await context.newPage();
  await openLevel(fixtures);
  await openLevel({ page: other, open: (parameters) => open(parameters, other) });
  await openOptions(page, "PICTURE", "VIEW");
  await showFrames(page, 1);
  await stored(page, "view wide");
  await openOptions(other, "CONTROLS", "CHANGE KEYS", "FIRE");
  await other.keyboard.press("ControlLeft");
  await showFrames(other, 1);
  await stored(other, "key fire ControlLeft");

  await page.reload();
  assert.equal((await waitForState(page)).view, "wide");
  const before = await showFrames(page, 30);
  const after = await hold(page, ["ControlLeft", "ArrowUp"], 5);
  assert.ok((await hasFired(page)) && after.players[0].z > before.players[0].z);
});

browserTest("the address chooses a view and sound for one visit only", async ({ page, open }) => {
  await open({ level: "map1_1", view: "amiga", sound: "off", music: "off" });
  assert.equal((await waitForState(page)).view, "amiga");
  const sound = await openOptions(page, "SOUND", "STEREO");
  assert.ok(sound.includes("MUTE: ON") && sound.includes("MUSIC VOLUME: 0"));
  await stored(page, "stereo");

  await open({ level: "map1_1", view: "classic" });
  assert.equal((await waitForState(page)).view, "deluxe");
  assert.ok((await openOptions(page, "SOUND")).includes("MUTE: OFF"));
  await records(page, { options: { version: 1, text: "gloom-settings 1\nmusic-volume 0" } });
  await open({ level: "map1_1", music: "on" });
  assert.ok((await openOptions(page, "SOUND")).includes("MUSIC VOLUME: 8"));
  await open({ level: "map1_1", view: "<b>best</b>" });
  await page.getByText("There is no view “<b>best</b>”").waitFor();
});

browserTest("reduced motion means fewer flashes, until the player says", async ({ page, open }) => {
  await open({ level: "map1_1" });
  assert.ok((await openOptions(page, "COMFORT")).includes("FLASHES: FULL"));
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.reload();
  assert.ok((await openOptions(page, "COMFORT")).includes("FLASHES: GENTLE"));
  for (const value of ["GENTLE", "OFF"]) await choose(page, `FLASHES: ${value}`);
  await stored(page, "flashes full");
  await page.reload();
  assert.ok((await openOptions(page, "COMFORT")).includes("FLASHES: FULL"));
});

browserTest("full screen comes and goes from the menu", async ({ page, open }) => {
  await open({ level: "map1_1" });
  await openOptions(page);
  for (const wanted of [true, false]) {
    await choose(page, "FULL SCREEN");
    await until(
      () => page.evaluate(() => document.fullscreenElement !== null),
      (full) => full === wanted,
    );
  }
});

/** Paints the frame in stripes a pixel wide, and returns the widths that they have on the device. */
async function stripeWidths(page) {
  await page.locator(".stage-frame").evaluate((canvas) => {
    const surface = canvas.getContext("2d");
    for (let x = 0; x < 320; x++) {
      for (let y = 0; y < 240; y++) {
        surface.fillStyle = (x + y) % 2 ? "#f0f" : "#0f0";
        surface.fillRect(x, y, 1, 1);
      }
    }
  });
  const { width, height, data } = PNG.sync.read(await page.screenshot());
  const letter = (x, y) => ({ 0xff00ff: "a", 0x00ff00: "b" })[data.readUIntBE(4 * (y * width + x), 3)] ?? " ";
  const across = Array.from({ length: width }, (_, x) => letter(x, height >> 1));
  const down = Array.from({ length: height }, (_, y) => letter(width >> 1, y));
  return [across, down].map((line) =>
    line
      .join("")
      .match(/a+|b+/g)
      .map((run) => run.length),
  );
}

for (const [ratio, size, scale] of [
  [1.25, "541,585", 2],
  [2.625, "511,541", 4],
]) {
  // An emulated ratio would round every box to whole CSS pixels, as no real screen does.
  const args = [`--force-device-scale-factor=${ratio}`, `--window-size=${size}`];
  browserTest(
    `pixels are even and sharp at a ratio of ${ratio}`,
    { args, context: { viewport: null } },
    async (fixtures) => {
      await openLevel(fixtures);
      assert.equal(await fixtures.page.evaluate(() => devicePixelRatio), ratio);
      await fixtures.page.keyboard.press("Escape");
      await showFrames(fixtures.page, 1);
      assert.deepEqual(await stripeWidths(fixtures.page), [Array(320).fill(scale), Array(240).fill(scale)]);
    },
  );
}

browserTest("the picture can fill the window, or have a tube's lines", async ({ page, open }) => {
  await page.setViewportSize({ width: 700, height: 510 });
  await open({ level: "map1_1" });
  await openOptions(page, "PICTURE");
  const height = async () => (await page.locator(".stage-frame").boundingBox()).height;
  assert.equal(await height(), 480);
  await choose(page, "SCALING: SHARP");
  await until(height, (height) => height === 510);
  assert.equal(await page.locator(".stage-scanlines").isVisible(), false);
  await choose(page, "SCALING: FILL");
  await page.locator(".stage-scanlines").waitFor();
});
