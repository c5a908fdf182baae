import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { forbidStorage, MANIFEST, obtain, takeDownloads, visit } from "./download.support.mjs";
import { browserTest, DATA, mirrorData, MIRRORS, until } from "./harness/index.mjs";

const needs = ["data"];
const ALL = MANIFEST.toSorted();
const CORS = { "Access-Control-Allow-Origin": "*" };

browserTest(
  "a second visit downloads nothing, and another scope everything",
  { needs },
  async ({ page, site }) => {
    // A plain-HTTP host has no crypto.subtle.
    await visit(page, site, "gloom.test");
    const { notes, progress } = await obtain(page, { source: "/data" });
    assert.equal(notes, "");
    assert.deepEqual(takeDownloads(site), ALL);
    const total = progress[0][1];
    assert.deepEqual([progress[0][0], progress.at(-1)], [0, [total, total]]);
    assert.ok(progress.every(([loaded], at) => at === 0 || loaded > progress[at - 1][0]));

    await visit(page, site, "gloom.test");
    assert.deepEqual(await obtain(page), { notes: "", progress: [[total, total]] });
    assert.deepEqual(takeDownloads(site), []);

    await visit(page, site, "gloom.test");
    await obtain(page, { source: "/data/", scope: "other" });
    assert.deepEqual(takeDownloads(site), ALL);
  },
);

browserTest(
  "an altered file is refused, and never reaches the cache",
  { needs },
  async ({ page, site, context }) => {
    const altered = readFileSync(join(DATA, "data/objs/troll"));
    altered[100] ^= 1;
    site.file("/data/data/objs/troll", altered);
    await visit(page, site);
    assert.match((await obtain(page)).error, /data\/objs\/troll.*SHA-256/);

    const fromMirrors = [];
    await mirrorData(context);
    page.on("request", (request) => fromMirrors.push(MIRRORS.exec(request.url())?.[1]));
    await visit(page, site);
    assert.equal((await obtain(page, {})).notes, "");
    assert.ok(fromMirrors.includes("data/objs/troll"));
    assert.ok(!fromMirrors.includes(MANIFEST[0]));
  },
);

browserTest(
  "a cache of version 1 is used, and its damaged files are replaced",
  { needs },
  async ({ page, site }) => {
    await visit(page, site);
    await page.evaluate(async (paths) => {
      const read = async (path) => new Uint8Array(await (await fetch(`/data/${path}`)).arrayBuffer());
      const hash = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex();
      const files = await Promise.all(paths.map(read));
      const keys = await Promise.all(files.map(hash));
      files[0][9] ^= 1;
      files[1] = "not even bytes";
      const request = indexedDB.open("gloom-download:test", 1);
      request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("files");
        files.forEach((file, at) => store.put(file, keys[at]));
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
    }, MANIFEST);
    takeDownloads(site);
    assert.equal((await obtain(page)).notes, "");
    assert.deepEqual(takeDownloads(site), MANIFEST.slice(0, 2));
  },
);

browserTest(
  "without IndexedDB, a retry still keeps what had arrived",
  { needs },
  async ({ page, site, context }) => {
    let broken = true;
    site.route("/data/data/pics/hell.pal", (_, response, next) =>
      broken ? response.writeHead(503).end() : next(),
    );
    await forbidStorage(context);
    await visit(page, site);
    assert.match(
      (await obtain(page)).error,
      /^Could not download data\/pics\/hell\.pal\. http.* answered HTTP 503\.$/,
    );
    broken = false;
    assert.match((await obtain(page)).notes, /downloads it again/);
    assert.deepEqual(takeDownloads(site), [...ALL, "data/pics/hell.pal"].sort());
  },
);

browserTest(
  "a mirror that says 429 is asked once, and the second takes over",
  { needs },
  async ({ page, site, context }) => {
    let asked = 0;
    await mirrorData(context);
    await context.route(/cdn\.jsdelivr\.net/, (route) => {
      asked++;
      return route.fulfill({ status: 429, headers: CORS });
    });
    await visit(page, site);
    assert.equal((await obtain(page, {})).notes, "");
    assert.equal(asked, 1);
  },
);

browserTest("a failure names each mirror, or the bad address", async ({ page, site, context }) => {
  await context.route(MIRRORS, (route) => route.abort());
  await context.route(/githubusercontent/, (route) => route.fulfill({ status: 429, headers: CORS }));
  await visit(page, site);
  const advice = page.waitForEvent("console", (message) =>
    /Access-Control-Allow-Origin/.test(message.text()),
  );
  const { error } = await obtain(page, {});
  await advice;
  assert.match(
    error,
    /cdn\.jsdelivr\.net could not be reached \(check the connection\)\. raw\.githubusercontent\.com .*429/,
  );
  assert.match((await obtain(page, { source: "/nowhere/" })).error, /nowhere\/ answered HTTP 404/);
  assert.match((await obtain(page, { source: "javascript:1" })).error, /not an http or https address/);
});

browserTest(
  "a body that stalls or never ends fails, and a download can be cancelled",
  async ({ page, site }) => {
    let closed = 0;
    site.route("/stalls/", (_, response) => response.on("close", () => closed++).write("x"));
    site.route("/endless/", (_, response) => response.write(Buffer.alloc(1 << 20)));
    await visit(page, site);
    assert.match((await obtain(page, { source: "/endless/" })).error, /SHA-256/);

    await page.evaluate(() => {
      window.controller = new AbortController();
      window.result = window.obtain({ source: "/stalls/a/", signal: window.controller.signal });
    });
    await until(() => site.requests.some((path) => path.startsWith("/stalls/")));
    assert.equal((await page.evaluate(() => (window.controller.abort(), window.result))).name, "AbortError");
    await until(() => closed === 1);

    assert.match((await obtain(page, { source: "/stalls/b/" })).error, /stopped answering/);
  },
);

browserTest("the built-in game downloads no data", async ({ page, site }) => {
  await visit(page, site);
  assert.deepEqual(await obtain(page, { source: "builtin" }), { notes: "", progress: [] });
  assert.deepEqual(takeDownloads(site), []);
});
