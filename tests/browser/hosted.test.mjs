// `files`: a game, a mod or a map that the site hosts.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { CORS, fallbackPage, notFound, show } from "./embed.support.mjs";
import { disk, drop, folder } from "./files.support.mjs";
import { browserTest, GAMES, root, state, until, waitForState } from "./harness/index.mjs";
import { alertText, button, frameOf, hostElsewhere, inLevel, snippet, turn } from "./harness/player.mjs";
import { assertAccessible, choose as chooseItem, invite, LINKING } from "./link.support.mjs";
import { choose, toMainMenu } from "./play.support.mjs";
import { playAndSave } from "./saves.support.mjs";
import { copyLink, watchingRun } from "./share.support.mjs";

const fixture = (name) => readFileSync(join(root, "tests/browser/fixtures", name));
const [PORCH, AMBUSH] = [fixture("porch.map"), fixture("ambush.map")];
const BYTES = "application/octet-stream";
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const playing = (page, level) => waitForState(page, (state) => inLevel(state) && state.level === level);
const databases = (page) => page.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name));
const hangUp = (request) => request.socket.destroy();

/** Serves a folder with the list that `gloom host` would give it. */
function hostFolder(site, prefix, path) {
  const paths = readdirSync(path, { recursive: true }).filter((name) => statSync(join(path, name)).isFile());
  const files = paths.map((name) => {
    const bytes = readFileSync(join(path, name));
    return { path: name, size: bytes.length, sha256: sha256(bytes) };
  });
  site.route(prefix, (request, response) =>
    response.end(readFileSync(join(path, decodeURIComponent(request.url.slice(prefix.length))))),
  );
  site.file(`${prefix}gloom-files.json`, JSON.stringify({ version: 1, name: basename(path), files }));
}

browserTest("a hosted map starts at once, and keeps apart from the site's own storage", async (fixtures) => {
  const { page, site, open } = fixtures;
  site.file("/maps/porch", PORCH, BYTES);
  await open({ files: "maps/porch" });
  await playing(page, "porch");
  await playAndSave(page);
  const names = await databases(page);
  assert.ok(names.some((name) => name.startsWith("gloom-saves:")));
  assert.deepEqual(
    names.filter((name) => !name.includes(site.url("/maps/porch"))),
    [],
  );
  assert.equal(await page.locator("#switch").isVisible(), false);
  await choose(page, "QUIT GAME");
  await page.getByRole("dialog", { name: "Choose a map" }).getByText("porch").waitFor();

  await open();
  assert.ok(!(await toMainMenu(page)).menu.some((item) => item.startsWith("CARRY ON")));
  await drop(page, join(root, "tests/browser/fixtures/ambush.map"));
  await playing(page, "ambush.map");
  await open({ files: "maps/porch", level: "ambush.map" });
  assert.match(await alertText(page), /ambush/);
});

browserTest("two disks are played, and one is refused", { needs: ["data"] }, async ({ page, site }) => {
  site.file("/1.adf", readFileSync(disk("prog")), BYTES);
  site.file("/2.adz", gzipSync(readFileSync(disk("data"))), BYTES);
  await page.goto("/?data=/data/&files=1.adf&files=2.adz&level=map1_1");
  await turn(page);
  assert.ok(!site.requests.some((path) => path.startsWith("/data/data/")));
  await page.goto("/?data=/data/&files=1.adf");
  assert.match(await alertText(page), /lacks a disk.*data disk/);
});

browserTest("the manual's later game plays from a folder", { needs: ["data", "games"] }, async (fixtures) => {
  const { page, site } = fixtures;
  site.headers = CORS;
  hostFolder(site, "/games/gloom3/", join(GAMES, "gloom3"));
  site.file("/games/gloom3.png", readFileSync(join(root, "dist/icon-192.png")), "image/png");
  const body = (origin) => snippet("hosted", origin).replace("files=", `data="${origin}/data/" files=`);
  await page.goto(await hostElsewhere(fixtures, body));
  await button(page, "Play").click();
  await waitForState(page, ({ screen, text }) => screen === "title" && text === "Gloom 3");
});

browserTest("a folder's list is obeyed, and only what has changed is downloaded", async (fixtures) => {
  const { page, site, open } = fixtures;
  site.file("/mod/maps/porch", PORCH, BYTES);
  site.file("/mod/gloom-files.json", readFileSync(join(root, "tests/fixtures/gloom-files-1.json")));
  await open({ files: "mod/" });
  await playing(page, "porch");

  hostFolder(site, "/mod/", folder("mod", { "maps/porch": PORCH, "maps/a #1": AMBUSH }));
  await page.reload();
  await page.getByRole("dialog", { name: "Choose a map" }).waitFor();
  await assertAccessible(page);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await playing(page, "porch");
  await turn(page);
  assert.equal(site.requests.filter((path) => path === "/mod/maps/porch").length, 1);

  hostFolder(site, "/mod/", folder("mod", { "maps/porch": AMBUSH }));
  site.file("/mod/maps/porch", Buffer.alloc(AMBUSH.length), BYTES);
  await page.reload();
  assert.match(await alertText(page), /maps\/porch is not the file that gloom-files.json lists/);
  const outside = [{ path: "../secret", size: 1, sha256: "" }];
  site.file("/mod/gloom-files.json", JSON.stringify({ version: 1, name: "mod", files: outside }));
  await page.reload();
  assert.match(await alertText(page), /is not a list of files/);
  assert.ok(!site.requests.includes("/secret"));
});

browserTest("a changed file is noticed, and a bad one does not replace the copy", async (fixtures) => {
  const { page, site, open } = fixtures;
  let [body, sent] = [PORCH, 0];
  site.route("/level", (request, response) => {
    const headers = { ETag: `"${sha256(body)}"`, "Cache-Control": "max-age=99999" };
    if (request.headers["if-none-match"] === headers.ETag) return response.writeHead(304, headers).end();
    sent++;
    response.writeHead(200, headers).end(body);
  });
  async function visit() {
    await open({ files: "level" });
    const [{ x, z }] = (await playing(page, "level")).players;
    return `starts at ${x} ${z}`;
  }
  const first = await visit();
  assert.deepEqual([await visit(), sent], [first, 1]);
  assert.equal(await page.getByText("has changed this game").count(), 0);

  body = AMBUSH;
  const second = await visit();
  assert.notEqual(second, first);
  await page.getByText("The site has changed this game").waitFor();

  body = Buffer.from("Sorry");
  await page.reload();
  assert.match(await alertText(page), /cannot be played.*no Gloom data/);
  for (const failure of [hangUp, (_, response) => response.writeHead(503).end(), () => undefined]) {
    site.route("/level", failure);
    assert.equal(await visit(), second);
    await page.getByText("The site could not be reached").waitFor();
  }
  site.route("/level", notFound);
  await page.reload();
  assert.match(await alertText(page), /answered 404/);
});

browserTest("a second visit plays offline", { context: { serviceWorkers: "allow" } }, async (fixtures) => {
  const { page, site, open } = fixtures;
  site.file("/porch", PORCH, BYTES);
  await open({ files: "porch" });
  await playing(page, "porch");
  await until(() => page.evaluate(() => navigator.serviceWorker.controller !== null));
  site.stop();
  await page.reload();
  await playing(page, "porch");
});

browserTest("a copy of version 1 is read", async ({ page, site, open }) => {
  site.route("/porch", hangUp);
  await page.goto("/blank.html");
  const keep = async ([address, bytes]) => {
    const opening = indexedDB.open(`gloom-hosted:files:${address}\nsite`, 1);
    const files = new Map([["porch", new Uint8Array(bytes)]]);
    opening.onupgradeneeded = () =>
      opening.result
        .createObjectStore("copies", { keyPath: "address" })
        .put({ version: 1, address, stamp: '"1"', files });
    await new Promise((resolve) => (opening.onsuccess = resolve));
  };
  await page.evaluate(keep, [site.url("/porch"), [...PORCH]]);
  await open({ files: "porch" });
  await playing(page, "porch");
});

browserTest("each failure is explained, and can be tried again", async ({ page, site, open }) => {
  const warnings = [];
  page.on("console", (message) => warnings.push(message.text()));
  site.route("/app", fallbackPage);
  site.file("/notes.txt", "Hello", "text/plain");
  site.route("/huge", (_, response) => response.writeHead(200, { "Content-Length": 65 << 20 }).write("PK"));
  site.route("/endless", (_, response) => response.writeHead(200).end(Buffer.alloc(65 << 20)));
  const elsewhere = site.url("/notes.txt", "localhost");
  for (const [files, message] of [
    ["app", /app is a web page/],
    ["notes.txt", /notes.txt.*no Gloom data/],
    ["huge", /huge is over the limit of 64 MiB/],
    ["endless", /endless is over the limit of 64 MiB/],
    ["empty/", /empty\/gloom-files.json.*404/],
    ["data:,<b>x", /data:,<b>x: that is not an http or https address/],
    ["http://[", /not an http or https address/],
    [Array.from({ length: 101 }, (_, number) => number).join(" "), /more than 100 addresses/],
    [elsewhere, /Could not download http:\/\/localhost/],
    ["porch", /porch.*404/],
  ]) {
    await open({ files });
    assert.match(await alertText(page), message);
  }
  assert.ok(warnings.some((text) => text.includes(`${elsewhere} can be reached, it needs Access-Control`)));

  site.route("/porch", (_, response) => response.writeHead(200).write(PORCH.subarray(0, 9)));
  await button(page, "Try again").click();
  await page.getByText("The download has stalled").waitFor();
  site.file("/porch", PORCH, BYTES);
  await button(page, "Try again").click();
  await playing(page, "porch");
});

browserTest("a map for another game is refused", { needs: ["data"] }, async ({ page, site, open }) => {
  site.file("/porch", PORCH, BYTES);
  await open({ files: "porch" });
  assert.match(await alertText(page), /porch cannot be used: it needs/);
});

browserTest("a link to a run in an element carries the files", async (fixtures) => {
  const { page, site, newContext } = fixtures;
  site.file("/porch", PORCH, BYTES);
  await show(fixtures, '<gloom-player data="builtin" files="porch"></gloom-player>');
  await button(page, "Play").click();
  await turn(page);
  await page.keyboard.press("Escape");
  const link = await copyLink(page);
  assert.equal(new URL(link).searchParams.get("files"), site.url("/porch"));
  const friend = await (await newContext()).newPage();
  await friend.goto(link);
  assert.equal((await watchingRun(friend)).level, "porch");
});

browserTest("an invitation carries the files", LINKING, async ({ page, site, open }) => {
  site.file("/porch", PORCH, BYTES);
  site.file("/ambush", AMBUSH, BYTES);
  await open({ files: "porch ambush", ice: "none" });
  await button(page, "Go to the title").click();
  await page.locator(".stage:focus").waitFor();
  await chooseItem(page, "REMOTE LINK");
  const link = new URL(await invite(page));
  assert.equal(link.searchParams.get("files"), `${site.url("/porch")} ${site.url("/ambush")}`);
});

browserTest("an iframe takes files, and leaves the focus alone", async (fixtures) => {
  const { page, site } = fixtures;
  site.file("/gloom/porch", PORCH, BYTES);
  site.file("/gloom/ambush", AMBUSH, BYTES);
  const source = "/gloom/index.html?data=builtin&files=porch+ambush&autoplay";
  await page.goto(await hostElsewhere(fixtures, (origin) => `<iframe src="${origin}${source}"></iframe>`));
  const frame = await frameOf(page);
  await waitForState(frame);
  assert.equal(await frame.getByRole("dialog").count(), 0);
  await frame.locator(".stage").focus();
  await button(frame, "ambush").click();
  await playing(frame, "ambush");
  assert.equal((await state(frame)).players.length, 1);
});
