// Classic at other sizes in the page: the `size` setting, Resolution and Shape, and the choice of a look.

import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { browserTest, repeatUntil, state, until, waitForState } from "./harness/index.mjs";
import { choose, hold, middleOf, openLevel, records, showFrames } from "./play.support.mjs";

const WIDE = { context: { viewport: { width: 960, height: 540 } } };

const sizeOf = (page, layer) => page.locator(layer).evaluate(({ width, height }) => `${width}x${height}`);

async function screenshot(page) {
  const bytes = await page.evaluate(async () => {
    const file = await document.querySelector("gloom-player").screenshot();
    return [...(await file.bytes())];
  });
  return PNG.sync.read(Buffer.from(bytes));
}

async function wholePixelsOf(locator) {
  const sides = Object.entries(await locator.boundingBox());
  return Object.fromEntries(sides.map(([side, length]) => [side, Math.round(length)]));
}

const stageBox = (page) => wholePixelsOf(page.locator(".stage"));

/** Shows frames until the sharp view has a size, by default the stage's, and checks that it then fills the stage. */
async function fillsStage(page, size) {
  const stage = await stageBox(page);
  await repeatUntil(
    () => sizeOf(page, ".stage-sharp"),
    (found) => found === (size ?? `${stage.width}x${stage.height}`),
    () => showFrames(page, 1, 60),
  );
  assert.deepEqual(await wholePixelsOf(page.locator(".stage-sharp")), stage);
}

/** Checks that the top of the window shows the engine's own frame, pixel for pixel, and returns that frame. */
async function showsFrame(page) {
  const [shown, frame] = [PNG.sync.read(await page.screenshot()), await screenshot(page)];
  const top = (picture) => picture.data.subarray(0, 4 * frame.width * 300);
  assert.equal(shown.width, frame.width);
  assert.ok(new Set(top(frame)).size > 8);
  assert.ok(top(shown).equals(top(frame)));
  return frame;
}

browserTest("the address fixes the size, and the page shows the engine's frame", WIDE, async (fixtures) => {
  const { page } = fixtures;
  assert.equal((await openLevel(fixtures, { size: "960x540" })).view, "sharp");
  await hold(page, ["ArrowRight"], 5);
  const { width, height } = await showsFrame(page);
  assert.deepEqual([width, height], [960, 540]);
});

// An emulated ratio would round every box to whole CSS pixels, as no real screen does.
const DENSE = {
  args: ["--force-device-scale-factor=1.25", "--window-size=804,700"],
  context: { viewport: null },
};

browserTest("the display's own resolution is that of the device", DENSE, async (fixtures) => {
  const { page, site } = fixtures;
  await page.goto(site.url("/blank.html"));
  await records(page, { options: { version: 1, text: "gloom-settings 1\nresolution display\nshape fill" } });
  await openLevel(fixtures);
  await showsFrame(page);
});

browserTest("a wrong size is refused in words, and the game goes on at 320x240", async ({ page, open }) => {
  for (const [size, reason] of [
    ["7680x4320", "The largest size is 3840x2160"],
    ["<b>big</b>", "The size “<b>big</b>” cannot be used. A size is a width and a height"],
  ]) {
    await open({ level: "map1_1", size });
    await page.getByText(reason).waitFor();
    assert.equal((await waitForState(page)).view, "deluxe");
    assert.equal((await screenshot(page)).width, 320);
  }
});

browserTest(
  "the view follows the window and the options, and comes back from Rebirth",
  WIDE,
  async (fixtures) => {
    const { page } = fixtures;
    await openLevel(fixtures);
    await page.keyboard.press("Escape");
    for (const item of ["OPTIONS", "PICTURE", "SHAPE", "RESOLUTION"]) await choose(page, item);
    await fillsStage(page, "853x480");
    for (const item of ["RESOLUTION: 2X", "RESOLUTION: 3X"]) await choose(page, item);
    await fillsStage(page);
    for (const [width, height] of [
      [1280, 360],
      [390, 844],
    ]) {
      await page.setViewportSize({ width, height });
      await fillsStage(page);
    }

    for (const item of ["BACK", "BACK"]) await choose(page, item);
    await showFrames(page, 30);
    // The pause menu's second row, in an overlay that is not enlarged.
    await page.mouse.move(195, (await stageBox(page)).height / 2 + 16, { steps: 4 });
    assert.equal((await state(page)).chosen, 1);

    await page.keyboard.press("KeyV");
    await repeatUntil(
      () => page.locator(".stage-rebirth").isVisible(),
      Boolean,
      () => showFrames(page, 1),
    );
    assert.equal(await page.locator(".stage-sharp").isVisible(), false);
    await page.keyboard.press("KeyV");
    await showFrames(page, 1);
    await fillsStage(page);
    assert.equal(await page.locator(".stage-rebirth").isVisible(), false);
  },
);

browserTest(
  "Automatic gives up resolution while frames are late, and takes it back",
  WIDE,
  async (fixtures) => {
    const { page } = fixtures;
    await openLevel(fixtures, { view: "sharp" });
    const overlay = await sizeOf(page, ".stage-frame");
    await showFrames(page, 30, 45);
    assert.ok(parseInt(await sizeOf(page, ".stage-sharp")) < 800);
    assert.equal(await sizeOf(page, ".stage-frame"), overlay);
    await repeatUntil(
      () => sizeOf(page, ".stage-sharp"),
      (size) => size === "960x540",
      () => showFrames(page, 60, 60),
    );
  },
);

browserTest("a newcomer sees a picture of each look, and is asked once", WIDE, async ({ page, open }) => {
  await open();
  await waitForState(page, ({ screen }) => screen === "title");
  await page.keyboard.press("Enter");
  const cards = page.locator(".looks .card");
  await until(async () => (await cards.locator("canvas:not(.undrawn, .impossible)").count()) === 3);
  const pictures = await cards
    .locator("canvas")
    .evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
  assert.equal(new Set(pictures.filter((picture) => picture.length > 3000)).size, 3);

  await page.mouse.click(...(await middleOf(cards.nth(1))));
  await waitForState(page, ({ menu, view }) => menu[0] === "ONE PLAYER GAME" && view === "sharp");
  await page.locator(".looks").waitFor({ state: "hidden" });
  await page.reload();
  await waitForState(page, ({ screen }) => screen === "title");
  await page.keyboard.press("Enter");
  await waitForState(page, ({ menu, view }) => menu[0] === "ONE PLAYER GAME" && view === "sharp");
});

const PHONE = { context: { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true } };

browserTest("the looks fit a small phone that cannot run Rebirth", PHONE, async ({ page, open }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === "webgl2" ? null : getContext.call(this, kind, ...rest);
    };
  });
  await open();
  await waitForState(page, ({ screen }) => screen === "title");
  await page.touchscreen.tap(160, 100);
  const cards = page.locator(".looks .card");
  await cards.nth(2).locator(".impossible").waitFor();
  for (const [width, height] of [
    [568, 320],
    [320, 568],
  ]) {
    await page.setViewportSize({ width, height });
    for (const box of await cards.evaluateAll((all) =>
      all.map((card) => card.getBoundingClientRect().toJSON()),
    ))
      assert.ok(
        box.height >= 44 && box.left >= 0 && box.right <= width && box.top >= 0 && box.bottom <= height,
      );
  }
  await cards.nth(1).tap();
  await waitForState(page, ({ menu, view }) => menu[0] === "ONE PLAYER GAME" && view === "sharp");
});
