// Runs a list of flows in each of the three engines, with one browser for each engine.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { PNG } from "pngjs";
import { ENGINES } from "./harness/engines.mjs";
import { DIST, PATIENCE, root, Site, skippedFor } from "./harness/index.mjs";
import { Browser } from "./harness/webdriver.mjs";

/** Runs first in each page, since WebDriver tells of no errors. The list lasts through a reload. */
function noteFaults() {
  const note = (fault) => (sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault}\n`);
  window.addEventListener("error", ({ message }) => note(message));
  window.addEventListener("unhandledrejection", ({ reason }) => note(reason));
  console.error = console.warn = (...parts) => note(parts.join(" "));
}

/** Adds `noteFaults` to a page. */
export const watched = (html) => html.replace("<title>", `<script>(${noteFaults})()</script><title>`);

const usedPorts = new Set();

/** A site that no browser has visited, and so has nothing stored. */
async function newSite(t) {
  const site = await Site.start();
  t.after(() => site.stop());
  if (usedPorts.has(site.port)) return newSite(t);
  usedPorts.add(site.port);
  const html = watched(readFileSync(join(DIST, "index.html"), "utf8"));
  site.route("/", (request, response, next) => {
    if (!/^\/(index\.html)?(\?|$)/.test(request.url)) return next();
    response.writeHead(200, { "Content-Type": "text/html" }).end(html);
  });
  return site;
}

async function keepScreenshot(page, name) {
  const picture = await page.screenshot();
  mkdirSync(join(root, "test-results"), { recursive: true });
  writeFileSync(join(root, "test-results", `${name.replace(/\W+/g, "-")}.png`), picture);
}

async function runFlow(t, page, flow) {
  const faults = () => page.evaluate(() => sessionStorage.faults ?? "");
  try {
    await flow({ page, site: await newSite(t), newSite: () => newSite(t) });
    assert.equal(await faults(), "");
  } catch (error) {
    t.diagnostic(`In the page: ${await faults().catch(String)}`);
    await keepScreenshot(page, t.name).catch(() => t.diagnostic("No screenshot could be taken."));
    throw error;
  } finally {
    await page.release();
    await page.goto("about:blank");
  }
}

/** Makes a test of each flow in each engine. A warning or an uncaught error in its last page fails it. */
export function inEveryEngine(flows) {
  for (const [engineName, engine] of Object.entries(ENGINES)) {
    describe(engineName, () => {
      let page, started;
      after(() => page?.stop());
      for (const [name, flow] of Object.entries(flows)) {
        test(`${engineName} ${name}`, { timeout: 5 * PATIENCE }, async (t) => {
          if (skippedFor(t, ["desktop", ...engine.needs])) return;
          page ??= new Browser();
          await (started ??= page.start(engine));
          await runFlow(t, page, flow);
        });
      }
    });
  }
}

/** What the middle of the page shows: the share of it that is not dark, and its number of colours. */
export async function look(page) {
  const { width, height, data } = PNG.sync.read(await page.screenshot());
  const pixels = [];
  for (let y = Math.round(0.3 * height); y < 0.7 * height; y++) {
    for (let x = Math.round(0.3 * width); x < 0.7 * width; x++) {
      const start = 4 * (y * width + x);
      pixels.push(data.subarray(start, start + 3));
    }
  }
  const lit = pixels.filter((pixel) => Math.max(...pixel) > 16).length / pixels.length;
  return { lit, colours: new Set(pixels.map((pixel) => pixel.readUIntBE(0, 3))).size };
}
