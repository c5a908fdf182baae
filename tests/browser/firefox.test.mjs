// A smoke test in Firefox, through Puppeteer: Playwright needs a patched build of it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import puppeteer from "puppeteer-core";
import { PATIENCE, Site, skippedFor } from "./harness/index.mjs";
import { FIREFOX } from "./harness/needs.mjs";
import { ANY_LEVEL, turn } from "./harness/player.mjs";

test("Firefox plays a level", { timeout: 4 * PATIENCE }, async (t) => {
  if (skippedFor(t, ["firefox"])) return;
  const site = await Site.start();
  t.after(() => site.stop());
  // Whatever Firefox asks of the internet goes to the test's own server instead.
  const proxy = {
    "network.proxy.type": 1,
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
  };
  for (const scheme of ["http", "ssl"]) {
    proxy[`network.proxy.${scheme}`] = "127.0.0.1";
    proxy[`network.proxy.${scheme}_port`] = site.port;
  }
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: FIREFOX,
    extraPrefsFirefox: { ...proxy, "network.dns.disabled": true },
    defaultViewport: { width: 640, height: 480 },
    timeout: PATIENCE,
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));

  await page.goto(site.url(`/?${new URLSearchParams(ANY_LEVEL)}`));
  await turn(page);
  const { data } = PNG.sync.read(Buffer.from(await page.screenshot()));
  assert.ok(new Set(data).size > 8, "the game is blank");
  assert.deepEqual(errors, []);
});
