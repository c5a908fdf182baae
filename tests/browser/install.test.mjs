// The page as an app: installing, playing offline, and updating.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fallbackPage, nextVersion, notFound, replaceFolder } from "./embed.support.mjs";
import { browserTest, DIST, until, waitForState } from "./harness/index.mjs";
import { ANY_LEVEL, button, inLevel } from "./harness/player.mjs";

const options = { context: { serviceWorkers: "allow" } };
const QUERY = new URLSearchParams(ANY_LEVEL);
const ADDRESS = `/app/?${QUERY}`;

const kept = (page) =>
  page.evaluate(async () => {
    const lists = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return lists.flat().map(({ url }) => new URL(url).pathname);
  });

async function visit(page, address = ADDRESS) {
  await page.goto(address);
  await waitForState(page, inLevel);
  await until(() => page.evaluate(() => navigator.serviceWorker.controller?.state === "activated"));
}

function firstVisit({ page, site }, address) {
  site.mount("/app/", DIST);
  return visit(page, address);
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
  "a phone plays Gloom offline after one visit",
  { needs: ["data"], context: { ...options.context, ...phone } },
  async (fixtures) => {
    const { page } = fixtures;
    await firstVisit(fixtures);
    await goOffline(fixtures);
    await page.goto("/app/index.html?data=/data/&level=map1_2&view=rebirth");
    assert.equal((await waitForState(page, inLevel)).level, "map1_2");
  },
);

browserTest(
  "offline, the offer of the built-in game holds for one who never played it",
  options,
  async (fixtures) => {
    const { page } = fixtures;
    await firstVisit(fixtures);
    await goOffline(fixtures);
    await page.goto("/app/?data=/never-downloaded/");
    await button(page, "Play the built-in game (not Gloom)").click();
    await waitForState(page);
  },
);

const redirect = (to) => (_, response) => response.writeHead(302, { Location: to }).end();

/** How hosts answer for the folder and for index.html, where that is not with the game. */
const HOSTS = {
  "has no index": { "/app/": notFound },
  "lists the folder": { "/app/": fallbackPage },
  "redirects the folder to index.html": { "/app/": redirect("/app/index.html") },
  "redirects the folder to another site": { "/app/": redirect("http://gloom.test:1/") },
  "redirects index.html to the folder": { "/app/index.html": redirect(`/app/?${QUERY}`) },
};

for (const [habit, answers] of Object.entries(HOSTS)) {
  browserTest(`it plays offline from a host that ${habit}`, options, async (fixtures) => {
    const { page, site } = fixtures;
    site.mount("/app/", DIST);
    site.route("/app/", (request, response, next) =>
      (answers[request.url.split("?")[0]] ?? (() => next()))(request, response),
    );
    const { start_url: start } = JSON.parse(readFileSync(join(DIST, "manifest.webmanifest"), "utf8"));
    await visit(page, `/app/${start}?${QUERY}`);
    await visit(page, `/app/${start}?${QUERY}`);
    await goOffline(fixtures);
    for (const address of [`/app/${start}?${QUERY}`, ADDRESS]) await visit(page, address);
  });
}

browserTest("a host's fallback page is never kept in place of an asset", options, async (fixtures) => {
  const { page, site } = fixtures;
  let uploaded = false;
  site.mount("/app/", DIST);
  site.route("/app/assets/shaders", (request, response, next) =>
    uploaded ? next() : fallbackPage(request, response),
  );
  await page.goto(ADDRESS);
  await waitForState(page, inLevel);
  await until(() => site.requests.some((path) => path.includes("shaders")));
  await until(() =>
    page.evaluate(async () => !(await navigator.serviceWorker.getRegistration())?.installing),
  );
  uploaded = true;
  await visit(page);

  site.route("/app/assets/later.js", fallbackPage);
  await page.evaluate(() => fetch("/app/assets/later.js"));
  await goOffline(fixtures);
  await visit(page);
  const paths = await kept(page);
  assert.ok(!paths.includes("/app/assets/later.js"));
  const shaders = paths.find((path) => path.includes("shaders"));
  assert.equal(
    await page.evaluate(async (path) => (await fetch(path)).text(), shaders),
    readFileSync(join(DIST, shaders.slice("/app/".length)), "utf8"),
  );
});

browserTest("a cache that was emptied is filled again", options, async (fixtures) => {
  const { page } = fixtures;
  await firstVisit(fixtures);
  const { length } = await kept(page);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await visit(page);
  await until(
    () => kept(page),
    (paths) => paths.length === length,
  );
  await goOffline(fixtures);
  await visit(page);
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

  const next = await nextVersion(t);
  replaceFolder(site, "/app/", next.folder);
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
