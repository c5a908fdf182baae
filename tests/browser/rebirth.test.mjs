// Rebirth in the page: choosing it, losing it, and dressing it in an HD pack.

import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { browserTest, state, until } from "./harness/index.mjs";
import { choose, hold, isLocked, openLevel, saveText, scene, showFrames } from "./play.support.mjs";

const context = { viewport: { width: 400, height: 240 } };
const canvas = (page) => page.locator(".stage-rebirth");

/** Whether Rebirth has been drawn, after a frame in which no time passes. */
async function drawn(page) {
  await showFrames(page, 1, Infinity);
  return canvas(page).isVisible();
}

async function picture(page) {
  const bytes = await page.evaluate(async () => {
    const blob = await document.querySelector("gloom-player").screenshot();
    return [...new Uint8Array(await blob.arrayBuffer())];
  });
  return PNG.sync.read(Buffer.from(bytes));
}

/** The share of the picture's pixels that `accept` likes. */
async function share(page, accept) {
  const { data } = await picture(page);
  const liked = data.filter((_, at) => at % 4 === 0 && accept(...data.subarray(at, at + 3)));
  return liked.length / (data.length / 4);
}

const leaveMenus = (page) =>
  until(async () => {
    await page.keyboard.press("Escape");
    return !(await showFrames(page, 1)).paused;
  });

const isLit = (...levels) => Math.max(...levels) > 16;

browserTest(
  "one key switches the view in mid-fight, and the game is the same",
  { context },
  async (fixtures) => {
    const { page } = fixtures;
    async function play(between) {
      await openLevel(fixtures, { view: "classic" });
      const views = [];
      for (const keys of [["KeyW", "Space"], ["ArrowRight"], ["KeyD", "Space"]]) {
        views.push((await hold(page, keys, 10)).view);
        await between();
      }
      return { views, game: [await saveText(page), await scene(page)] };
    }
    const classic = await play(() => {});
    const mixed = await play(async () => {
      await page.keyboard.press("KeyV");
      if ((await state(page)).view === "rebirth") await until(() => drawn(page));
    });
    assert.deepEqual(classic.views, ["deluxe", "deluxe", "deluxe"]);
    assert.deepEqual(mixed.views, ["deluxe", "rebirth", "deluxe"]);
    assert.deepEqual(mixed.game, classic.game);
  },
);

browserTest("the address chooses Rebirth, which fills the screen", { context }, async (fixtures) => {
  const { page } = fixtures;
  assert.equal((await openLevel(fixtures, { view: "rebirth" })).view, "rebirth");
  assert.deepEqual(await canvas(page).boundingBox(), { x: 0, y: 0, ...context.viewport });
  assert.ok((await share(page, isLit)) > 0.5);
});

browserTest(
  "the render scale falls while frames are late, and rises again",
  { context },
  async (fixtures) => {
    const { page } = fixtures;
    await openLevel(fixtures, { view: "rebirth" });
    const width = () => canvas(page).evaluate(({ width }) => width);
    const widthAfter = (frames, rate) => async () => (await showFrames(page, frames, rate)) && width();
    const fallen = await until(widthAfter(5, 10), (pixels) => pixels < 300);
    await until(widthAfter(180, 60), (pixels) => pixels > fallen);
  },
);

browserTest("without WebGL2, play goes on in Classic with a note", { context }, async (fixtures) => {
  const { page } = fixtures;
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === "webgl2" ? null : getContext.call(this, kind, ...rest);
    };
  });
  const { view, tick } = await openLevel(fixtures, { view: "rebirth" });
  assert.ok(view === "deluxe" && tick > 0);
  await page.getByText("Rebirth needs WebGL2").waitFor();
  assert.ok((await share(page, isLit)) > 0.5);
  await page.keyboard.press("KeyV");
  assert.equal((await showFrames(page, 1)).view, "deluxe");
  await page.getByText("Rebirth cannot run here").waitFor();
});

browserTest(
  "on an upright screen the HUD lies exactly over Rebirth",
  { context: { viewport: { width: 240, height: 420 }, hasTouch: true, isMobile: true } },
  async (fixtures) => {
    const { page } = fixtures;
    await openLevel(fixtures, { view: "rebirth", mode: "coop" });
    await until(() => drawn(page));
    assert.deepEqual(await canvas(page).boundingBox(), await page.locator(".stage-frame").boundingBox());
    const { width, height } = await picture(page);
    assert.equal(width / height, 4 / 3);
  },
);

browserTest(
  "a lost context gives way to Classic, and Rebirth returns with it",
  { context },
  async (fixtures) => {
    const { page } = fixtures;
    const before = await openLevel(fixtures, { view: "rebirth" });
    const extension = await canvas(page).evaluateHandle((canvas) =>
      canvas.getContext("webgl2").getExtension("WEBGL_lose_context"),
    );
    await extension.evaluate((context) => context.loseContext());
    await page.getByText("Rebirth has lost the graphics card").waitFor();
    const { view, tick } = await showFrames(page, 5);
    assert.deepEqual([view, tick, await canvas(page).isVisible()], ["deluxe", before.tick + 5, false]);

    await extension.evaluate((context) => context.restoreContext());
    await until(() => drawn(page));
    assert.equal((await state(page)).view, "rebirth");
    assert.ok((await share(page, isLit)) > 0.5);
  },
);

browserTest("looking up moves only the camera", { context }, async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures, { view: "rebirth" });
  await page.keyboard.press("Escape");
  for (const item of ["OPTIONS", "REBIRTH", "LOOK UP"]) await choose(page, item);
  await leaveMenus(page);
  await page.mouse.click(200, 200);
  await until(() => isLocked(page));
  await drawn(page);
  const before = [await picture(page), await scene(page)];
  for (let step = 1; step <= 5; step++) await page.mouse.move(200, 200 - 20 * step);
  await until(async () => (await drawn(page)) && !(await picture(page)).data.equals(before[0].data));
  assert.deepEqual(await scene(page), before[1]);
});

browserTest("a partial HD pack is used, remembered and removed", { context }, async (fixtures) => {
  const { page } = fixtures;
  const magenta = new PNG({ width: 512, height: 512 });
  magenta.data.fill(Buffer.from([255, 0, 255, 255]));
  const file = (name, buffer) => ({ name, mimeType: "image/png", buffer });
  const floorShare = async () =>
    (await drawn(page)) && share(page, (red, green, blue) => Math.min(red, blue) > 30 + 2 * green);
  async function inPanel(act) {
    await page.keyboard.press("Escape");
    for (const item of ["OPTIONS", "REBIRTH", "HD TEXTURE PACK"]) await choose(page, item);
    await drawn(page);
    await act(page.getByRole("dialog", { name: "HD textures" }));
  }

  await openLevel(fixtures, { view: "rebirth" });
  assert.equal(await floorShare(), 0);
  await inPanel(async (panel) => {
    const files = [file("FLOOR1.PNG", PNG.sync.write(magenta)), file("roof1.png", Buffer.from("text"))];
    await panel.locator("[name=files]").setInputFiles(files);
    await panel.getByText("1 picture is in use").waitFor();
    await panel.getByText("roof1.png: it is not a PNG picture").waitFor();
  });

  await openLevel(fixtures, { view: "rebirth" });
  assert.ok((await until(floorShare, (part) => part > 0.1)) < 0.5, "the walls keep their own pictures");
  await inPanel(async (panel) => {
    await panel.getByRole("button", { name: "Remove" }).click();
    await panel.getByText("No pack is in use").waitFor();
    await panel.getByRole("button", { name: "Close" }).click();
  });
  await leaveMenus(page);
  await until(floorShare, (part) => part === 0);
});
