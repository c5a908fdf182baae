import assert from "node:assert/strict";
import { audit } from "./harness/axe.mjs";
import { browserTest, until, waitForState } from "./harness/index.mjs";
import { alertText, button, frameOf, hostElsewhere, inLevel } from "./harness/player.mjs";
import { openLevel, showFrames } from "./play.support.mjs";
import { closeSaves, openSaves, playOn, recentGames, saveAs } from "./saves.support.mjs";

const FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";
const WARNING = /may clear your saves/;

/** Counts the requests for lasting storage, and grants them while `window.grants` is set. */
const answerPersist = (page) =>
  page.addInitScript(() => {
    let isGranted = false;
    window.asked = 0;
    navigator.storage.persisted = async () => isGranted;
    navigator.storage.persist = async () => (window.asked++, (isGranted = Boolean(window.grants)));
  });
const asked = (page) => page.evaluate(() => window.asked);

browserTest(
  "the automatic save asks to be kept in a break, and warns once if it is not",
  async (fixtures) => {
    const { page } = fixtures;
    const notice = page.locator(".stage-notices").getByText(WARNING);
    async function playForAMinute() {
      await page.keyboard.down("ArrowLeft");
      await showFrames(page, 16 * 4 * 5, 5);
      await page.keyboard.up("ArrowLeft");
      await until(async () => (await recentGames(page)).length > 0);
      assert.equal(await asked(page), 0);
      await page.keyboard.press("Escape");
      await showFrames(page, 2);
      await until(() => asked(page));
    }
    await answerPersist(page);
    await openLevel(fixtures);
    await playForAMinute();
    await notice.waitFor();

    await page.reload();
    await waitForState(page);
    await playForAMinute();
    await recentGames(page);
    assert.equal(await notice.count(), 0);
    assert.equal(await asked(page), 1);
  },
);

browserTest(
  "Firefox's question comes once, and again on request",
  { context: { userAgent: FIREFOX } },
  async ({ page, open }) => {
    await answerPersist(page);
    await open({ level: "map1_1", sound: "off" });
    await playOn(page);
    await until(() => asked(page));
    await page.reload();
    await playOn(page);
    await openSaves(page);
    await saveAs(page, "One");
    await page.getByText("Saved “One”.").waitFor();
    assert.equal(await asked(page), 0);
    assert.ok(await page.getByRole("dialog").getByText(WARNING).isVisible());
    assert.ok(await button(page, "Open in its own tab").isHidden());

    await page.evaluate(() => (window.grants = true));
    await button(page, "Protect them").click();
    await page.locator(".risk").waitFor({ state: "hidden" });
    await closeSaves(page);
  },
);

/** Pauses a game in another site's frame, and opens its saves. */
async function savesInFrame(fixtures, sandbox) {
  const { page } = fixtures;
  const iframe = (origin) =>
    `<iframe title=Gloom width=600 height=440 sandbox="allow-scripts allow-same-origin ${sandbox}" src="${origin}/gloom/?data=builtin&level=map1_1"></iframe>`;
  await page.goto(await hostElsewhere(fixtures, iframe));
  const frame = await frameOf(page);
  await waitForState(frame, inLevel);
  await frame.locator(".stage").focus();
  await page.keyboard.press("Escape");
  await frame
    .locator(".stage-notices")
    .getByText(/another site's page/)
    .waitFor();
  // The helpers read the frame, and press the page's keys.
  await openSaves(Object.assign(frame, { keyboard: page.keyboard }));
  return frame;
}

browserTest(
  "in another site's frame, the player is warned and offered the game's own tab",
  async (fixtures) => {
    const { context, site } = fixtures;
    const frame = await savesInFrame(fixtures, "allow-popups");
    await audit(frame);
    const [tab] = await Promise.all([
      context.waitForEvent("page"),
      button(frame, "Open in its own tab").click(),
    ]);
    await tab.waitForURL(site.url("/gloom/index.html?data=builtin"));
    await waitForState(tab);
    assert.equal(await tab.evaluate(() => window.opener), null);
  },
);

browserTest("a frame that may not open a tab gives the address", async (fixtures) => {
  const frame = await savesInFrame(fixtures, "");
  await button(frame, "Open in its own tab").click();
  assert.ok((await alertText(frame)).includes(fixtures.site.url("/gloom/index.html?data=builtin")));
});

browserTest("a kiosk that hides the saves has no warning about them", async (fixtures) => {
  const { page } = fixtures;
  await answerPersist(page);
  const iframe = (origin) =>
    `<iframe title=Gloom src="${origin}/gloom/?data=builtin&level=map1_1&hide=saves"></iframe>`;
  await page.goto(await hostElsewhere(fixtures, iframe));
  const frame = await frameOf(page);
  await waitForState(frame, inLevel);
  await frame.locator(".stage").focus();
  await page.keyboard.press("Escape");
  await until(() => asked(frame));
  assert.equal(await frame.getByText(/another site's page/).count(), 0);
});
