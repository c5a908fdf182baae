// Displays of every rate, stalls, hidden tabs, and what the loop costs.

import assert from "node:assert/strict";
import { browserTest, state, waitForState } from "./harness/index.mjs";
import { moved, openLevel, setHidden, showFrames } from "./play.support.mjs";

/** The steps of one of the camera's coordinates, over half a second of frames. */
function cameraSteps(page, coordinate, rate) {
  return page.evaluate(
    ([coordinate, rate]) => {
      const read = () => document.querySelector("gloom-player").scene().cameras[0][coordinate];
      const values = Array.from({ length: rate / 2 }, () => (window.display.frame(1000 / rate), read()));
      return values.slice(1).map((value, frame) => value - values[frame]);
    },
    [coordinate, rate],
  );
}

function assertEven(steps, what) {
  const [least, most] = [Math.min(...steps), Math.max(...steps)];
  assert.ok(least > 0 && most < 1.05 * least, `${what}: steps from ${least} to ${most}`);
}

browserTest("every display gets 25 ticks a second, and even steps", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  for (const rate of [30, 60, 120, 144, 240]) {
    // Half a tick keeps the count clear of a boundary.
    const before = await showFrames(page, 1, rate === 30 ? 50 : 25);
    assert.equal((await showFrames(page, 2 * rate, rate)).tick - before.tick, 50, `${rate} Hz`);

    await page.keyboard.down("KeyW");
    await showFrames(page, 3);
    assertEven(await cameraSteps(page, "z", rate), `Walking at ${rate} Hz`);
    await page.keyboard.up("KeyW");
    await page.keyboard.down("ArrowRight");
    await showFrames(page, 4);
    assertEven(await cameraSteps(page, "heading", rate), `Turning at ${rate} Hz`);
    await page.keyboard.up("ArrowRight");
    await page.keyboard.down("KeyR");
    await showFrames(page, 42);
    await page.keyboard.up("KeyR");
    await showFrames(page, 30);
  }
});

browserTest("a frame that takes a second is not caught up with", async (fixtures) => {
  const before = await openLevel(fixtures);
  assert.equal((await showFrames(fixtures.page, 1, 1)).tick, before.tick + 1);
  assert.equal((await showFrames(fixtures.page, 5)).tick, before.tick + 6);
});

browserTest("a hidden tab pauses, asks for no frames, and never races", async (fixtures) => {
  const { page } = fixtures;
  const before = await openLevel(fixtures);
  await setHidden(page, true);
  assert.equal((await state(page)).paused, true);
  await showFrames(page, 1);
  assert.equal(await page.evaluate(() => window.display.waiting.size), 0);
  await showFrames(page, 1, 1 / 60);
  await setHidden(page, false);
  await page.keyboard.press("Enter");
  assert.equal((await showFrames(page, 6)).tick, before.tick + 5);
});

browserTest("a paused game draws nothing, and asks for no frames", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures, { sound: "on" });
  await page.locator(".stage-frame").evaluate((canvas) => {
    window.draws = 0;
    canvas.getContext("2d").putImageData = () => window.draws++;
  });
  await page.keyboard.press("Escape");
  await showFrames(page, 1);
  // A key that the menu has no use for wakes the loop, and must not keep it awake.
  await page.keyboard.press("KeyZ");
  await showFrames(page, 50);
  assert.deepEqual(await page.evaluate(() => [window.draws, window.display.waiting.size]), [1, 0]);
});

browserTest("losing the focus releases the keys, and pauses", async (fixtures) => {
  const { page } = fixtures;
  await openLevel(fixtures);
  await page.keyboard.down("KeyW");
  await showFrames(page, 3);
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.up("KeyW");
  const before = await waitForState(page, ({ paused }) => paused);
  await page.evaluate(() => document.querySelector("gloom-player").focus());
  await page.keyboard.press("Enter");
  const after = await showFrames(page, 10);
  assert.deepEqual([after.paused, moved(before, after)], [false, 0]);
});

browserTest("the loop makes next to no garbage", async (fixtures) => {
  const { t, page, context } = fixtures;
  await openLevel(fixtures, { sound: "on" });
  await page.keyboard.down("ArrowLeft");
  const FRAMES = 2000;
  await showFrames(page, FRAMES, 240);
  const session = await context.newCDPSession(page);
  await session.send("HeapProfiler.startSampling", {
    samplingInterval: 128,
    includeObjectsCollectedByMinorGC: true,
    includeObjectsCollectedByMajorGC: true,
  });
  await showFrames(page, FRAMES, 240);
  const { profile } = await session.send("HeapProfiler.stopSampling");
  const bytes = ({ callFrame, selfSize, children }, isOurs) => {
    // The test's own requestAnimationFrame does not count.
    isOurs = callFrame.url.includes("/assets/") || (isOurs && !callFrame.functionName.includes("request"));
    return children.reduce((sum, child) => sum + bytes(child, isOurs), isOurs ? selfSize : 0);
  };
  const perFrame = bytes(profile.head, false) / FRAMES;
  t.diagnostic(`${perFrame.toFixed(0)} bytes a frame`);
  // A few boxed numbers cannot be helped. One call of state() is over ten times this.
  assert.ok(perFrame < 100, `${perFrame} bytes a frame`);
});
