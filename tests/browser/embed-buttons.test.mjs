// A host page that works the game with buttons of its own, which take the focus.

import assert from "node:assert/strict";
import { CORS, LEVEL, passFrames } from "./embed.support.mjs";
import { browserTest, state, waitForState } from "./harness/index.mjs";
import { ANY_LEVEL, button, frameOf, hostElsewhere, inLevel, turn } from "./harness/player.mjs";
import { middleOf, setHidden, turned } from "./play.support.mjs";

const CONTROLS = `<p>
  <button onpointerdown="call('key', 'ArrowLeft', true)" onpointerup="call('key', 'ArrowLeft', false)">Hold</button>
  <button onclick="call('key', 'ArrowRight', true)">Click</button>
  <button onclick="tap('ArrowUp'), tap('Space')">Up and fire</button>
  <button onclick="tap('Escape')">Menu</button>
  <button onclick="tap('ArrowDown')">Down</button>
  <button onclick="call('pause')">Pause</button>
  <button onclick="call(call('isPaused') ? 'resume' : 'pause')">Toggle</button>
  <button>Unrelated</button>
  <input aria-label="Comment">
  <script>tap = (code) => [true, false].forEach((down) => call("key", code, down))</script>`;

const EMBEDS = {
  element: (origin) => `
    <script type="module" src="${origin}/gloom/gloom.js"></script>
    <gloom-player ${LEVEL.replace('"/', `"${origin}/`)} style="width: 400px"></gloom-player>
    <script>call = (name, ...args) => document.querySelector("gloom-player")[name](...args)</script>`,
  iframe: (origin) => `
    <iframe src="${origin}/gloom/?${new URLSearchParams(ANY_LEVEL)}&autoplay=off" width="400" height="300"></iframe>
    <script>call = (call, ...args) => frames[0].postMessage({ gloom: 1, call, args }, "*")</script>`,
};

/** Starts a game that has the focus, and returns the page or frame that holds it. */
async function play(fixtures, kind) {
  const { page, site } = fixtures;
  site.headers = CORS;
  await page.goto(await hostElsewhere(fixtures, (origin) => EMBEDS[kind](origin) + CONTROLS));
  const frame = kind === "iframe" ? await frameOf(page) : page;
  await button(frame, "Play").click();
  await turn(page, frame);
  return frame;
}

async function playsOn(frame, ticks = 10) {
  const { tick } = await waitForState(frame, (state) => inLevel(state) && !state.paused);
  return waitForState(frame, (state) => state.tick > tick + ticks);
}

/** It goes on for longer than a key that was let go of at once would. */
async function keepsTurning(frame, direction) {
  const before = await playsOn(frame, 30);
  await waitForState(frame, (state) => direction * turned(before, state) > 4);
}

for (const kind of Object.keys(EMBEDS)) {
  browserTest(`a button that holds a key steers an ${kind}`, async (fixtures) => {
    const { page } = fixtures;
    const frame = await play(fixtures, kind);
    await page.mouse.move(...(await middleOf(button(page, "Hold"))));
    await page.mouse.down();
    await keepsTurning(frame, -1);
    await page.mouse.up();
    await playsOn(frame);
  });

  browserTest(`a slow click on a button steers an ${kind}`, async (fixtures) => {
    const frame = await play(fixtures, kind);
    await button(fixtures.page, "Click").click({ delay: 300 });
    await keepsTurning(frame, 1);
  });

  browserTest(
    `a tap on a button does not pause an ${kind}`,
    { context: { hasTouch: true } },
    async (fixtures) => {
      const frame = await play(fixtures, kind);
      await button(fixtures.page, "Hold").tap();
      await playsOn(frame, 40);
    },
  );

  browserTest(`an ${kind} that was left pauses, and the host's keys go on with it`, async (fixtures) => {
    const { page } = fixtures;
    const frame = await play(fixtures, kind);
    const waysToLeave = [
      () => page.getByLabel("Comment").click(),
      () => button(page, "Unrelated").click(),
      () => page.keyboard.press("Escape"),
      () => setHidden(frame, true).then(() => setHidden(frame, false)),
    ];
    for (const leave of waysToLeave) {
      await frame.locator(".stage").focus();
      await turn(page, frame);
      await leave();
      await waitForState(frame, ({ paused }) => paused);
      // In the pause menu, these would choose Quit.
      await button(page, "Up and fire").click();
      await playsOn(frame);
    }
  });

  browserTest(`the host's keys work a menu that it opened in an ${kind}`, async (fixtures) => {
    const { page } = fixtures;
    const frame = await play(fixtures, kind);
    for (const name of ["Menu", "Pause"]) {
      await button(page, name).click();
      await button(page, "Down").click();
      await waitForState(frame, ({ paused, chosen }) => paused && chosen === 1);
      await button(page, "Menu").click();
      await playsOn(frame);
    }
  });
}

browserTest("a button that toggles the pause does so at its first click", async (fixtures) => {
  const { page } = fixtures;
  await play(fixtures, "element");
  await button(page, "Toggle").click({ delay: 100 });
  await passFrames(page);
  assert.equal((await state(page)).paused, true);
  await button(page, "Toggle").click({ delay: 100 });
  await playsOn(page);
});
