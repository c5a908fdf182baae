// index.html in another site's iframe.

import assert from "node:assert/strict";
import { browserTest, mirrorData, until, waitForState } from "./harness/index.mjs";
import {
  alertText,
  ANY_LEVEL,
  button,
  frameOf,
  hostElsewhere,
  inLevel,
  snippet,
  turn,
} from "./harness/player.mjs";

const needs = ["data"];
const LEVEL = `?${new URLSearchParams(ANY_LEVEL)}`;
const iframe = (origin, query) => snippet("iframe", origin).replace("index.html", `index.html${query}`);

/** Collects the frame's messages in `window.heard`. */
const LISTEN = "<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>";

/** Sends the page's first frame a message, and returns its answer. */
async function ask(page, request) {
  const id = crypto.randomUUID();
  await page.evaluate((message) => window.frames[0].postMessage(message, "*"), { gloom: 1, id, ...request });
  return until(() => page.evaluate((id) => window.heard.find((message) => message.id === id), id));
}

browserTest(
  "the manual's iframe shows a poster, then the game, with no header",
  { needs },
  async (fixtures) => {
    const { context, page, site } = fixtures;
    await mirrorData(context);
    await page.goto(await hostElsewhere(fixtures, (origin) => snippet("iframe", origin)), {
      waitUntil: "networkidle",
    });
    const frame = await frameOf(page);
    assert.deepEqual(
      site.requests.filter((path) => /\.wasm|launch/.test(path)),
      [],
    );
    await button(frame, "Play").click();
    await waitForState(frame);
  },
);

browserTest("the manual's messages get the state", { needs }, async (fixtures) => {
  await mirrorData(fixtures.context);
  await fixtures.page.goto(await hostElsewhere(fixtures, (origin) => snippet("messages", origin)));
  await fixtures.page.getByText("Playing map1_1").waitFor();
});

browserTest("a cross-site frame plays, and does not scroll its host", async (fixtures) => {
  const { page } = fixtures;
  const tall = `<div style="height: 3000px"></div>`;
  await page.goto(await hostElsewhere(fixtures, (origin) => iframe(origin, `${LEVEL}&autoplay=off`) + tall));
  const frame = await frameOf(page);
  await page.mouse.click(40, 40);
  await waitForState(frame, inLevel);
  for (const key of ["ArrowDown", "ArrowDown", "Space", "Space"]) await page.keyboard.down(key);
  await turn(page, frame);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

browserTest(
  "a sandbox without allow-same-origin asks its owner for CORS, and then plays",
  async (fixtures) => {
    const { page, site } = fixtures;
    const body = (origin) => LISTEN + iframe(origin, LEVEL).replace("allow-same-origin", "");
    const advice = page.waitForEvent("console", (line) =>
      /^Gloom: .*Access-Control-Allow-Origin/.test(line.text()),
    );
    await page.goto(await hostElsewhere(fixtures, body));
    assert.match(await alertText(await frameOf(page)), /^Gloom cannot start.*tell the site's owner\.$/);
    await advice;

    site.headers = { "Access-Control-Allow-Origin": "*" };
    await page.reload();
    const frame = await frameOf(page);
    await waitForState(frame, inLevel);
    await page.locator("iframe").focus();
    await turn(page, frame);
    assert.equal(typeof (await ask(page, { call: "save" })).result, "string");
  },
);

browserTest("messages offer the whole interface, and explain mistakes", async (fixtures) => {
  const { page } = fixtures;
  await page.goto(
    await hostElsewhere(fixtures, (origin) => LISTEN + iframe(origin, `${LEVEL}&autoplay=off`)),
  );
  const result = async (call, ...args) => {
    const answer = await ask(page, { call, args });
    assert.equal(answer.error, undefined);
    return answer.result;
  };
  assert.equal(await result("isRunning"), false);
  assert.match((await ask(page, { call: "save" })).error, /No game is running/);
  assert.match((await ask(page, { gloom: 2, call: "start" })).error, /"gloom": 1/);
  assert.match((await ask(page, { call: "remove" })).error, /must be one of start/);
  assert.match((await ask(page, { call: "constructor" })).error, /must be one of/);
  assert.match((await ask(page, { call: "key", args: ["KeyW"] })).error, /\[string, boolean\]/);

  await result("start");
  const before = await until(() => result("state"), inLevel);
  const save = await result("save");
  await result("key", "ArrowLeft", true);
  await until(
    () => result("state"),
    (state) => state.players[0].heading !== before.players[0].heading,
  );
  await result("key", "ArrowLeft", false);
  await result("load", save);
  assert.equal((await result("state")).players[0].heading, before.players[0].heading);
  await result("screenshot");
  assert.equal(
    await page.evaluate(() => window.heard.find(({ result }) => result instanceof Blob).result.type),
    "image/png",
  );
  await result("pause");
  assert.equal(await result("isPaused"), true);
  await result("stop");
  assert.equal(await result("state"), null);

  const events = await page.evaluate(() => window.heard.map(({ event }) => event));
  const order = events.filter((event) => event && event !== "progress");
  assert.deepEqual(order.slice(0, 3), ["listening", "ready", "levelstart"]);
});

browserTest("only the parent is listened to", async (fixtures) => {
  const { page } = fixtures;
  const sibling = `<iframe srcdoc="<p>An advertisement"></iframe>`;
  const body = (origin) => LISTEN + iframe(origin, `${LEVEL}&autoplay=off`) + sibling;
  await page.goto(await hostElsewhere(fixtures, body));
  const [game, other] = page.mainFrame().childFrames();
  await game.evaluate(() => addEventListener("message", () => (window.reached = true)));
  await other.evaluate(() => parent.frames[0].postMessage({ gloom: 1, id: "other", call: "save" }, "*"));
  await until(() => game.evaluate(() => window.reached));
  // Answers come in order, so the other's would be here by the time of this one.
  await ask(page, { call: "save" });
  assert.deepEqual(await page.evaluate(() => window.heard.filter(({ id }) => id === "other")), []);
});

/** A line for each record in the origin's IndexedDB and localStorage. */
function stored(page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const lines = Object.entries(localStorage).map((entry) => entry.join(" "));
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const storeName of database.objectStoreNames) {
        const store = database.transaction(storeName).objectStore(storeName);
        const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
        lines.push(
          ...keys.map(
            (key, index) => `${name} ${storeName} ${key} ${JSON.stringify(values[index]).slice(0, 2000)}`,
          ),
        );
      }
      database.close();
    }
    return lines;
  });
}

browserTest("frames and links leave the site's own storage as it was", { needs }, async (fixtures) => {
  const { context, page, site, open } = fixtures;
  await mirrorData(context);
  /** Presses on from the title into the campaign, which saves by itself. */
  async function play(frame) {
    await waitForState(frame);
    await frame.evaluate(() => document.querySelector("gloom-player").focus());
    await until(async () => {
      await page.keyboard.press("Enter");
      return inLevel(await waitForState(frame));
    });
    await turn(page, frame);
  }
  await page.goto("/");
  await play(page);
  await page.goto("/blank.html");
  const before = await stored(page);
  assert.ok(
    before.some((line) => line.includes("map1_1") && !line.startsWith("gloom-download")),
    "nothing was saved",
  );

  // On the same origin, the browser does nothing to keep the frame apart.
  site.file("/host.html", `<iframe src="/" width="600" height="400"></iframe>`);
  await page.goto("/host.html");
  const frame = await frameOf(page);
  await button(frame, "Play").click();
  await play(frame);
  await open({ data: "/data/" });
  await play(page);

  await page.goto("/blank.html");
  const after = await stored(page);
  assert.deepEqual(
    before.filter((line) => !after.includes(line)),
    [],
  );
  assert.ok(after.length > before.length);
});
