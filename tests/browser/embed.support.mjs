// Pages that hold the game, and new versions of the site.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { assemble, write } from "../../scripts/bundle.mjs";
import { root } from "./harness/index.mjs";
import { ANY_LEVEL } from "./harness/player.mjs";

export const CORS = { "Access-Control-Allow-Origin": "*" };
/** The element's attributes for any level. */
export const LEVEL = `data="${ANY_LEVEL.data}" level="${ANY_LEVEL.level}"`;

/** Opens a page of the site itself with this body, and puts its first element in `window.player`. */
export async function show({ page, site }, body) {
  site.file("/host.html", `<!doctype html><script type="module" src="/gloom.js"></script><body>${body}`);
  await page.goto("/host.html");
  await page.evaluate(() => void (window.player = document.querySelector("gloom-player")));
}

/** Lets some of the display's frames go by. */
export function passFrames(page, count = 10) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** Builds a version in which every module has an empty custom section more, and so every script another name. */
export async function nextVersion(t) {
  const next = await assemble((path) => {
    const contents = readFileSync(join(root, path));
    return path.endsWith(".wasm") ? Buffer.concat([contents, Buffer.from([0, 1, 0])]) : contents;
  });
  const folder = mkdtempSync(join(tmpdir(), "gloom-"));
  t.after(() => rmSync(folder, { recursive: true }));
  write(folder, next.files);
  return { ...next, folder };
}

export const notFound = (_, response) => response.writeHead(404).end();
/** What a host for single-page apps answers for a file that it lacks. */
export const fallbackPage = (_, response) =>
  response.writeHead(200, { "Content-Type": "text/html" }).end("<!doctype html><h1>Welcome</h1>");

/** Replaces what the site has at `prefix` with a folder. `missing` answers for the files that are gone. */
export function replaceFolder(site, prefix, folder, missing = notFound) {
  site.route(prefix, missing);
  site.mount(prefix, folder);
}
