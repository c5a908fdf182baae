// Keyboard, mouse, touch and gamepad.

import assert from "node:assert/strict";
import { browserTest, repeatUntil, state, until, waitForState } from "./harness/index.mjs";
import { choose, hasFired, hold, isLocked, middleOf, moved, onPage, openLevel } from "./play.support.mjs";
import { saveText, scene, setPad, showFrames, touchscreen, turned } from "./play.support.mjs";

/** Sends a made-up event to the game, and returns whether the game kept it from the browser. */
async function isTaken(page, kind, type, init) {
  return page
    .locator(".stage")
    .evaluate(
      (stage, [kind, type, init]) =>
        !stage.dispatchEvent(new window[kind](type, { cancelable: true, ...init })),
      [kind, type, init],
    );
}

const moveMouse = (page, movementX) => isTaken(page, "MouseEvent", "mousemove", { movementX });

browserTest("keys walk, side-step and turn at once, and no tap is lost", async (fixtures) => {
  const { page } = fixtures;
  const start = await openLevel(fixtures);
  await page.keyboard.press("Space");
  await page.keyboard.press("KeyW");
  const tapped = await showFrames(page, 2);
  assert.ok((await hasFired(page)) && moved(start, tapped) > 0);

  const after = await hold(page, ["KeyW", "KeyD", "ArrowLeft"], 4);
  const [from, to] = [tapped.players[0], after.players[0]];
  assert.ok(to.z > from.z && to.x > from.x && turned(tapped, after) < 0);
});

browserTest("the browser keeps its shortcuts and Tab, but does not scroll", async (fixtures) => {
  const { page } = fixtures;
  const start = await openLevel(fixtures);
  const press = (init) => isTaken(page, "KeyboardEvent", "keydown", init);
  for (const modifier of ["ctrlKey", "metaKey", "altKey"]) {
    for (const code of ["KeyW", "KeyR", "ArrowLeft"])
      assert.equal(await press({ code, [modifier]: true }), false);
  }
  for (const code of ["ControlLeft", "AltLeft", "F5", "F11", "Tab"])
    assert.equal(await press({ code }), false);
  assert.deepEqual((await showFrames(page, 5)).players, start.players);
  for (const code of ["Space", "ArrowDown"]) {
    for (const repeat of [false, true]) assert.equal(await press({ code, repeat }), true);
  }
  await page.keyboard.press("Tab");
  await waitForState(page, ({ paused }) => paused);
});

browserTest("an AZERTY keyboard walks, and sees its own letters", async (fixtures) => {
  const { page } = fixtures;
  await page.addInitScript(() => (navigator.keyboard.getLayoutMap = async () => new Map([["KeyA", "q"]])));
  const start = await openLevel(fixtures);
  await isTaken(page, "KeyboardEvent", "keydown", { code: "KeyW", key: "z" });
  assert.ok((await showFrames(page, 5)).players[0].z > start.players[0].z);
  await page.keyboard.press("Escape");
  for (const item of ["OPTIONS", "CONTROLS", "CHANGE KEYS"]) await choose(page, item);
  assert.deepEqual((await state(page)).menu.slice(0, 3), [
    "FORWARD: Z OR UP",
    "BACKWARD: S OR DOWN",
    "STEP LEFT: Q",
  ]);
});

browserTest("the mouse turns on the next frame, fires, and never jumps", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  await page.mouse.click(320, 240);
  await until(() => isLocked(page));
  const { tick } = await showFrames(page, 2);
  assert.ok(await hasFired(page));

  const headingAfter = async (...movements) => {
    for (const movement of movements) await moveMouse(page, movement);
    await showFrames(page, 1, 240);
    return (await scene(page)).cameras[0].heading;
  };
  const [start, first, second] = [await headingAfter(), await headingAfter(4), await headingAfter(2, 400, 2)];
  assert.equal((await state(page)).tick, tick);
  assert.ok(first > start);
  assert.equal(second - first, first - start);

  await moveMouse(page, 100);
  const { players } = await showFrames(page, 2);
  assert.ok(players[0].heading > 5);
  await page.evaluate((save) => document.querySelector("gloom-player").load(save), await saveText(page));
  assert.deepEqual((await state(page)).players, players);
});

browserTest("leaving the pointer lock pauses, and a click resumes", async ({ page, open }) => {
  await open({ level: "map1_1" });
  await waitForState(page, ({ tick }) => tick > 0);
  for (const leave of [
    () => page.evaluate(() => document.exitPointerLock()),
    () => page.keyboard.press("Escape"),
  ]) {
    await page.mouse.click(320, 240);
    await until(() => isLocked(page));
    assert.equal((await state(page)).paused, false);
    await leave();
    await waitForState(page, ({ paused }) => paused);
    await until(async () => !(await isLocked(page)));
  }
  await page.mouse.click(40, 240);
  await until(() => isLocked(page));
});

browserTest("a refused lock pauses once, and keys and dragging still play", async (fixtures) => {
  const { page } = fixtures;
  await page.addInitScript(() => {
    Element.prototype.requestPointerLock = () => Promise.reject(new DOMException("No", "SecurityError"));
  });
  const start = await openLevel(fixtures);
  await page.mouse.click(320, 240);
  await waitForState(page, ({ paused }) => paused);
  await showFrames(page, 1);
  await page.mouse.click(320, 240);
  await page.getByText("Drag it to turn").waitFor();
  const walked = await hold(page, ["KeyW"], 5);
  assert.ok(moved(start, walked) > 0);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(420, 240, { steps: 5 });
  assert.ok(turned(walked, await showFrames(page, 2)) > 0);
});

browserTest("menus follow the pointer, the wheel and a held arrow", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  await page.keyboard.press("Escape");
  const { menu } = await showFrames(page, 1);
  for (let repeat = 0; repeat < 2; repeat++) await page.keyboard.down("ArrowDown");
  await page.keyboard.up("ArrowDown");
  assert.equal((await state(page)).chosen, 2);
  await page.mouse.move(20, 20);
  await page.mouse.wheel(0, -100);
  await waitForState(page, ({ chosen }) => chosen === 1);

  for (let y = 60; menu[(await state(page)).chosen] !== "OPTIONS"; y += 8) {
    assert.ok(y < 240);
    await page.mouse.move(...(await onPage(page, 160, y)));
  }
  await page.mouse.down();
  await page.mouse.up();
  assert.equal((await state(page)).text, "OPTIONS");
});

browserTest("a gamepad is plugged in, plays, and works menus and panels", async (fixtures) => {
  const { page } = fixtures;
  const start = await openLevel(fixtures);
  const lean = async (axes, buttons) => (await setPad(page, { axes, buttons }, 2), showFrames(page, 8));
  const gently = await lean([0, 0, 0.5, 0]);
  await page.getByText("Gamepad connected").waitFor();
  const fully = await lean([0, -1, 1, 0], [7]);
  assert.ok(turned(start, gently) > 0 && turned(gently, fully) > 3 * turned(start, gently));
  assert.ok(moved(gently, fully) > 0 && (await hasFired(page)));

  const press = async (button) => {
    for (const buttons of [[button], []]) {
      await setPad(page, { buttons }, 2);
      await page.evaluate(() => document.querySelector("gloom-player").key("KeyZ", false));
      await showFrames(page, 1);
    }
  };
  await press(9);
  // The loop is asleep now.
  await setPad(page, { buttons: [13] }, 2);
  await waitForState(page, ({ paused, chosen }) => paused && chosen === 1);
  await setPad(page, {}, 2);
  await showFrames(page, 1);
  await repeatUntil(
    () => state(page),
    ({ menu, chosen }) => menu[chosen] === "SAVES AND REPLAYS",
    () => press(13),
  );
  await press(0);
  await page.getByRole("dialog").waitFor();
  await press(0);
  await page.getByText(/^Saved /).waitFor();
  // Past Back up and Restore.
  for (let step = 0; step < 3; step++) await press(13);
  await page.locator(":focus[aria-label^=Load]").waitFor();
  await press(1);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await press(1);
  assert.equal((await state(page)).paused, false);
  await setPad(page, null, 2);
  assert.equal((await state(page)).paused, true);
});

const phones = {
  upright: [
    { width: 360, height: 700 },
    { top: 47, bottom: 34, left: 0, right: 0 },
  ],
  sideways: [
    { width: 700, height: 360 },
    { top: 0, bottom: 21, left: 47, right: 47 },
  ],
};
for (const [way, [viewport, notch]] of Object.entries(phones)) {
  const context = { viewport, hasTouch: true, isMobile: true };
  browserTest(`three fingers move, turn and fire on a phone held ${way}`, { context }, async (fixtures) => {
    const { page } = fixtures;
    const session = await fixtures.context.newCDPSession(page);
    await session.send("Emulation.setSafeAreaInsetsOverride", { insets: notch });
    const start = await openLevel(fixtures);
    for (const control of await page.locator(".touch > :visible").all()) {
      const { x, y, width, height } = await control.boundingBox();
      assert.ok(x >= notch.left && x + width <= viewport.width - notch.right && width >= 44);
      assert.ok(y >= notch.top && y + height <= viewport.height - notch.bottom);
    }

    const touch = await touchscreen(page);
    const at = (name) => middleOf(page.getByLabel(name, { exact: true }));
    const [[x, y], fire, look] = [await at("Move stick"), await at("Fire"), [viewport.width / 2, 150]];
    await touch("touchStart", [[x, y], look, fire]);
    await touch("touchMove", [[x, y - 40], [look[0] + 30, look[1]], fire]);
    const after = await until(
      () => showFrames(page, 2),
      (now) => moved(start, now) > 0 && turned(start, now) > 0,
    );
    assert.ok(after.players[0].z > start.players[0].z && (await hasFired(page)));
    await touch("touchEnd");

    for (let tap = 0; tap < 6; tap++) await page.touchscreen.tap(...fire);
    assert.deepEqual(await page.evaluate(() => [visualViewport.scale, String(getSelection())]), [1, ""]);
    assert.ok(await isTaken(page, "MouseEvent", "contextmenu"));
    assert.equal(await isLocked(page), false);

    const { tick } = await showFrames(page, 20);
    await touch("touchStart", [await at("Rewind")]);
    assert.equal((await showFrames(page, 5)).tick, tick - 10);
    await page.touchscreen.tap(...(await touch("touchEnd").then(() => at("Menu"))));
    assert.equal((await showFrames(page, 1)).text, "PAUSED");
    await page.touchscreen.tap(x, y + 45);
    assert.equal((await state(page)).chosen, 1);
    await page.locator(".thumb-menu").getByText("OPTIONS").tap();
    assert.equal((await state(page)).text, "OPTIONS");
  });
}
