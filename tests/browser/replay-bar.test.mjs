// The replay's bar: its marks and verdict, single ticks, the keys held, and following a player.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { audit } from "./harness/axe.mjs";
import { browserTest, root, state, until, waitForState } from "./harness/index.mjs";
import { button } from "./harness/player.mjs";
import { choose, drop, middleOf, setPad } from "./play.support.mjs";
import { fragmentOf, shareDialog, turning, watchingRun } from "./share.support.mjs";

const CAMPAIGN = readFileSync(join(root, "tests/builtin/campaign.replay"), "utf8");
const TWO_PLAYERS = "gloom-replay 1\nmap map1_1\nmode coop\n30 - -\n1 UF LS\n9000 -200 R\n";

const verdict = (page) => page.locator(".verdict[data-passes]");
const atTick = (page, tick) => waitForState(page, ({ replay, paused }) => paused && replay.tick === tick);
const picture = (page) => page.locator(".stage-frame").evaluate((canvas) => canvas.toDataURL());
const holds = (page, name) => page.getByRole("img", { name, exact: true }).waitFor();

async function watch(page, text, tick) {
  await page.goto(`/?data=builtin&view=classic${fragmentOf(text)}`);
  await button(page, "Pause").click();
  await page.getByLabel("Position").fill(String(tick));
  return atTick(page, tick);
}

/** Where on the bar the marks of a kind are, from 0 to 1. */
async function marks(page, kind) {
  const lines = await page.locator(`.marks .${kind}`).getAttribute("d");
  return [...lines.matchAll(/M([\d.]+)/g)].map(([, place]) => Number(place));
}

browserTest("the bar marks levels, kills and deaths, and gives the verdict", async ({ page }) => {
  const { length } = (await watch(page, CAMPAIGN, 0)).replay;
  assert.equal(await verdict(page).getAttribute("data-passes"), "true");
  const levels = await marks(page, "level");
  assert.equal(levels.length, 3);
  for (const [number, place] of levels.entries()) {
    const tick = Math.round((place + 0.002) * length);
    await page.getByLabel("Position").fill(String(tick));
    assert.equal((await atTick(page, tick)).level, `map1_${number + 1}`);
  }
  assert.ok((await marks(page, "kill")).length > 10);

  await drop(page, "cheat.replay", `${turning(100)}set 1 hitpoints 0\n1 !0\n99 -\n`);
  await watchingRun(page, 200);
  await page.locator(".verdict[data-passes=false]", { hasText: /tick 10[01]/ }).waitFor();
  assert.deepEqual([await marks(page, "level"), await marks(page, "kill")], [[0], []]);
});

browserTest("the page goes on while a long replay is marked", async ({ page }) => {
  await page.addInitScript(() => {
    window.framesWhileChecking = 0;
    requestAnimationFrame(function count() {
      const line = document.querySelector("gloom-player")?.shadowRoot?.querySelector(".verdict");
      if (line?.textContent === "Checking the run…") window.framesWhileChecking++;
      requestAnimationFrame(count);
    });
  });
  await page.goto(`/?data=builtin${fragmentOf(turning(2_000_000, "com1_1"))}`);
  await page.waitForFunction(() => window.framesWhileChecking > 5);
  await drop(page, "short.replay", turning(900));
  await verdict(page).waitFor();
});

browserTest("keys, buttons and a pad step one tick, and show what is held in it", async ({ page }) => {
  await watch(page, TWO_PLAYERS, 30);
  await holds(page, "Player 1 holds nothing");
  await page.keyboard.press("Period");
  await atTick(page, 31);
  await holds(page, "Player 1 holds forward, fire");
  await holds(page, "Player 2 holds side-step left");
  await button(page, "One tick forward").click();
  await holds(page, "Player 1 holds turn left");
  await holds(page, "Player 2 holds turn right");
  await page.getByText("tick 32", { exact: true }).waitFor();
  await page.keyboard.press("Comma");
  await button(page, "One tick back").click();
  await atTick(page, 30);
  await setPad(page, { buttons: [5] });
  await atTick(page, 31);
  await setPad(page, { buttons: [4] });
  await atTick(page, 30);
});

browserTest("either of two players is followed", async ({ page }) => {
  await watch(page, TWO_PLAYERS, 60);
  const list = page.getByLabel("Follow");
  const seen = [await picture(page)];
  const followed = async (value) => {
    await until(async () => (await list.inputValue()) === value);
    seen.push(
      await until(
        () => picture(page),
        (now) => now !== seen.at(-1),
      ),
    );
  };
  await list.selectOption("Player 1");
  await followed("0");
  await page.keyboard.press("KeyF");
  await followed("1");
  await setPad(page, { buttons: [2] });
  await followed("");
  assert.deepEqual([new Set(seen).size, seen[3]], [3, seen[0]]);
});

const controlsHave = (page, opacity) =>
  until(
    () => page.locator(".replay-bar .controls").evaluate((controls) => getComputedStyle(controls).opacity),
    (now) => now === opacity,
  );

browserTest(
  "the controls leave the picture in play, and the verdict outlasts the replay",
  async ({ page }) => {
    await watch(page, turning(9000), 0);
    await button(page, "Play").click();
    await page.mouse.move(320, 100);
    await controlsHave(page, "0");
    await page.mouse.move(330, 100);
    await controlsHave(page, "1");

    await page.keyboard.press("Escape");
    await verdict(page).waitFor({ state: "hidden" });
    await page.keyboard.press("Escape");
    await page.getByLabel("Position").fill("8995");
    await waitForState(page, ({ menu }) => menu.includes("WATCH AGAIN"));
    await page.getByLabel("Position").waitFor({ state: "hidden" });
    await verdict(page).waitFor();
    await choose(page, "MAIN MENU");
    await verdict(page).waitFor({ state: "hidden" });
  },
);

browserTest(
  "a tap where a faded button lies only pauses",
  { context: { hasTouch: true, isMobile: true } },
  async ({ page }) => {
    await watch(page, turning(9000), 0);
    const place = await middleOf(button(page, "Play from here"));
    await page.touchscreen.tap(320, 100);
    await controlsHave(page, "0");
    await page.touchscreen.tap(...place);
    await controlsHave(page, "1");
    const { paused, replay } = await state(page);
    assert.ok(paused && replay);
  },
);

for (const viewport of [
  { width: 320, height: 640 },
  { width: 667, height: 320 },
]) {
  const context = { viewport, isMobile: true, hasTouch: true };
  browserTest(
    `the bar fits a phone ${viewport.width} wide, and axe finds nothing`,
    { context },
    async ({ page }) => {
      await watch(page, TWO_PLAYERS, 60);
      await verdict(page).waitFor();
      for (const control of await page.locator(".replay-bar :is(button, select, input)").all()) {
        const { x, y, width, height } = await control.boundingBox();
        assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height);
        assert.ok(Math.min(width, height) >= 30);
      }
      await audit(page);
      await button(page, "One tick back").tap();
      await atTick(page, 59);
      await button(page, "Copy link").tap();
      await shareDialog(page).waitFor();
      await audit(page);
      await button(page, "Close").tap();
      await button(page, "Play from here").tap();
      await waitForState(page, ({ replay }) => replay === null);
      assert.equal((await state(page)).players.length, 2);
    },
  );
}
