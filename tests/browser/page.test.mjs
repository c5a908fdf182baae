// index.html as the top-level page: its parameters, its messages and its ways forward.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { browserTest, DATA, DIST, MIRRORS, mirrorData, state, waitForState } from "./harness/index.mjs";
import { alertText, ANY_LEVEL, button, inLevel, turn } from "./harness/player.mjs";

const BUILT_IN = "Play the built-in game (not Gloom)";
const needs = ["data"];
const label = (page) => page.getByText("Built-in game, not Gloom", { exact: true });

browserTest("a first visit starts by itself, from the mirrors", { needs }, async ({ context, page }) => {
  await mirrorData(context);
  await page.goto("/");
  assert.notEqual((await waitForState(page)).screen, "level");
  assert.equal(await page.title(), "Gloom");
  assert.equal(await label(page).count(), 0);
});

browserTest("a level is reached on under 250 KB", { needs }, async ({ t, page, site, open }) => {
  await open({ level: "map1_1" });
  await turn(page);
  const paths = [...new Set(site.requests)].filter((path) => !path.startsWith("/data/"));
  assert.deepEqual(
    paths.filter((path) => path.includes("extras")),
    [],
  );
  if (process.env.GLOOM_DEV) return t.skip("SKIPPED: GLOOM_DEV builds are not optimised");
  const size = (path) =>
    gzipSync(readFileSync(join(DIST, path === "/" ? "index.html" : path)), { level: 9 }).length;
  const total = paths.reduce((sum, path) => sum + size(path), 0);
  t.diagnostic(`${total} bytes gzipped`);
  assert.ok(total < 250_000, paths.map((path) => `${size(path)} ${path}`).join("\n"));
});

browserTest("parameters choose the level, the view and the players", async ({ page, open }) => {
  await open({ ...ANY_LEVEL, level: "map1_2", view: "wide", mode: "coop" });
  const { level, view, players } = await waitForState(page, inLevel);
  assert.deepEqual([level, view, players.length], ["map1_2", "wide", 2]);
});

browserTest("?replay= is watched", async ({ page, site, open }) => {
  site.file("/turn.replay", "gloom-replay 1\nmap map1_2\n5000 L\n", "text/plain");
  await open({ data: ANY_LEVEL.data, replay: "/turn.replay" });
  const before = await waitForState(page, (state) => state.level === "map1_2" && state.tick > 0);
  await waitForState(page, (state) => state.players[0].heading !== before.players[0].heading);
});

browserTest("a replay that is missing or endless gets a message", async ({ page, site, open }) => {
  await open({ data: ANY_LEVEL.data, replay: "/missing.replay" });
  assert.match(await alertText(page), /missing\.replay.*404/);

  site.route("/endless.replay", (_, response) => {
    const more = () => response.write(Buffer.alloc(1 << 20, "#"));
    response.on("drain", more);
    more();
  });
  await open({ data: ANY_LEVEL.data, replay: "/endless.replay" });
  assert.match(await alertText(page), /over 16 MB/);
});

browserTest("an unknown level is named, as text, and the title offered", async ({ page, open }) => {
  await open({ ...ANY_LEVEL, level: "<i>nowhere" });
  assert.match(await alertText(page), /<i>nowhere/);
  await button(page, "Go to the title").click();
  assert.notEqual((await waitForState(page)).screen, "level");
});

browserTest("a failed download offers the built-in game first", async ({ context, page }) => {
  await context.route(MIRRORS, (route) => route.abort());
  await page.goto("/");
  await alertText(page);
  const offers = await page.locator("gloom-player").getByRole("button").allTextContents();
  assert.deepEqual(offers, [BUILT_IN, "Try again", "Use your own files"]);

  await page.keyboard.press("Enter");
  await waitForState(page);
  assert.match(await page.title(), /not Gloom/);
  assert.ok(await label(page).isVisible());
});

browserTest("a download that hangs offers the built-in game first", async ({ page, site, open }) => {
  site.route("/data/", () => undefined);
  await open({ data: "/data/" });
  await page.getByText("The download has stalled").waitFor();
  assert.equal(await page.locator("gloom-player").getByRole("button").first().textContent(), BUILT_IN);
  await button(page, BUILT_IN).click();
  await waitForState(page);
});

browserTest("trying again finishes a failed download", { needs }, async ({ page, site, open }) => {
  let broken = true;
  site.route("/data/title.pal", (_, response, next) => (broken ? response.writeHead(500).end() : next()));
  await open({ level: "map1_1" });
  assert.match(await alertText(page), /title\.pal/);
  broken = false;
  await button(page, "Try again").click();
  await turn(page);
});

browserTest(
  "the footer switches between Gloom and the built-in game",
  { needs, context: { viewport: { width: 640, height: 560 } } },
  async ({ page, open }) => {
    await open();
    await page.locator("footer").getByText("Built-in game (not Gloom)").click();
    await label(page).waitFor();
    await page.locator("footer").getByText("Play Gloom").click();
    await label(page).waitFor({ state: "detached" });
    await waitForState(page);
    assert.equal(await page.title(), "Gloom");
  },
);

browserTest("a map dropped on the poster opens as a level", { needs }, async ({ context, page, open }) => {
  await open({ autoplay: "off" });
  await button(page, "Play").waitFor();
  const browser = await context.newCDPSession(page);
  const data = { items: [], files: [join(DATA, "maps/map1_3")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
  }
  assert.equal((await waitForState(page, inLevel)).level, "map1_3");
  await turn(page);
});

browserTest("a fault in the engine shows a message, not a frozen game", async ({ page, open, errors }) => {
  // Every export of the engine traps once `window.broken` is set, as they do after a panic.
  await page.addInitScript(() => {
    const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Instance.prototype, "exports");
    const breakable =
      (call) =>
      (...values) => {
        if (window.broken) throw new WebAssembly.RuntimeError("unreachable");
        return call(...values);
      };
    Object.defineProperty(WebAssembly.Instance.prototype, "exports", {
      get() {
        const all = Object.entries(get.call(this));
        return Object.fromEntries(
          all.map(([name, it]) => [name, typeof it === "function" ? breakable(it) : it]),
        );
      },
    });
  });
  await open(ANY_LEVEL);
  await waitForState(page, inLevel);
  await page.evaluate(() => (window.broken = true));
  assert.match(await alertText(page), /unreachable/);
  assert.equal(await state(page), null);

  await page.evaluate(() => (window.broken = false));
  await button(page, "Try again").click();
  await turn(page);
  // The bindings' finalisers may have run into the broken engine too.
  errors.splice(0, Infinity, ...errors.filter(({ message }) => message !== "unreachable"));
});
