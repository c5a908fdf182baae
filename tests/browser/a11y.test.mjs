// The page with a keyboard alone, and as axe sees it.

import assert from "node:assert/strict";
import { audit } from "./harness/axe.mjs";
import { browserTest, waitForState } from "./harness/index.mjs";
import { alertText, ANY_LEVEL, button, inLevel, turn } from "./harness/player.mjs";

/** The text of the control that has the focus. */
const focused = (page) =>
  page.evaluate(
    () => (document.activeElement.shadowRoot?.activeElement ?? document.activeElement).textContent,
  );

for (const [device, viewport] of Object.entries({
  desktop: { width: 800, height: 600 },
  phone: { width: 360, height: 640 },
})) {
  browserTest(`axe finds nothing on a ${device}`, { context: { viewport } }, async ({ page, site, open }) => {
    await open({ autoplay: "off" });
    await audit(page);
    await button(page, "Use your own files").click();
    await page.getByRole("dialog").waitFor();
    await audit(page);

    site.route("/slow/", () => undefined);
    await open({ data: "/slow/" });
    await page.getByRole("progressbar", { name: "Loading" }).waitFor();
    await audit(page);

    await open({ data: "/nothing/" });
    await alertText(page);
    await audit(page);

    await open({ data: "builtin" });
    await waitForState(page);
    await audit(page);
    await open(ANY_LEVEL);
    await waitForState(page, inLevel);
    await audit(page);
  });
}

browserTest(
  "the keyboard alone works the page",
  { context: { viewport: { width: 640, height: 560 } } },
  async ({ page, open }) => {
    await open({ ...ANY_LEVEL, autoplay: "off" });
    await page.keyboard.press("Tab");
    assert.equal(await focused(page), "Play");
    await page.keyboard.press("Enter");
    await turn(page);

    // Tab leaves the game, and reaches the footer.
    for (let presses = 0; (await focused(page)) !== "Your own files"; presses++) {
      assert.ok(presses < 12, "Tab never reached the footer");
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
    await page.getByRole("dialog", { name: "Your own files" }).waitFor();
    assert.equal(await page.locator("gloom-player").evaluate((player) => player.isPaused()), true);
    await page.keyboard.press("Escape");
    await page.getByRole("dialog", { name: "Your own files" }).waitFor({ state: "detached" });
    assert.ok(await page.locator("gloom-player").evaluate((player) => player.matches(":focus-within")));
  },
);
