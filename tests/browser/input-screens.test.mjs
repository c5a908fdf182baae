// What happens as one screen gives way to another, and menus under a thumb.

import assert from "node:assert/strict";
import { browserTest, state, until, waitForState } from "./harness/index.mjs";
import { choose, isLocked, middleOf, onPage, openLevel, showFrames } from "./play.support.mjs";

const hint = (page) => page.locator(".stage-hint");

/** Opens a level in which a player with one point of health stands among marines, and waits for their death. */
async function die(fixtures, lives) {
  const { page } = fixtures;
  await openLevel(fixtures, { view: "amiga" });
  await page.locator("gloom-player").evaluate((player, lives) => {
    player.load(`gloom-replay 1\nmap map1_1\nkit 1 ${lives} 1 0 5\n61 U\n`);
    player.resume();
  }, lives);
  await framesUntil(page, ({ players }) => players[0].health === 0);
}

const framesUntil = (page, accept) => until(() => showFrames(page, 20), accept);

/** Moves the pointer down the picture until it is on an item. */
async function pointAt(page, label) {
  for (let y = 0; y < 240; y += 6) {
    const place = await onPage(page, 160, y);
    await page.mouse.move(...place);
    const { menu, chosen } = await state(page);
    if (menu[chosen] === label) return place;
  }
  assert.fail(`No row has ${label}.`);
}

async function click(page, clickCount = 1) {
  await page.mouse.down({ clickCount });
  await page.mouse.up({ clickCount });
}

browserTest("after a death the screen says what to press", async (fixtures) => {
  const { page } = fixtures;
  await die(fixtures, 2);
  await framesUntil(page, ({ text }) => text === "PRESS FIRE TO GO ON");
  assert.match(await hint(page).textContent(), /SPACE or CLICK go on.*R or BACKSPACE hold to rewind/);
  await page.keyboard.press("Space");
  assert.equal((await showFrames(page, 2)).players[0].health, 25);
  assert.equal(await hint(page).textContent(), "");
});

browserTest("fire that goes on into Game over does nothing, and R rewinds from there", async (fixtures) => {
  const { page } = fixtures;
  await die(fixtures, 1);
  await page.mouse.move(320, 240);
  for (let pressesAfter = 0; pressesAfter < 6;) {
    await click(page);
    await page.keyboard.press("Space");
    const { menu, chosen, text } = await showFrames(page, 6);
    if (pressesAfter > 0) assert.deepEqual([text, chosen], ["GAME OVER", 0]);
    if (menu.length > 0) pressesAfter++;
  }
  await page.keyboard.down("KeyR");
  const { text, players } = await showFrames(page, 3);
  assert.deepEqual([text, players[0].health], ["REWINDING", 1]);
});

browserTest(
  "a click resumes, though the menu has come up with Restart under the pointer",
  async (fixtures) => {
    const { page } = fixtures;
    const { tick } = await openLevel(fixtures);
    await page.keyboard.press("Escape");
    await showFrames(page, 1, Infinity);
    const [x, y] = await pointAt(page, "RESTART LEVEL");
    await page.keyboard.press("Escape");
    const leaveWindow = () => page.locator(".stage").blur();
    for (const pause of [() => page.keyboard.press("KeyP"), leaveWindow]) {
      await showFrames(page, 1, Infinity);
      await pause();
      await waitForState(page, ({ paused }) => paused);
      await showFrames(page, 1, Infinity);
      await until(async () => !(await isLocked(page)));
      await page.mouse.click(x + 3, y + 3);
      const resumed = await state(page);
      assert.deepEqual([resumed.paused, resumed.tick], [false, tick]);
      await until(() => isLocked(page));
    }
  },
);

browserTest("a double click acts on one screen only", async ({ page, open }) => {
  await open({ level: "map1_1" });
  await waitForState(page, ({ tick }) => tick > 0);
  await page.keyboard.press("Escape");
  await page.locator(".stage[data-phase=menu]").waitFor();
  await page.mouse.dblclick(...(await pointAt(page, "OPTIONS")));
  const options = await state(page);
  assert.deepEqual([options.text, options.chosen], ["OPTIONS", 0]);
  await page.keyboard.press("Escape");

  await choose(page, "SAVES AND REPLAYS");
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByText(/^Saved /).waitFor();
  await page.mouse.move(...(await middleOf(dialog.getByRole("button", { name: /^Load/ }).first())));
  await click(page);
  await dialog.waitFor({ state: "detached" });
  const loaded = await state(page);
  await click(page, 2);
  assert.deepEqual(await state(page), loaded);
});

browserTest("the key that opened a dialog does nothing in it while it is held", async ({ page, open }) => {
  await open({ level: "map1_1" });
  await waitForState(page, ({ tick }) => tick > 0);
  await page.keyboard.press("Escape");
  const { menu } = await state(page);
  for (let row = 0; menu[row] !== "SAVES AND REPLAYS"; row++) await page.keyboard.press("ArrowDown");
  await page.keyboard.down("Space");
  const dialog = page.getByRole("dialog");
  await dialog.evaluate((dialog) => {
    window.clicks = 0;
    dialog.addEventListener("click", () => window.clicks++);
  });
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("Space");
  await page.keyboard.up("Space");
  assert.equal(await page.evaluate(() => window.clicks), 0);
  await page.keyboard.press("Enter");
  assert.equal(await page.evaluate(() => window.clicks), 1);
});

for (const [way, viewport] of Object.entries({
  upright: { width: 320, height: 568 },
  "on its side": { width: 568, height: 320 },
})) {
  const context = { viewport, hasTouch: true, isMobile: true };
  browserTest(`menu rows fit a thumb on a small phone held ${way}`, { context }, async ({ page, open }) => {
    await open({ level: "map1_1" });
    await waitForState(page, ({ tick }) => tick > 0);
    await page.getByLabel("Menu", { exact: true }).tap();
    const rows = page.locator(".thumb-menu .row");
    const row = (label) => rows.filter({ hasText: label });
    /** Waits for long enough that the tap is not the second of a double tap. */
    const tap = async (target) => (await page.waitForTimeout(450), target.tap());

    for (const label of ["OPTIONS", "CONTROLS", "CHANGE KEYS", "BACK", "BACK", "SOUND"]) {
      await row(label).last().waitFor();
      const { menu } = await state(page);
      await until(async () => (await rows.count()) === menu.length);
      for (const box of await rows.evaluateAll((all) =>
        all.map((row) => row.getBoundingClientRect().toJSON()),
      ))
        assert.ok(box.height >= 44 && box.left >= 0 && box.right <= viewport.width);
      await tap(row(label).last());
    }
    await tap(row("MUSIC VOLUME").locator(".less"));
    await row("MUSIC VOLUME").getByText("7").waitFor();

    for (const label of ["BACK", "BACK", "RESTART LEVEL"]) await tap(row(label));
    await row("TAP TO CONFIRM").waitFor();
    assert.equal((await state(page)).paused, true);
    await tap(row("RESTART LEVEL"));
    await waitForState(page, ({ paused }) => !paused);
  });
}
