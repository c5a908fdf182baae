// Making a level: with a mouse, with the keyboard alone, and with fingers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  DESKTOP,
  downloaded,
  draftOf,
  keepNotices,
  levelName,
  openEditor,
  planOf,
  sharedLink,
  SOUND,
  startLevel,
  take,
  walkUntil,
} from "./editor.support.mjs";
import { audit } from "./harness/axe.mjs";
import { browserTest, root, until, waitForState } from "./harness/index.mjs";
import { button, inLevel } from "./harness/player.mjs";
import { choose, records, toMainMenu, touchscreen } from "./play.support.mjs";

const view = (page) => page.locator(".view canvas").evaluate((canvas) => canvas.toDataURL());

browserTest(
  "two rooms, a door, an ambush and an exit are drawn, played to the end, and shared",
  { needs: ["data"], context: DESKTOP },
  async ({ page, open, newContext }) => {
    const notice = await keepNotices(page);
    await open();
    await toMainMenu(page);
    await choose(page, "LEVEL EDITOR");
    await page.getByText(SOUND).waitFor();
    await button(page, "Skip").click();
    await startLevel(page, "An empty level", "Level");
    await page.getByText("There is no start for player 1").waitFor();

    const plan = await planOf(page);
    await take(page, "Room");
    await plan.drag([-1, -4], [2, -2]);
    await plan.drag([0, -2.5], [1, 0]);
    for (const corner of [
      [0, 0],
      [-2, 1],
      [-1, 3],
      [2, 3],
      [3, 1],
      [1, 0],
      [0, 0],
    ])
      await plan.click(corner);
    await take(page, "Object");
    await button(page, "Player 1's start").click();
    await plan.click([0.5, -3.5]);
    await page.getByText("There is no exit").waitFor();
    await button(page, "Marine").click();
    await take(page, "Door");
    await page.mouse.dblclick(...plan.pixel([0.5, -1]));
    await take(page, "Trigger");
    await plan.click([0.5, -0.25]);
    for (const place of [
      [-1, 1.5],
      [2, 1.5],
    ])
      await plan.click(place);
    await take(page, "Exit");
    await plan.drag([0, 2.5], [1, 2.5]);
    await page.getByText(SOUND).waitFor();

    await button(page, "Play").click();
    await page.locator(".stage:focus").waitFor();
    await page.locator(".stage[data-phase=steering]").waitFor();
    // While the player hammers a key, the plan does not come back.
    const hammer = await page.evaluate(() =>
      setInterval(() => dispatchEvent(new KeyboardEvent("keydown", { key: "s" })), 100),
    );
    await walkUntil(page, () => page.locator(".stage:not([data-phase=steering])").waitFor());
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1000)));
    assert.equal(await page.locator(".stage").count(), 1);
    await page.evaluate((timer) => clearInterval(timer), hammer);
    await notice(/^Finished in \d:\d\d, with 0 of 2 monsters/);
    await page.locator("#plan:focus").waitFor();

    await levelName(page).fill("<b>Mine</b>");
    const link = await sharedLink(page);
    // The 1995 executable has played this very file.
    const { name, buffer } = await downloaded(page, "Download the map");
    assert.deepEqual([name, buffer], ["b_mine_b", readFileSync(join(root, "tests/reference/own/drawn.map"))]);
    assert.ok(link.length < 2000, `${link.length} characters`);
    const kept = Object.keys(await records(page)).filter((key) => /automatic|best/.test(key));
    assert.deepEqual(kept, []);

    const friend = await (await newContext()).newPage();
    await friend.goto(link);
    await friend.getByText("This is “<b>Mine</b>”").waitFor();
    assert.equal((await waitForState(friend, inLevel)).players[0].z, 4096 - 3.5 * 256);
    await friend.evaluate(() => {
      document
        .querySelector("gloom-player")
        .addEventListener("levelend", ({ detail }) => (window.ended = detail));
    });
    await walkUntil(friend, () => until(() => friend.evaluate(() => window.ended)));
    assert.equal(await friend.evaluate(() => window.ended.monsters), 2);
  },
);

browserTest(
  "whatever is moved, turned, copied or deleted is undone and redone",
  { context: DESKTOP },
  async ({ page }) => {
    await openEditor(page);
    await button(page, "Skip").click();
    const [plan, drafts] = [await planOf(page), [await draftOf(page)]];
    async function edit(action) {
      await action();
      drafts.push(await draftOf(page));
      assert.notDeepEqual(drafts.at(-1), drafts.at(-2), String(action));
      return drafts.at(-1);
    }
    const hasCorner = ({ lines }, x, z) =>
      lines.filter(({ left, right }) => [left, right].some((end) => end.x === x && end.z === z)).length;

    // The walls beside it stretch.
    assert.equal(hasCorner(await edit(() => plan.drag([-1, -3], [-2, -3])), 3584, 3072), 2);
    await button(page, "Texture 1: dock 0").click();
    await edit(() => button(page, "vault 2").click());
    await edit(() => button(page, "Add a texture").click());
    await edit(() => page.getByLabel("Animate it").check());
    await button(page, "Texture 2: vault 2").click();
    await audit(page);
    const { lines, animations } = await edit(() => button(page, "works 1").click());
    assert.ok(lines.some(({ textures }) => textures.join() === "vault 2,works 1"));
    assert.deepEqual(animations.at(-1), { first: "vault 2", count: 2, period: 4 });

    await page.getByLabel("Grid", { exact: true }).uncheck();
    assert.ok((await edit(() => plan.drag([3, 3], [3.3, 3.3]))).lines.some(({ left }) => left.x % 32 !== 0));
    await page.keyboard.press("g");
    await page.keyboard.press("b");
    await edit(() => plan.drag([0, 2], [1, 2.5]));
    await page.keyboard.press("v");
    await plan.click([0.5, 2]);
    assert.equal(
      (await edit(() => button(page, "Morph").click())).lines.filter(({ kind }) => kind === "shape").length,
      4,
    );
    await edit(() => page.keyboard.press("."));
    await page.keyboard.press("Control+c");
    await page.mouse.move(...plan.pixel([-1, 1.5]));
    assert.equal((await edit(() => page.keyboard.press("Control+v"))).effects.length, 3);
    await page.getByText(SOUND).waitFor();

    await plan.click([2, -3]);
    await edit(() => page.keyboard.press("Delete"));
    await button(page, "Warning The room leaks here.").click();
    const [east, north] = (await page.locator(".position").textContent()).match(/\d+/g).map(Number);
    assert.ok(Math.abs(east - 4608) < 150 && north > 3072 && north < 3584, `${east} ${north}`);

    for (const [key, expected] of [
      ["Control+z", drafts.toReversed()],
      ["Control+Shift+z", drafts],
    ]) {
      for (const draft of expected.slice(1)) {
        await page.keyboard.press(key);
        assert.deepEqual(await draftOf(page), draft);
      }
    }
  },
);

browserTest(
  "the keyboard alone makes a level and plays from the cursor, and axe passes",
  { context: DESKTOP },
  async ({ page }) => {
    const press = async (keys) => {
      for (const key of keys.split(" "))
        await page.keyboard.press(
          { U: "ArrowUp", D: "ArrowDown", R: "ArrowRight", "!": "Enter" }[key] ?? key,
        );
    };
    await openEditor(page);
    await page.getByText(SOUND).waitFor();
    for (const section of ["Events", "Limits", "Level"])
      await page.locator("summary").getByText(section, { exact: true }).press("Enter");
    await audit(page);
    for (const dialog of ["Campaign", "Share", "Help", "Levels"]) {
      await button(page, dialog).press("Enter");
      await page.getByRole("dialog").waitFor();
      await audit(page);
      await button(page, "Close").press("Escape");
      await page.getByRole("dialog").waitFor({ state: "detached" });
    }

    // A side room, with a wisp in it that the view then shows.
    await page.locator("#plan").focus();
    await press("r ! R R R R R R R R R U U U ! !");
    assert.ok((await draftOf(page)).lines.some(({ left }) => left.x === 4224 + 9 * 128));
    await press("o");
    await audit(page);
    await button(page, "Ghoul").press("Enter");
    await page.locator("#plan").focus();
    await press("ArrowLeft ArrowLeft D ! v D D D D");
    const wisp = (await draftOf(page)).things.at(-1);
    assert.deepEqual([wisp.kind, wisp.at], ["ghoul", { x: 5248, z: 3520 }]);
    await page.getByText("7 of 256").waitFor();
    const facingIt = await view(page);
    await press("e e e e e e e e");
    await until(async () => (await view(page)) !== facingIt);
    await press("U U U U ! Shift+ArrowLeft");
    assert.equal((await draftOf(page)).things.at(-1).at.x, 5248 - 128);
    await audit(page);

    await press("p");
    await page.locator(".stage:focus").waitFor();
    await press("Escape");
    await page.locator("#plan:focus").waitFor();
    assert.equal(await page.locator(".stage").count(), 0);
  },
);

browserTest(
  "fingers draw a room, and pinch the plan without drawing",
  { context: { viewport: { width: 800, height: 1100 }, hasTouch: true, isMobile: true } },
  async ({ page }) => {
    await openEditor(page);
    await button(page, "Skip").tap();
    const [plan, touch, before] = [await planOf(page), await touchscreen(page), await draftOf(page)];
    async function swipe(...fingers) {
      await touch(
        "touchStart",
        fingers.map(([from]) => plan.pixel(from)),
      );
      await touch(
        "touchMove",
        fingers.map(([, to]) => plan.pixel(to)),
      );
      await touch("touchEnd");
    }
    await page.getByRole("button", { name: "Room" }).tap();
    await swipe([
      [1, -4],
      [4, -3],
    ]);
    const after = await until(
      () => draftOf(page),
      ({ lines }) => lines.length > before.lines.length,
    );
    await swipe(
      [
        [-1, 0],
        [-2, 0],
      ],
      [
        [1, 0],
        [2, 0],
      ],
    );
    const gap = ({ pixel }) => pixel([1, 0])[0] - pixel([0, 0])[0];
    assert.ok(Math.abs(gap(await planOf(page)) / gap(plan) - 2) < 0.1);
    assert.deepEqual(await draftOf(page), after);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
);
