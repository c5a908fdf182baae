import assert from "node:assert/strict";
import { audit } from "./harness/axe.mjs";
import { browserTest, waitForState } from "./harness/index.mjs";
import { choose, openLevel, showFrames } from "./play.support.mjs";
import { playOn } from "./saves.support.mjs";

const reportOf = (page) => page.getByLabel("The report").inputValue();
const CLIPBOARD = { context: { permissions: ["clipboard-read", "clipboard-write"] } };

browserTest(
  "the diagnostics are loaded on demand, shown and copied",
  CLIPBOARD,
  async ({ page, site, open }) => {
    await open({ level: "map1_1" });
    await playOn(page);
    await choose(page, "OPTIONS");
    const requests = site.requests.length;
    await choose(page, "DIAGNOSTICS");
    const report = await reportOf(page);
    assert.ok(site.requests.slice(requests).some((path) => path.includes("/dialog-")));
    assert.ok(report.includes(`Browser: ${await page.evaluate(() => navigator.userAgent)}\n`));
    assert.match(report, /^Graphics: WebGL 2, .+, textures up to \d+$/m);
    assert.match(report, /^Sound: .*clock at [\d.]+ s, \d+ Hz/m);
    assert.match(report, /^Storage: working, not persistent, .* used, saved games: 1$/m);
    assert.doesNotMatch(report, /unknown|undefined|NaN|127\.0\.0\.1/);
    await audit(page);
    await page.keyboard.press("Space");
    await page.getByText("Copied.").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), report);
    await page.keyboard.press("Escape");
    await page.locator(".stage:focus").waitFor();
    await waitForState(page, ({ menu }) => menu.includes("DIAGNOSTICS"));
  },
);

browserTest(
  "the diagnostics time the frames of play, and outlast what the browser lacks",
  async (fixtures) => {
    const { page } = fixtures;
    await page.addInitScript(() => {
      for (const name of ["storage", "getGamepads"]) delete Navigator.prototype[name];
    });
    await openLevel(fixtures);
    await showFrames(page, 599, 100);
    await showFrames(page, 1, 4);
    await page.keyboard.press("Escape");
    await page.evaluate(() => window.display.frame(10));
    for (const item of ["OPTIONS", "DIAGNOSTICS"]) await choose(page, item);
    await showFrames(page, 3, 1);
    const report = await reportOf(page);
    assert.match(
      report,
      /^Frames: 96 a second over the last 600; median 10\.0 ms, 99% within 10\.0 ms, longest 250\.0 ms$/m,
    );
    assert.match(report, /^Sound: switched off$/m);
    assert.match(report, /^Storage: working, not persistent, saved/m);
    assert.match(report, /^Gamepads: unknown/m);
  },
);
