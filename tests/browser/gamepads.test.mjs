// Gamepads of any layout, their panel, their players and their rumble. src/game/tests/gamepads.rs has the finer rules.

import assert from "node:assert/strict";
import { audit } from "./harness/axe.mjs";
import { browserTest, repeatUntil, state, until, waitForState } from "./harness/index.mjs";
import { choose, hasFired, hold, moved, openLevel, records, setPad } from "./play.support.mjs";
import { showFrames, turned } from "./play.support.mjs";

const JOYSTICK = {
  id: "Competition <b>Pro</b> (Vendor: 0738 Product: 0001)",
  mapping: "",
  count: 2,
  axes: [0, 0],
};
/** A stick, a trigger that rests at −1, and a hat. */
const ODD_PAD = { id: "0079-0006-Odd pad", mapping: "", count: 12, axes: [0, 0, -1, 9 / 7] };
const HAT = { up: -1, right: -3 / 7, down: 1 / 7 };

const panel = (page) => page.getByRole("dialog", { name: "Gamepads" });
const row = (page, name) => panel(page).locator(`li [name=${name}]`);
const says = (page, text) => panel(page).getByRole("status").getByText(text).waitFor();
const shakes = (page) => page.evaluate(() => window.shakes.splice(0));

/** Changes a pad, and waits until the game has seen that. */
async function showPad(page, pad, port = 0) {
  await setPad(page, pad, port);
  await page.evaluate((port) => window.pads[port].seen, port);
}

/** Presses something on a pad, and lets go. */
async function tap(page, pad, change) {
  await showPad(page, { ...pad, ...change });
  await showPad(page, pad);
}

async function openPanel(page) {
  await page.keyboard.press("Escape");
  for (const item of ["OPTIONS", "CONTROLS", "GAMEPADS"]) await choose(page, item);
  await panel(page).waitFor();
}

browserTest("a two-button joystick turns, walks, side-steps and fires as on the Amiga", async (fixtures) => {
  const { page, site } = fixtures;
  const start = await openLevel(fixtures);
  assert.deepEqual(
    site.requests.filter((path) => /\/pads-/.test(path)),
    [],
  );
  await setPad(page, JOYSTICK);
  assert.ok(site.requests.some((path) => /\/pads-/.test(path)));
  const play = async (change) => (await setPad(page, { ...JOYSTICK, ...change }), showFrames(page, 5));
  const walked = await play({ axes: [0, -1] });
  assert.ok(moved(start, walked) > 0 && turned(start, walked) === 0);
  await page.getByText("Button 1 fire").waitFor();
  const stepped = await play({ axes: [1, 0], buttons: [1] });
  assert.ok(stepped.players[0].x > walked.players[0].x && turned(walked, stepped) === 0);
  assert.equal(await hasFired(page), false);
  assert.ok(turned(stepped, await play({ axes: [1, 0], buttons: [0] })) > 0 && (await hasFired(page)));
});

browserTest("a pad with a hat and a trigger keeps still at rest, and its hat steers", async (fixtures) => {
  const { page } = fixtures;
  const start = await openLevel(fixtures);
  await setPad(page, ODD_PAD);
  await setPad(page, { ...ODD_PAD, axes: [0, 0, 1, 9 / 7], buttons: [11] });
  assert.deepEqual((await showFrames(page, 10)).players, start.players);
  await setPad(page, { ...ODD_PAD, axes: [0, 0, -1, HAT.right] });
  assert.ok(turned(start, await showFrames(page, 5)) > 0);
});

browserTest("a pad alone reaches its panel and rebinds itself, and that is kept", async ({ page, open }) => {
  const press = (button) => tap(page, ODD_PAD, { buttons: [button] });
  const push = (way) => tap(page, ODD_PAD, { axes: [0, 0, -1, HAT[way]] });
  const focused = () =>
    panel(page)
      .locator(":focus")
      .evaluate(({ name, className }) => name || className);
  async function pick(name, way = "down") {
    await repeatUntil(
      focused,
      (found) => found === name,
      () => push(way),
    );
    await press(0);
  }
  await open({ level: "map1_1", sound: "off" });
  await waitForState(page, ({ tick }) => tick > 0);
  await setPad(page, ODD_PAD);
  await press(2);
  for (const item of ["OPTIONS", "CONTROLS", "GAMEPADS"]) {
    await repeatUntil(
      () => state(page),
      ({ menu, chosen }) => menu[chosen] === item,
      () => push("down"),
    );
    await press(0);
  }
  await panel(page).waitFor();
  await pick("dead-zone");
  await pick("fire");
  await says(page, "Press or push the control for Fire");
  await tap(page, ODD_PAD, { axes: [0, 0, 1, 9 / 7] });
  await says(page, "Axis 3 + is now Fire.");
  await pick("menu");
  await press(11);
  await says(page, "Button 12 is now Menu.");
  await pick("map");
  await says(page, "Nothing was changed.");
  await press(11);
  await panel(page).waitFor({ state: "detached" });
  const line = "pad:other:0079_0006_Odd_pad dead-zone=20 a2+=fire b11=menu";
  await until(
    () => records(page),
    ({ options }) => options.text.split("\n").includes(line),
  );

  await page.reload();
  await waitForState(page, ({ tick }) => tick > 30);
  await setPad(page, ODD_PAD);
  await setPad(page, { ...ODD_PAD, axes: [0, 0, 1, 9 / 7] });
  await until(() => hasFired(page));
  await showPad(page, ODD_PAD);
  await press(11);
  assert.equal((await state(page)).paused, true);
});

browserTest(
  "the panel works by keyboard on a phone, while pads come and go",
  { context: { viewport: { width: 360, height: 640 } } },
  async ({ page, open }) => {
    await open({ level: "map1_1", sound: "off" });
    await waitForState(page, ({ tick }) => tick > 0);
    await openPanel(page);
    await panel(page).getByText("No gamepad has been found").waitFor();
    await setPad(page, JOYSTICK);
    await setPad(page, { id: "Usual" }, 1);
    const list = panel(page).locator("[name=pad]");
    assert.deepEqual(await list.locator("option").allTextContents(), [
      "1: Competition <b>Pro</b>",
      "2: Usual",
    ]);
    await audit(page);
    assert.ok(
      await panel(page)
        .locator(".body")
        .evaluate((body) => body.scrollWidth <= body.clientWidth),
    );

    await list.selectOption("2: Usual");
    await row(page, "map").press("Enter");
    await page.keyboard.press("Escape");
    await says(page, "Nothing was changed.");
    await row(page, "map").dblclick();
    await showPad(page, { id: "Usual", buttons: [3] }, 1);
    assert.equal(await row(page, "map").locator(".controls").textContent(), "B, Y");
    await panel(page).getByRole("button", { name: "Reset" }).press("Enter");
    assert.equal(await row(page, "map").locator(".controls").textContent(), "B");
    await panel(page).getByRole("button", { name: "Make it gamepad 1" }).press("Enter");
    assert.deepEqual(await list.locator("option").allTextContents(), [
      "1: Usual",
      "2: Competition <b>Pro</b>",
    ]);

    await row(page, "fire").press("Enter");
    await setPad(page, null, 1);
    assert.equal(await row(page, "fire").locator(".controls").textContent(), "Button 1");
    await row(page, "map").press("Enter");
    await tap(page, JOYSTICK, { buttons: [0] });
    await says(page, "Button 1 stays as Fire, which needs another control first.");
    await setPad(page, null);
    await page.keyboard.press("Enter");
    await panel(page).waitFor({ state: "detached" });
    await choose(page, "BACK");
    assert.equal((await state(page)).menu.includes("CONTROLS"), true);
  },
);

browserTest(
  "a pad keeps its player when the other goes, and the other gets theirs back",
  async (fixtures) => {
    const { page, open } = fixtures;
    await open({ autoplay: "off" });
    const text = "gloom-settings 1\nplayer-one gamepad-1\nplayer-two gamepad-2";
    await records(page, { options: { version: 1, text } });
    await openLevel(fixtures, { mode: "coop" });
    /** Which players a pad turns. */
    async function steered(id, port) {
      await page.evaluate(() => document.querySelector("gloom-player").resume());
      const before = await showFrames(page, 2);
      await setPad(page, { id, axes: [0, 0, 1, 0] }, port);
      await showFrames(page, 3);
      await setPad(page, { id }, port);
      const after = await showFrames(page, 2);
      return [0, 1].filter((player) => turned(before, after, player) !== 0);
    }
    assert.deepEqual([await steered("Red", 0), await steered("Blue", 1)], [[0], [1]]);
    await setPad(page, null, 0);
    assert.equal((await state(page)).paused, true);
    assert.deepEqual([await steered("Blue", 1), await steered("Red", 2)], [[1], [0]]);
    for (const port of [1, 2]) await setPad(page, null, port);
    assert.deepEqual([await steered("Blue", 0), await steered("Red", 1)], [[1], [0]]);
  },
);

browserTest("a pad shakes for its own shots, until rumble is switched off", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  async function fire() {
    for (const buttons of [[], [0], []]) {
      await setPad(page, { buttons });
      await showFrames(page, buttons.length > 0 ? 2 : 20);
    }
    return shakes(page);
  }
  const [[port, type, { duration, weakMagnitude }], ...more] = await fire();
  assert.deepEqual([port, type, duration, weakMagnitude > 0, more], [0, "dual-rumble", 50, true, []]);
  await hold(page, ["Space"], 10);
  assert.deepEqual(await shakes(page), []);
  await page.keyboard.press("Escape");
  for (const item of ["OPTIONS", "CONTROLS", "RUMBLE: ON"]) await choose(page, item);
  await page.evaluate(() => document.querySelector("gloom-player").resume());
  assert.deepEqual([await fire(), (await state(page)).paused], [[], false]);
});

browserTest("a pad whose code could not be downloaded says so, and works later", async (fixtures) => {
  const { page } = fixtures;
  const start = await openLevel(fixtures);
  await page.route(/gloom-deferred/, (route) => route.abort());
  const plugging = setPad(page, { axes: [0, 0, 1, 0] });
  await page.getByText("The code for gamepads could not be downloaded").waitFor();
  await page.unroute(/gloom-deferred/);
  await plugging;
  assert.ok(turned(start, await showFrames(page, 5)) > 0);
});
