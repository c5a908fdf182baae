// What the page lays over the picture keeps clear of what the game draws there.

import assert from "node:assert/strict";
import { browserTest, waitForState } from "./harness/index.mjs";
import { choose, drop, onPage, openLevel, records, showFrames } from "./play.support.mjs";

/** The rows of a 320×240 frame that something covers. */
async function rowsUnder(page, selector) {
  const { y, height } = await page.locator(selector).last().boundingBox();
  const [[, top], [, bottom]] = [await onPage(page, 0, 0), await onPage(page, 0, 240)];
  const [first, last] = [y, y + height].map((edge) => (240 * (edge - top)) / (bottom - top));
  return { first, last };
}

browserTest("a notice is above the pause menu, and below the main menu", async ({ page, open }) => {
  await open({ level: "map1_1" });
  await waitForState(page, ({ tick }) => tick > 0);
  await page.keyboard.press("Escape");
  await drop(page, "bad.save", "Dear diary");
  assert.ok((await rowsUnder(page, ".stage-notices p")).last < 90);

  await choose(page, "QUIT GAME");
  await page.locator(".stage:not([data-in-level])").waitFor();
  await drop(page, "worse.save", "Dear diary");
  assert.ok((await rowsUnder(page, ".stage-notices p")).first > 170);
});

browserTest("the hint on zooming is above the map's words", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  await page.keyboard.press("KeyN");
  await showFrames(page, 1);
  await page.locator(".stage-hint").getByText("zoom").waitFor();
  assert.ok((await rowsUnder(page, ".stage-hint p")).last < 195);
});

for (const viewport of [
  { width: 360, height: 700 },
  { width: 740, height: 340 },
]) {
  const context = { viewport, isMobile: true, hasTouch: true };
  browserTest(
    `no button covers the corner map on a phone ${viewport.width} wide`,
    { context },
    async (fixtures) => {
      const { page } = fixtures;
      await page.goto("/blank.html");
      await records(page, { options: { version: 1, text: "gloom-settings 1\nmap-size corner" } });
      await openLevel(fixtures, { view: "sharp" });
      const { width, height } = await page.locator(".stage").boundingBox();
      const side = Math.min(width / 4, height / 3);
      for (const name of [".touch-menu", ".touch-rewind"]) {
        const box = await page.locator(name).boundingBox();
        assert.ok(box.x + box.width <= width - side || box.y >= side, name);
      }
    },
  );
}
