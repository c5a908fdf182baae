// The page as an app: installing, playing offline, and updating.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { assemble, write } from "../../scripts/bundle.mjs";
import { browserTest, DIST, root, until, waitForState } from "./harness/index.mjs";
import { ANY_LEVEL, inLevel, turn } from "./harness/player.mjs";

const options = { context: { serviceWorkers: "allow" } };
const ADDRESS = `/app/?${new URLSearchParams(ANY_LEVEL)}`;

const kept = (page) =>
  page.evaluate(async () => {
    const lists = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return lists.flat().map(({ url }) => new URL(url).pathname);
  });

const hasExtras = (paths) => paths.some((path) => /gloom-extras.*wasm/.test(path));

async function firstVisit({ page, site }, address = ADDRESS) {
  site.mount("/app/", DIST);
  await page.goto(address);
  await waitForState(page, inLevel);
  await until(() => page.evaluate(() => navigator.serviceWorker.controller?.state === "activated"));
  if (address.includes("builtin")) await until(() => kept(page), hasExtras);
}

/** Takes the host away, and the browser's ordinary cache with it. */
async function goOffline({ context, page, site }) {
  site.route("/", (request) => request.socket.destroy());
  await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
}

browserTest("the browser finds the page installable", options, async (fixtures) => {
  await firstVisit(fixtures);
  const browser = await fixtures.context.newCDPSession(fixtures.page);
  assert.deepEqual((await browser.send("Page.getAppManifest")).errors, []);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  // Playwright's profiles are all incognito.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});

const phone = { viewport: { width: 390, height: 700 }, isMobile: true, hasTouch: true };
browserTest(
  "a phone plays Gloom offline after one visit, without the extras",
  { needs: ["data"], context: { ...options.context, ...phone } },
  async (fixtures) => {
    const { page, site } = fixtures;
    await firstVisit(fixtures);
    assert.equal(hasExtras(site.requests), false);
    await goOffline(fixtures);
    await page.goto("/app/index.html?data=/data/&level=map1_2&view=rebirth");
    assert.equal((await waitForState(page, inLevel)).level, "map1_2");
  },
);

browserTest("the built-in game plays offline once it has been played", options, async (fixtures) => {
  await firstVisit(fixtures, "/app/?data=builtin&level=map1_1");
  await goOffline(fixtures);
  await fixtures.page.reload();
  await turn(fixtures.page);
});

browserTest("a host that hangs does not hold up the kept page", options, async (fixtures) => {
  await firstVisit(fixtures);
  fixtures.site.route("/", () => undefined);
  await fixtures.page.reload({ waitUntil: "commit" });
  await waitForState(fixtures.page, inLevel);
});

browserTest("an update mixes no files, and loses nothing stored", options, async (fixtures) => {
  const { t, context, page, site } = fixtures;
  await firstVisit(fixtures);
  const databases = (tab) =>
    tab.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name).sort());
  const stored = await databases(page);
  const save = await page.locator("gloom-player").evaluate((player) => player.save());
  const oldFiles = await kept(page);

  // The next version's engine has an empty custom section more.
  const next = await assemble((path) => {
    const contents = readFileSync(join(root, path));
    return path.endsWith("engine.wasm") ? Buffer.concat([contents, Buffer.from([0, 1, 0])]) : contents;
  });
  const folder = mkdtempSync(join(tmpdir(), "gloom-"));
  t.after(() => rmSync(folder, { recursive: true }));
  write(folder, next.files);
  site.route("/app/", (_, response) => response.writeHead(404).end());
  site.mount("/app/", folder);
  const isNew = (path) => path === "/app/index.html" || next.files.has(path.slice("/app/".length));

  const loaded = (tab) =>
    tab.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname));
  async function playsNewVersion(tab) {
    await tab.goto(ADDRESS);
    await waitForState(tab, inLevel);
    const files = (await loaded(tab)).filter((path) => path.startsWith("/app/"));
    assert.ok(files.includes(`/app/assets/${next.assets["gloom-engine.wasm"]}`));
    assert.deepEqual(
      files.filter((path) => !isNew(path)),
      [],
    );
  }
  site.requests.length = 0;
  const tab = await context.newPage();
  await playsNewVersion(tab);
  // Chromium puts off updates until its pages have been idle, which on a slow machine a running game never is.
  for (const open of [page, tab]) await open.locator("gloom-player").evaluate((player) => player.pause());
  await until(() => tab.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)));

  // The page that was open all along can still get what it has not yet loaded.
  const gone = oldFiles.filter((path) => !isNew(path));
  assert.ok(gone.length > 0);
  for (const path of gone) assert.ok(await page.evaluate(async (path) => (await fetch(path)).ok, path), path);

  await tab.close();
  await page.goto("/blank.html");
  await until(
    () => kept(page),
    (paths) => paths.every(isNew),
  );
  await goOffline(fixtures);
  await playsNewVersion(page);
  await page.locator("gloom-player").evaluate((player, save) => player.load(save), save);
  assert.deepEqual(await databases(page), stored);
  assert.deepEqual(
    site.requests.filter((path) => path.startsWith("/data/")),
    [],
  );
});
