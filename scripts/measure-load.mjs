// Measures how soon the title shows over a 10 Mbit/s link with a round trip of 40 ms. Build first.
//
// Everything, the service worker's requests too, goes through one slowed link to an HTTP/1.1 host
// that gzips the site, as Pages does. Opening a connection costs a round trip more.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, Site } from "../tests/browser/harness/site.mjs";
import { launch } from "../tests/browser/harness/chromium.mjs";

const ROUND_TRIP_MS = 40;
const BYTES_PER_MS = 10e6 / 8 / 1000;
const RUNS = 7;

async function slowLink(port) {
  let busyUntil = 0;
  const link = createServer({ noDelay: true }, (client) => {
    const host = connect({ port, host: "127.0.0.1", noDelay: true });
    const opened = performance.now() + ROUND_TRIP_MS;
    /** Timers that are due together may fire in any order, so each sends the oldest chunk. */
    const carry = (from, to, due) => {
      const queue = [];
      from.on("data", (chunk) => {
        queue.push(chunk);
        setTimeout(() => to.write(queue.shift()), due(chunk) + ROUND_TRIP_MS / 2 - performance.now());
      });
      from.on("error", () => to.destroy()).on("close", () => to.destroy());
    };
    carry(client, host, () => Math.max(opened, performance.now()));
    carry(
      host,
      client,
      ({ length }) => (busyUntil = Math.max(busyUntil, performance.now()) + length / BYTES_PER_MS),
    );
  });
  await once(link.listen(0, "127.0.0.1"), "listening");
  return link;
}

/** Milliseconds from the start of navigation to the frame after `ready`. */
async function visit(context, address) {
  const page = await context.newPage();
  await page.addInitScript(() => {
    globalThis.shown = new Promise((resolve) => {
      const afterFrame = () => globalThis.requestAnimationFrame(() => resolve(performance.now()));
      globalThis.addEventListener("ready", afterFrame, { capture: true });
    });
  });
  await page.goto(address, { waitUntil: "commit" });
  const time = await page.evaluate(() => globalThis.shown);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.close();
  return Math.round(time);
}

const site = await Site.start();
const TYPES = { js: "text/javascript", css: "text/css", svg: "image/svg+xml", wasm: "application/wasm" };
for (const path of readdirSync(DIST, { recursive: true })) {
  const type = TYPES[path.split(".").pop()];
  if (!type) continue;
  const body = gzipSync(readFileSync(join(DIST, path)));
  const headers = { "Content-Type": type, "Content-Encoding": "gzip" };
  site.route(`/${path}`, (_, response) => response.writeHead(200, headers).end(body));
}
const link = await slowLink(site.port);
const address = `http://127.0.0.1:${link.address().port}/?data=/data/`;
const browser = await launch();
const times = { "first visit": [], "second visit": [] };
for (let run = 0; run < RUNS; run++) {
  const context = await browser.newContext({ viewport: { width: 640, height: 480 } });
  for (const list of Object.values(times)) list.push(await visit(context, address));
  await context.close();
}
for (const [name, list] of Object.entries(times)) {
  list.sort((a, b) => a - b);
  console.log(`${name}: median ${list[RUNS >> 1]} ms (${list[0]} to ${list.at(-1)})`);
}
await browser.close();
link.close();
site.stop();
