// <gloom-player> in someone else's page.

import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { CORS, LEVEL, passFrames, show } from "./embed.support.mjs";
import { browserTest, mirrorData, state, until, waitForState } from "./harness/index.mjs";
import { ANY_LEVEL, button, hostElsewhere, inLevel, snippet, turn } from "./harness/player.mjs";

const needs = ["data"];

browserTest("the element plays from another site, after a click", { needs }, async (fixtures) => {
  const { context, page, site } = fixtures;
  site.headers = CORS;
  await mirrorData(context);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const address = await hostElsewhere(fixtures, (origin) => snippet("element", origin));
  await page.goto(address, { waitUntil: "networkidle" });
  assert.deepEqual(
    requests.filter((url) => /\.wasm|launch|^https:/.test(url)),
    [],
  );

  await page.locator("gloom-player").evaluate((player) => player.setAttribute("level", "map1_1"));
  await page.mouse.click(30, 30);
  await turn(page);
});

browserTest("the manual's script starts a level and walks", { needs }, async (fixtures) => {
  const { context, page, site } = fixtures;
  site.headers = CORS;
  await mirrorData(context);
  await page.goto(await hostElsewhere(fixtures, (origin) => snippet("script", origin)));
  await page.getByText("Playing map1_1").waitFor();
  const place = ({ players: [{ x, z }] }) => `${x} ${z}`;
  const before = await waitForState(page, inLevel);
  await waitForState(page, (state) => place(state) !== place(before));
});

browserTest("it leaves its host's globals, styles and focus alone", async (fixtures) => {
  const { page } = fixtures;
  const hostile =
    "<style>body { text-transform: lowercase; font-size: 50px } button, div { display: none }</style>";
  await page.goto("/blank.html");
  const globals = () => page.evaluate(() => Object.keys(window).filter((name) => name !== "player"));
  const before = await globals();
  await show(fixtures, `${hostile}<input><p class="cover">Text</p><gloom-player ${LEVEL}></gloom-player>`);
  assert.equal(await button(page, "Use your own files").innerText(), "Use your own files");

  await page.locator("input").first().focus();
  await page.evaluate(() => window.player.start());
  await page.keyboard.type("was d");
  assert.equal(await page.locator("body > input").inputValue(), "was d");
  assert.deepEqual(await globals(), before);
  assert.equal(await page.locator("body > p").evaluate((text) => getComputedStyle(text).position), "static");
});

browserTest("start, pause, resume and stop, with their events", async (fixtures) => {
  const { page } = fixtures;
  await show(fixtures, `<gloom-player ${LEVEL}></gloom-player>`);
  const call = (name) =>
    page.evaluate(async (name) => {
      await window.player[name]();
      return { running: window.player.isRunning(), paused: window.player.isPaused() };
    }, name);
  await page.evaluate(() => {
    window.events = [];
    for (const type of ["progress", "ready", "levelstart", "error"]) {
      window.player.addEventListener(type, ({ detail }) => window.events.push({ type, ...detail }));
    }
  });
  assert.deepEqual(await call("pause"), { running: false, paused: false });
  await assert.rejects(call("save"), /No game is running/);

  assert.deepEqual(await call("start"), { running: true, paused: false });
  await waitForState(page, inLevel);
  await call("start");
  const events = await page.evaluate(() => window.events);
  const progress = events.filter(({ type }) => type === "progress");
  assert.deepEqual(
    events.slice(progress.length).map(({ type }) => type),
    ["ready", "levelstart"],
  );
  assert.equal(events.at(-1).level, "map1_1");
  if (ANY_LEVEL.data !== "builtin") assert.equal(progress.at(-1).loaded, progress.at(-1).total);

  assert.deepEqual(await call("pause"), { running: true, paused: true });
  const { tick } = await state(page);
  await passFrames(page, 15);
  assert.equal((await state(page)).tick, tick);
  assert.deepEqual(await call("resume"), { running: true, paused: false });
  await waitForState(page, (state) => state.tick > tick);

  assert.deepEqual(await call("stop"), { running: false, paused: false });
  assert.equal(await state(page), null);
  await button(page, "Play").click();
  await turn(page);
});

browserTest("a failed start rejects and is an event; a stopped one only rejects", async (fixtures) => {
  await show(fixtures, `<gloom-player data="/nothing/"></gloom-player>`);
  const { stopped, failed, events } = await fixtures.page.evaluate(async () => {
    const { player } = window;
    const events = [];
    player.addEventListener("error", ({ detail }) => events.push(detail.message));
    const first = player.start().catch((error) => error.name);
    player.stop();
    return { stopped: await first, failed: await player.start().catch((error) => error.message), events };
  });
  assert.equal(stopped, "AbortError");
  assert.match(failed, /404/);
  assert.deepEqual(events, [failed]);
});

browserTest("injected keys, screenshots, and save and load", async (fixtures) => {
  const { page } = fixtures;
  await show(fixtures, `<gloom-player ${LEVEL} autoplay></gloom-player>`);
  await waitForState(page, inLevel);
  const { save, saved } = await page.evaluate(() => ({
    save: window.player.save(),
    saved: window.player.state(),
  }));
  await page.evaluate(() => window.player.key("ArrowLeft", true));
  await waitForState(page, (state) => state.players[0].heading !== saved.players[0].heading);

  const bytes = await page.evaluate(async () => [
    ...new Uint8Array(await (await window.player.screenshot()).arrayBuffer()),
  ]);
  const { data } = PNG.sync.read(Buffer.from(bytes));
  assert.ok(new Set(data).size > 8, "the screenshot is blank");

  await assert.rejects(page.evaluate(() => window.player.load("not a save")));
  const loaded = await page.evaluate((save) => {
    window.player.load(save);
    return window.player.state();
  }, save);
  assert.deepEqual([loaded.tick, loaded.players], [saved.tick, saved.players]);
});

browserTest("two on a page are apart, and a removed one is freed", async (fixtures) => {
  const { page } = fixtures;
  await page.addInitScript(() => {
    window.made = [];
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...values) => {
      const instance = await instantiate(...values);
      window.made.push(new WeakRef(instance.exports.memory));
      return instance;
    };
    window.sounds = [];
    window.AudioContext = class extends AudioContext {
      constructor(options) {
        super(options);
        window.sounds.push(this);
      }
    };
  });
  const element = (id) => `<gloom-player id="${id}" ${LEVEL} style="width: 300px"></gloom-player>`;
  await show(fixtures, element("first") + element("second"));
  // Not through locators, whose handles would keep the element's insides alive.
  const states = () =>
    page.evaluate(() => [...document.querySelectorAll("gloom-player")].map((it) => it.state()));
  const living = async () => {
    await page.requestGC();
    return page.evaluate(() => ({
      memories: window.made.filter((memory) => memory.deref()).length,
      sounds: window.sounds.filter((sound) => sound.state !== "closed").length,
    }));
  };

  await page.evaluate(() => document.querySelector("#second").start());
  await page.mouse.click(20, 20);
  const [, second] = await until(states, (both) => both.every((state) => state && inLevel(state)));
  await turn(page);
  assert.equal((await states())[1].players[0].heading, second.players[0].heading);
  const both = await living();
  assert.ok(both.memories >= 2 && both.sounds >= 1, JSON.stringify(both));

  // The host keeps its reference to the first element; that must not keep the game.
  await page.evaluate(() => window.player.remove());
  assert.equal(await page.evaluate(() => window.player.isRunning()), false);
  await until(living, ({ memories }) => memories < both.memories);
  const { tick } = await state(page);
  await waitForState(page, (state) => state.tick > tick);

  await page.evaluate(() => document.querySelector("#second").remove());
  await until(living, ({ memories, sounds }) => memories === 0 && sounds === 0);
});
