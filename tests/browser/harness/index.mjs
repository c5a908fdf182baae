// The browser tests' harness: node:test, with Playwright driving Chromium against dist/.
//
//   browserTest("walks forward", { needs: ["data"] }, async ({ page, open }) => {
//     await open({ level: "map1_1" });
//     const before = await waitForState(page, (state) => state.tick > 0);
//     await page.keyboard.down("KeyW");
//     await waitForState(page, (state) => state.players[0].z !== before.players[0].z);
//   });
//
// Build first, then run a file with `node tests/browser/NAME.test.mjs`.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "../../../scripts/esbuild.mjs";
import { launch } from "./chromium.mjs";
import { DATA, skippedFor } from "./needs.mjs";
import { Site } from "./site.mjs";

export { DATA, GAMES, skippedFor } from "./needs.mjs";
export { DIST, Site } from "./site.mjs";
export { launch, root };

/** How long anything may take. It is generous, because only a failing test waits it out. */
export const PATIENCE = Number(process.env.GLOOM_PATIENCE ?? 60) * 1000;

/** The addresses from which the page downloads the data by default. The group is the file's path. */
export const MIRRORS = /^https:\/\/(?:cdn\.jsdelivr\.net|raw\.githubusercontent\.com)\/.*?[0-9a-f]{40}\/(.*)/;

/** A file's tests share a browser for as long as they ask for the same flags. */
let shared;
async function browserWith(args) {
  if (shared?.flags !== args.join()) {
    await shared?.browser.close();
    shared = { flags: args.join(), browser: await launch(args) };
  }
  return shared.browser;
}
after(() => shared?.browser.close());

/**
 * A test with a site, a browser profile and a page of its own. An uncaught error in any of its pages
 * fails it, unless the test takes it out of `errors`. A failure leaves a picture in test-results/.
 *
 * Options: `needs` ("data", "games", "ffmpeg"), `args` for Chromium, and Playwright's `context` options.
 */
export function browserTest(name, ...rest) {
  const body = rest.pop();
  const { needs = [], args = [], context: contextOptions, timeout = 5 * PATIENCE } = rest[0] ?? {};
  test(name, { timeout }, async (t) => {
    if (skippedFor(t, needs)) return;
    const site = await Site.start();
    t.after(() => site.stop());
    const browser = await browserWith(args);
    const errors = [];

    /** Another profile, with its own storage. */
    async function newContext(options = {}) {
      const defaults = { viewport: { width: 640, height: 480 }, serviceWorkers: "block" };
      const context = await browser.newContext({ ...defaults, baseURL: site.url(), ...options });
      t.after(() => context.close());
      context.setDefaultTimeout(PATIENCE);
      context.on("weberror", (event) => errors.push(event.error()));
      return context;
    }
    const context = await newContext(contextOptions);
    const page = await context.newPage();

    const data = needs.includes("data") || needs.includes("games") ? "/data/" : "builtin";
    /** Opens index.html with these URL parameters, and Gloom's data if the test needs it, or else the built-in game. */
    const open = (parameters = {}, target = page) =>
      target.goto(site.url(`/?${new URLSearchParams({ data, ...parameters })}`));

    try {
      await body({ t, site, browser, context, newContext, page, open, errors });
      assert.deepEqual(errors, []);
    } catch (error) {
      for (const uncaught of errors) t.diagnostic(`In the page: ${uncaught.stack}`);
      const path = join(root, "test-results", `${name.replace(/\W+/g, "-")}.png`);
      await page
        .screenshot({ path, timeout: 5000 })
        .catch(() => t.diagnostic("No screenshot could be taken."));
      throw error;
    }
  });
}

/** Answers the page's requests to the default mirrors from the local copy of the data. */
export function mirrorData(context) {
  return context.route(MIRRORS, (route) =>
    route.fulfill({
      path: join(DATA, MIRRORS.exec(route.request().url())[1]),
      headers: { "Access-Control-Allow-Origin": "*" },
    }),
  );
}

/** Does `step` until `accept` likes what `read` gives, and returns that. It fails if that takes too long. */
export async function repeatUntil(read, accept, step) {
  const deadline = Date.now() + PATIENCE;
  let value = await read();
  while (!accept(value)) {
    assert.ok(Date.now() < deadline, `Gave up waiting for ${accept}; last saw ${JSON.stringify(value)}`);
    await step(value);
    value = await read();
  }
  return value;
}

/** Calls `read` until `accept` likes its result, and returns that. */
export function until(read, accept = Boolean) {
  return repeatUntil(read, accept, () => sleep(25));
}

/** `state()` of the first player in a page or frame; null while no game is running. */
export function state(page) {
  return page.evaluate(() => document.querySelector("gloom-player")?.state?.() ?? null);
}

/** Waits for a game to be running in a state that `accept` likes, and returns that state. */
export function waitForState(page, accept = () => true) {
  const running = (value) => value !== null && accept(value);
  running.toString = () => String(accept);
  return until(() => state(page), running);
}
