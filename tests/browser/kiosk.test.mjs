// A site's own poster, words and colours, and `hide`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { notFound, passFrames, show } from "./embed.support.mjs";
import { drop } from "./files.support.mjs";
import { browserTest, DIST, root, until, waitForState } from "./harness/index.mjs";
import { alertText, button, snippet, turn } from "./harness/player.mjs";
import { assertAccessible } from "./link.support.mjs";
import { choose, toMainMenu } from "./play.support.mjs";
import { fragmentOf, turning, watchingRun } from "./share.support.mjs";

const part = (page, name) => page.locator(`[part~=${name}]`);
const style = (locator, name) => locator.evaluate((found, name) => getComputedStyle(found)[name], name);
const EVERYTHING = "link files builtin saves copylink video fullscreen textures screenshot install";

browserTest("the poster, the title and the credit are the site's, as text", async (fixtures) => {
  const { page, site } = fixtures;
  site.file("/art.png", readFileSync(join(DIST, "icon-192.png")), "image/png");
  const words = 'game-title="Doom &lt;b>Tower" credit="By &lt;i>Ann&lt;/i>, 1996"';
  await show(fixtures, `<gloom-player data="builtin" poster="art.png" ${words}></gloom-player>`);
  assert.equal(await part(page, "title").innerText(), "Doom <b>Tower");
  assert.equal(await part(page, "credit").innerText(), "By <i>Ann</i>, 1996");
  await until(() => part(page, "poster").evaluate((image) => image.naturalWidth === 192));
  assert.ok(!site.requests.some((path) => path.includes("poster")));
  assert.equal(await page.getByText("This is not Gloom").isVisible(), false);

  await page.evaluate(() =>
    ["data", "game-title", "credit"].map((name) => window.player.removeAttribute(name)),
  );
  assert.deepEqual(
    await Promise.all(["logo", "title", "credit"].map((name) => part(page, name).isVisible())),
    [true, false, false],
  );
});

browserTest("index.html takes them as parameters", async ({ page, open }) => {
  await open({ "game-title": "Tower", credit: "By Ann", autoplay: "off" });
  await part(page, "title").getByText("Tower").waitFor();
  assert.equal(await page.title(), "Tower");
  assert.equal(await page.locator("footer p").innerText(), "By Ann");
  await assertAccessible(page);
});

browserTest("the manual's style sheet reaches the controls", async (fixtures) => {
  const { page } = fixtures;
  await show(fixtures, `<style>${snippet("styles")}</style><gloom-player credit="Ann"></gloom-player>`);
  assert.equal(await style(button(page, "Play"), "backgroundColor"), "rgb(0, 90, 156)");
  assert.equal(await style(button(page, "Use your own files"), "borderRadius"), "8px");
  assert.equal(await style(part(page, "credit"), "fontStyle"), "italic");
  assert.match(await style(part(page, "credit"), "fontFamily"), /^Georgia/);
});

browserTest("what is hidden is not on the cover, in the footer or in the menus", async (fixtures) => {
  const { page, open } = fixtures;
  const asking = /LINK|FILES|SAVES|FULL SCREEN/;
  await open({ hide: "link" });
  const usual = (await toMainMenu(page)).menu.filter((item) => asking.test(item));
  assert.deepEqual(usual, ["SAVES AND REPLAYS", "YOUR OWN FILES"]);

  await open({ hide: EVERYTHING, autoplay: "off" });
  assert.deepEqual(await page.getByRole("button").allTextContents(), ["Play"]);
  await button(page, "Play").click();
  assert.doesNotMatch((await toMainMenu(page)).menu.join(), asking);
  assert.equal(await page.locator("footer").getByRole("button").count(), 0);

  await open({ hide: EVERYTHING, level: "map1_1" });
  await turn(page);
  await drop(page, join(root, "tests/browser/fixtures/porch.map"));
  await turn(page);
  await page.keyboard.press("Escape");
  const paused = await waitForState(page, ({ menu }) => menu.length > 0);
  assert.doesNotMatch(paused.menu.join(), asking);
  assert.equal(paused.level, "map1_1");
  await choose(page, "OPTIONS");
  assert.doesNotMatch((await waitForState(page, ({ menu }) => menu.includes("BACK"))).menu.join(), asking);
});

browserTest("a hidden link takes no invitation, and the replay bar loses its buttons", async (fixtures) => {
  const { page, site } = fixtures;
  await page.goto("/?data=builtin&hide=link#link=abc");
  await toMainMenu(page);
  await passFrames(page);
  assert.ok(!site.requests.some((path) => path.includes("gloom-link")));

  await page.goto(`/?data=builtin&hide=video${fragmentOf(turning(5000))}`);
  await watchingRun(page);
  const display = (request) => style(page.locator(`[data-request=${request}]`), "display");
  assert.notEqual(await display("copylink"), "none");
  assert.equal(await display("video"), "none");
});

browserTest("a failure in a kiosk still has a way forward", async ({ page, site, open }) => {
  site.route("/gone/", notFound);
  await open({ data: "/gone/", hide: "builtin,files" });
  await alertText(page);
  assert.deepEqual(await page.getByRole("button").allTextContents(), ["Try again"]);
  await page.locator("[part~=main-button]:focus").waitFor();
});
