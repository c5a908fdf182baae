// What other and older browsers lack, imitated in Chromium.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { show } from "./embed.support.mjs";
import { browserTest, DIST, until, waitForState } from "./harness/index.mjs";
import { alertText, button, inLevel } from "./harness/player.mjs";
import { choose } from "./play.support.mjs";

const OLDEST = /Chrome 108, Firefox 121 or Safari 16\.4/;

const OLD_BROWSERS = {
  "Safari 16.3": () => {
    delete Document.prototype.adoptedStyleSheets;
    delete ShadowRoot.prototype.adoptedStyleSheets;
    window.CSSStyleSheet = function () {
      throw new TypeError("Illegal constructor");
    };
  },
  "Firefox 120": () => (CSS.supports = (condition) => !condition.includes(":has(")),
  "Chrome 107": () => (CSS.supports = (condition) => !condition.includes("dvh")),
};

for (const [name, imitate] of Object.entries(OLD_BROWSERS)) {
  browserTest(`${name} is told that it is too old, by the page and the element`, async (fixtures) => {
    const { page, open } = fixtures;
    await page.addInitScript(imitate);
    await open();
    assert.match(await alertText(page), OLDEST);
    await show(fixtures, "<gloom-player data=builtin></gloom-player>");
    await button(page, "Play").click();
    assert.match(await alertText(page), OLDEST);
    // Its styles keep the poster from pushing the words out of the element.
    const [words, element] = await Promise.all(
      [".cover-error", "gloom-player"].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(words.y + words.height <= element.y + element.height && element.height <= 480);
  });
}

browserTest(
  "a browser that cannot read the page's script gets words",
  async ({ page, site, open, errors }) => {
    for (const name of readdirSync(join(DIST, "assets")).filter((name) => name.endsWith(".js"))) {
      // Either would stop Safari 15 from reading the script at all.
      assert.doesNotMatch(
        readFileSync(join(DIST, "assets", name), "utf8"),
        /\bstatic\s*\{|\(\/[^/\n]*\(\?<[!=]/,
        name,
      );
    }
    await page.addInitScript(() => delete Element.prototype.replaceChildren);
    site.route("/assets/page-", (request, response, next) =>
      request.url.endsWith(".js")
        ? response.writeHead(200, { "Content-Type": "text/javascript" }).end("@")
        : next(),
    );
    await open();
    assert.match(await alertText(page), OLDEST);
    errors.length = 0;
  },
);

browserTest("Choose a folder shows only where it works", async ({ page, site }) => {
  const module = await site.module('export * from "./www/shared/picker"');
  await page.goto("/blank.html");
  const mac = (version) =>
    `Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/${version} Safari/605.1.15`;
  const iphone = (version) =>
    `Mozilla/5.0 (iPhone; CPU iPhone OS ${version} like Mac OS X) CriOS/140.0 Mobile`;
  const cases = [
    [mac("16.4"), 0, true],
    [mac("18.3"), 5, false],
    [mac("26.0"), 5, true],
    [iphone("18_3_2"), 5, false],
    [iphone("18_4"), 5, true],
    ["Mozilla/5.0 (Linux; Android 10; K) Chrome/131.0.0.0 Mobile", 5, false],
    ["Mozilla/5.0 (Linux; Android 10; K) Chrome/132.0.0.0 Mobile", 5, true],
    ["Mozilla/5.0 (Android 14; Mobile; rv:141.0) Firefox/141.0", 5, false],
    ["Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:121.0) Firefox/121.0", 10, true],
  ];
  for (const [userAgent, maxTouchPoints, isShown] of cases) {
    await page.evaluate(
      async ([module, facts]) => {
        for (const [name, value] of Object.entries(facts))
          Object.defineProperty(navigator, name, { value, configurable: true });
        document.body.innerHTML = `<button data-pick=files>Files</button><input type=file name=files hidden>
          <button data-pick=folder>Folder</button><input type=file name=folder webkitdirectory hidden>`;
        (await import(module)).takeFiles(document.body, () => undefined);
      },
      [module, { userAgent, maxTouchPoints }],
    );
    assert.equal(await button(page, "Folder").isVisible(), isShown, userAgent);
    assert.ok(await button(page, "Files").isVisible());
  }
});

browserTest(
  "without imageSmoothingQuality, every pixel of a large texture still counts",
  async ({ page, site }) => {
    const module = await site.module('export * from "./www/shared/draw-shrunk"');
    await page.goto("/blank.html");
    const reds = await page.evaluate(async (module) => {
      delete OffscreenCanvasRenderingContext2D.prototype.imageSmoothingQuality;
      const image = new ImageData(64, 64);
      // One column in eight is red.
      for (let pixel = 0; pixel < 64 * 64; pixel++)
        image.data.set([pixel % 8 ? 0 : 255, 0, 0, 255], 4 * pixel);
      const surface = new OffscreenCanvas(8, 8).getContext("2d", { willReadFrequently: true });
      (await import(module)).drawShrunk(surface, await createImageBitmap(image));
      return [...surface.getImageData(0, 0, 8, 8).data.filter((_, place) => place % 4 === 0)];
    }, module);
    assert.ok(
      reds.every((red) => Math.abs(red - 32) <= 3),
      String(reds),
    );
  },
);

browserTest("full screen locks Esc in both ways, and gives it back", async ({ page, open }) => {
  await page.addInitScript(() => {
    const request = Element.prototype.requestFullscreen;
    window.calls = [];
    Element.prototype.requestFullscreen = function ({ keyboardLock }) {
      window.calls.push(keyboardLock);
      return keyboardLock === "browser"
        ? Promise.reject(new DOMException("", "NotSupportedError"))
        : request.call(this);
    };
    navigator.keyboard.lock = async (codes) => window.calls.push(`lock ${codes}`);
    navigator.keyboard.unlock = () => window.calls.push("unlock");
  });
  const expectCalls = (...wanted) =>
    until(
      () => page.evaluate(() => window.calls.join()),
      (calls) => calls === wanted.join(),
    );
  await open({ level: "map1_1" });
  await waitForState(page, inLevel);
  await page.keyboard.press("Escape");
  await choose(page, "FULL SCREEN");
  await expectCalls("browser", "none", "lock Escape");
  await choose(page, "FULL SCREEN");
  await expectCalls("browser", "none", "lock Escape", "unlock");
});
