// index.html as the top-level page: its parameters, its messages and its ways forward.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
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

browserTest("a level is reached on under 350 KB", { needs }, async ({ t, page, site, open }) => {
  await open({ level: "map1_1" });
  await turn(page);
  const paths = [...new Set(site.requests)].filter((path) => !path.startsWith("/data/"));
  assert.deepEqual(
    paths.filter((path) => /gloom-(deferred|files|link)/.test(path)),
    [],
  );
  if (process.env.GLOOM_DEV) return t.skip("SKIPPED: GLOOM_DEV builds are not optimised");
  const size = (path) =>
    gzipSync(readFileSync(join(DIST, path === "/" ? "index.html" : path)), { level: 9 }).length;
  const total = paths.reduce((sum, path) => sum + size(path), 0);
  t.diagnostic(`${total} bytes gzipped`);
  assert.ok(total < 350_000, paths.map((path) => `${size(path)} ${path}`).join("\n"));
});

browserTest("parameters choose the level, the view and the players", async ({ page, open }) => {
  await open({ ...ANY_LEVEL, level: "map1_2", view: "wide", mode: "coop" });
  const { level, view, players } = await waitForState(page, inLevel);
  assert.deepEqual([level, view, players.length], ["map1_2", "wide", 2]);
});

const TURNING = "gloom-replay 1\nmap map1_2\n5000 L\n";

async function watchesTurning(page) {
  const before = await waitForState(page, (state) => state.level === "map1_2" && state.tick > 0);
  await waitForState(page, (state) => state.players[0].heading !== before.players[0].heading);
}

for (const encoding of ["utf8", "utf16le"]) {
  browserTest(`?replay= is watched, in ${encoding}`, async ({ page, site, open }) => {
    site.file("/turn.replay", Buffer.from(`\ufeff${TURNING}`, encoding), "text/plain");
    await open({ data: ANY_LEVEL.data, replay: "/turn.replay" });
    await watchesTurning(page);
  });
}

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

for (const [when, answer] of Object.entries({
  "before its first byte": () => undefined,
  "half way": (_, response) => response.write("gloom-replay 1\n"),
})) {
  browserTest(
    `a replay that stalls ${when} offers the title, and is given up`,
    async ({ page, site, open }) => {
      site.route("/slow.replay", answer);
      await open({ replay: "/slow.replay" });
      await page.getByText("The download has stalled").waitFor();
      assert.ok(await button(page, "Go to the title").isVisible());
      assert.match(await alertText(page), /slow\.replay.*stopped answering/);
      await button(page, "Go to the title").click();
      await waitForState(page);
    },
  );
}

browserTest("an engine that stalls is given up, and can be tried again", async ({ page, site, open }) => {
  let asked = 0;
  site.route("/assets/gloom-engine", (_, __, next) => asked++ && next());
  await open();
  assert.match(await alertText(page), /gloom-engine.*stopped answering/);
  await button(page, "Try again").click();
  await waitForState(page);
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

browserTest(
  "the built-in game is not offered when it cannot be downloaded either",
  async ({ page, site, open }) => {
    let offline = true;
    for (const path of ["/nothing/", "/assets/gloom-files-"]) {
      site.route(path, (request, _, next) =>
        offline && !request.url.endsWith(".js") ? request.socket.destroy() : next(),
      );
    }
    await open({ data: "/nothing/" });
    await alertText(page);
    await button(page, BUILT_IN).waitFor({ state: "detached" });
    offline = false;
    await button(page, "Try again").click();
    await page.getByText(/404/).waitFor();
    await button(page, BUILT_IN).click();
    await waitForState(page);
  },
);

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

/** Drags real files onto the page. */
async function dropFiles(page, files) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
  }
}

function dropTexts({ t, page }, texts) {
  const folder = mkdtempSync(join(tmpdir(), "gloom-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(texts)) writeFileSync(join(folder, name), text);
  return dropFiles(
    page,
    Object.keys(texts).map((name) => join(folder, name)),
  );
}

/** What shows with these parameters, when /silent/ never answers. */
const COVERS = {
  poster: { autoplay: "off" },
  loading: { data: "/silent/" },
  error: { data: "/nothing/" },
};

for (const [cover, parameters] of Object.entries(COVERS)) {
  browserTest(
    `a save dropped on the ${cover} cover is loaded, in the game that made it`,
    async (fixtures) => {
      const { page, site, open } = fixtures;
      site.route("/silent/", () => undefined);
      await open({ data: "builtin", level: "map1_2" });
      await turn(page);
      const { save, tick } = await page
        .locator("gloom-player")
        .evaluate((player) => ({ save: player.save(), ...player.state() }));
      await open({ data: "/nothing/", ...parameters });
      await page.locator(`.cover[data-screen=${cover}]`).waitFor();
      await dropTexts(fixtures, { "my.save": save });
      const loaded = await waitForState(page);
      assert.deepEqual([loaded.level, loaded.tick], ["map1_2", tick]);
      assert.ok(await label(page).isVisible());
    },
  );
}

browserTest("a replay dropped on the poster is watched, and a second is named", async (fixtures) => {
  const { page, open } = fixtures;
  await open({ autoplay: "off" });
  await button(page, "Play").waitFor();
  await dropTexts(fixtures, {
    "turn.replay": Buffer.from(`\ufeff${TURNING}`, "utf16le"),
    "other.replay": TURNING,
  });
  await page.getByText("Not opened: other.replay").waitFor();
  await watchesTurning(page);
});

browserTest("a damaged save dropped on the poster is named, and the title offered", async (fixtures) => {
  const { page, open } = fixtures;
  await open({ autoplay: "off" });
  await button(page, "Play").waitFor();
  await dropTexts(fixtures, { "torn.save": "gloom-replay 2\nmap map1_1\n12 nonsense\n" });
  assert.match(await alertText(page), /Could not open torn\.save/);
  await button(page, "Go to the title").click();
  assert.notEqual((await waitForState(page)).screen, "level");
});

browserTest("a map dropped on the poster opens as a level", { needs }, async ({ page, open }) => {
  await open({ autoplay: "off" });
  await button(page, "Play").waitFor();
  await dropFiles(page, [join(DATA, "maps/map1_3")]);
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
