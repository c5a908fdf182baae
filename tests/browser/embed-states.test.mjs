// Every method of <gloom-player> in each of its states, as docs/embedding.md has them.

import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { LEVEL, passFrames, show } from "./embed.support.mjs";
import { browserTest, state, until, waitForState } from "./harness/index.mjs";
import { ANY_LEVEL, button, inLevel } from "./harness/player.mjs";

const REPLAY = "gloom-replay 1\nmap map1_1\n5000 L\n";
/** As in www/shared/presses.ts. */
const REPEAT_MS = 400;
const THROWS = "throws";
const NO_GAME = { state: null, scene: null, key: THROWS, screenshot: THROWS, save: THROWS, load: THROWS };
const GAME = { state: "object", scene: "object", screenshot: "picture", save: "string" };
const STARTS = { start: "running", stop: "poster" };

/**
 * For each state: what the methods give, and the state that they lead to once any loading is over.
 * That is `settles` for a method that `leadsTo` does not name.
 */
const STATES = {
  poster: { gives: { ...NO_GAME, isRunning: false, isPaused: false }, leadsTo: STARTS, settles: "poster" },
  stopped: { gives: { ...NO_GAME, isRunning: false, isPaused: false }, leadsTo: STARTS, settles: "poster" },
  failed: { gives: { ...NO_GAME, isRunning: false, isPaused: false }, leadsTo: STARTS, settles: "error" },
  loading: {
    gives: { ...NO_GAME, isRunning: false, isPaused: false },
    leadsTo: { pause: "paused", stop: "poster" },
    settles: "running",
  },
  "loading, paused": {
    gives: { ...NO_GAME, isRunning: false, isPaused: true },
    leadsTo: { resume: "running", stop: "poster" },
    settles: "paused",
  },
  running: {
    gives: { ...GAME, isRunning: true, isPaused: false },
    leadsTo: { pause: "paused", stop: "poster" },
    settles: "running",
  },
  paused: {
    gives: { ...GAME, isRunning: true, isPaused: true },
    leadsTo: { resume: "running", load: "running", stop: "poster" },
    settles: "paused",
  },
  "paused at the title": {
    gives: { ...GAME, scene: null, save: THROWS, isRunning: true, isPaused: true },
    leadsTo: { resume: "running", load: "running", key: "running", stop: "poster" },
    settles: "paused",
  },
};

const METHODS = ["start", "pause", "resume", "stop", "isRunning", "isPaused"].concat(Object.keys(NO_GAME));

/** In the page: brings a new element to a state, calls a method at once, and says what came of it. */
async function attempt({ from, method, save, data }) {
  const player = document.createElement("gloom-player");
  for (const [name, value] of Object.entries({ data, sound: "off" })) player.setAttribute(name, value);
  if (from !== "paused at the title") player.setAttribute("level", "map1_1");
  document.body.replaceChildren(player);

  // The first start fails for want of its replay, and a second finds it.
  if (from === "failed") player.setAttribute("replay", `/${method}.replay`);
  let started;
  if (from !== "poster") started = player.start().catch(() => undefined);
  if (!from.startsWith("loading")) await started;
  if (from.includes("paused")) player.pause();
  if (from === "stopped") player.stop();

  const describe = (value) => {
    if (value instanceof Blob) return "picture";
    return typeof value === "string" || value instanceof Object ? typeof value : value;
  };
  let gave;
  try {
    gave = describe(await player[method](...({ key: ["ArrowDown", true], load: [save] }[method] ?? [])));
  } catch (error) {
    gave = /^(No game is running|There is no game in progress)/.test(error.message)
      ? "throws"
      : error.message;
  }

  await started;
  const cover = player.shadowRoot.querySelector(".cover")?.dataset.screen;
  return { gave, now: cover ?? (player.isPaused() ? "paused" : "running") };
}

async function anySave(fixtures) {
  await show(fixtures, `<gloom-player ${LEVEL} autoplay></gloom-player>`);
  await waitForState(fixtures.page, inLevel);
  return fixtures.page.evaluate(() => window.player.save());
}

for (const [from, { gives, leadsTo, settles }] of Object.entries(STATES)) {
  browserTest(`every method, from the state "${from}"`, async (fixtures) => {
    const save = await anySave(fixtures);
    for (const method of METHODS) {
      let asked = 0;
      fixtures.site.route(`/${method}.replay`, (_, response, next) =>
        asked++ ? response.end(REPLAY) : next(),
      );
      const outcome = await fixtures.page.evaluate(attempt, { from, method, save, data: ANY_LEVEL.data });
      assert.deepEqual(
        { method, ...outcome },
        { method, gave: gives[method], now: leadsTo[method] ?? settles },
      );
    }
  });
}

for (const attributes of [`data="${ANY_LEVEL.data}"`, LEVEL, `${LEVEL} view="rebirth"`]) {
  browserTest(`a screenshot straight after start() has a picture: ${attributes}`, async (fixtures) => {
    await show(fixtures, `<gloom-player ${attributes}></gloom-player>`);
    const file = await fixtures.page.evaluate(async () => {
      await window.player.start();
      return [...new Uint8Array(await (await window.player.screenshot()).arrayBuffer())];
    });
    const { width, height, data } = PNG.sync.read(Buffer.from(file));
    assert.equal(width / height, 4 / 3);
    assert.ok(new Set(data).size > 4, "the screenshot is blank");
  });
}

browserTest(
  "a game that was paused while loading has not begun, and begins on resume()",
  async (fixtures) => {
    const { page } = fixtures;
    await show(fixtures, `<gloom-player ${LEVEL}></gloom-player>`);
    await page.evaluate(() => Promise.all([window.player.start(), window.player.pause()]));
    await passFrames(page);
    assert.equal((await state(page)).tick, 0);
    await page.evaluate(() => window.player.resume());
    await waitForState(page, inLevel);
  },
);

browserTest("a save that is loaded after pause() plays, and a bad one leaves the pause", async (fixtures) => {
  const { page } = fixtures;
  const save = await anySave(fixtures);
  await show(fixtures, `<gloom-player data="${ANY_LEVEL.data}"></gloom-player>`);
  await page.evaluate(() => window.player.start().then(() => window.player.pause()));
  await assert.rejects(page.evaluate(() => window.player.load("not a save")));
  assert.equal(await page.evaluate(() => window.player.isPaused()), true);
  const { tick } = await page.evaluate((save) => (window.player.load(save), window.player.state()), save);
  await waitForState(page, (state) => state.tick > tick);
});

browserTest("autoplay does not undo stop(), but does follow a move", async (fixtures) => {
  const { page } = fixtures;
  await show(fixtures, `<gloom-player ${LEVEL} autoplay></gloom-player>`);
  await waitForState(page, inLevel);
  await page.evaluate(() => document.body.append(window.player));
  await waitForState(page, inLevel);

  const screens = await page.evaluate(() => {
    const { player } = window;
    player.stop();
    const changes = [
      () => player.setAttribute("level", "map1_2"),
      () => player.setAttribute("autoplay", ""),
      () => (player.id = "renamed"),
      () => document.body.append(player),
    ];
    return changes.map((change) => (change(), player.shadowRoot.querySelector(".cover").dataset.screen));
  });
  assert.deepEqual(screens, ["poster", "poster", "poster", "poster"]);
  await button(page, "Play").click();
  assert.equal((await waitForState(page, inLevel)).level, "map1_2");
});

browserTest("stop() rejects a start that is waiting for a silent host", async (fixtures) => {
  const { page, site } = fixtures;
  site.route("/assets/launch", () => undefined);
  await show(fixtures, `<gloom-player ${LEVEL}></gloom-player>`);
  await page.evaluate(() => void (window.started = window.player.start().catch((error) => error.name)));
  await until(() => site.requests.some((path) => path.startsWith("/assets/launch")));
  assert.equal(await page.evaluate(() => (window.player.stop(), window.started)), "AbortError");
});

browserTest(
  "behind the files panel, pause() and resume() say what happens when it closes",
  async (fixtures) => {
    const { page } = fixtures;
    await show(fixtures, `<gloom-player ${LEVEL} autoplay></gloom-player>`);
    await waitForState(page, inLevel);
    const isPaused = () => page.evaluate(() => window.player.isPaused());
    for (const method of ["pause", "resume"]) {
      await page.evaluate(() => window.player.openFiles());
      await page.getByRole("dialog").waitFor();
      await page.evaluate((method) => window.player[method](), method);
      assert.equal(await isPaused(), true);
      // A dialog ignores a quick repeat of the key that was pressed before it opened.
      await page.waitForTimeout(REPEAT_MS);
      await page.keyboard.press("Escape");
      await page.getByRole("dialog").waitFor({ state: "detached" });
      await passFrames(page);
      assert.equal(await isPaused(), method === "pause");
    }
  },
);
