// Hosts and browsers that are less than ideal.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { browserTest, DIST, mirrorData, until, waitForState } from "./harness/index.mjs";
import { alertText, ANY_LEVEL, button, hostElsewhere, inLevel, snippet, turn } from "./harness/player.mjs";

const needs = ["data"];
const LEVEL = `?${new URLSearchParams(ANY_LEVEL)}`;
const policy = (site) => snippet("policy", site.origin).replaceAll("\n", " ").trim();
const dataRequests = (site) => site.requests.filter((path) => path.startsWith("/data/")).length;

/** Sends the files whose path matches with another MIME type. */
function mislabel(site, pattern, type) {
  site.route("/", (request, response, next) => {
    if (pattern.test(request.url)) response.setHeader("Content-Type", type);
    next();
  });
}

/** Taps whatever the page plays, so that `window.loudest()` tells whether there is sound. */
function listen(page) {
  return page.addInitScript(() => {
    const taps = [];
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (target, ...rest) {
      if (target instanceof AudioDestinationNode) {
        taps.push(connect.call(this, new AnalyserNode(this.context, { fftSize: 32768 })));
      }
      return connect.call(this, target, ...rest);
    };
    const samples = new Float32Array(32768);
    window.loudest = () =>
      Math.max(0, ...taps.map((tap) => (tap.getFloatTimeDomainData(samples), Math.max(...samples))));
  });
}

async function playsWithSound(page) {
  await turn(page);
  await until(async () => {
    await page.keyboard.press("Space");
    return page.evaluate(() => window.loudest() > 0.01);
  });
}

browserTest("it plays from a deep folder, whatever type the wasm is sent as", async ({ page, site }) => {
  site.route("/assets/", (_, response) => response.writeHead(404).end());
  site.mount("/~a%20b/games/", DIST);
  mislabel(site, /\.wasm$/, "text/plain");
  await page.goto(`/~a%20b/games/${LEVEL}`);
  await turn(page);
});

browserTest("it plays over plain HTTP, with sound", async ({ page, site }) => {
  await listen(page);
  await page.goto(site.url(LEVEL, "gloom.test"));
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await playsWithSound(page);
});

for (const way of ["index.html", "the element"]) {
  browserTest(`${way} plays under the documented policy`, { needs }, async (fixtures) => {
    const { context, page, site } = fixtures;
    await mirrorData(context);
    await listen(page);
    await page.addInitScript(() => {
      window.refused = [];
      addEventListener("securitypolicyviolation", (event) => {
        window.refused.push(`${event.effectiveDirective} ${event.blockedURI}`);
      });
    });
    const headers = { "Content-Security-Policy": policy(site) };
    if (way === "index.html") {
      site.headers = headers;
      await page.goto("/?level=map1_1&view=rebirth");
    } else {
      site.headers = { "Access-Control-Allow-Origin": "*" };
      const body = (origin) => snippet("element", origin).replace("<gloom-player", "$& level=map1_1");
      await page.goto(await hostElsewhere(fixtures, body, headers));
      await button(page, "Play").click();
    }
    await playsWithSound(page);
    assert.deepEqual(await page.evaluate(() => window.refused), []);
  });
}

browserTest("a policy that forbids wasm or the data is named", async ({ page, site }) => {
  site.headers = { "Content-Security-Policy": policy(site).replace("'wasm-unsafe-eval'", "") };
  await page.goto(LEVEL);
  assert.match(await alertText(page), /Content-Security-Policy.*'wasm-unsafe-eval'/);

  site.headers = { "Content-Security-Policy": policy(site) };
  await page.goto(`/?data=${site.url("/data/", "localhost")}`);
  assert.match(await alertText(page), /Content-Security-Policy.*localhost.*connect-src/);
});

for (const [name, path] of [
  ["data", "/data/"],
  ["replay", "/turn.replay"],
]) {
  browserTest(
    `the console hears that the ${name} lacks CORS, and the visitor does not`,
    async ({ page, site, open }) => {
      // The browser has a line of its own, which is an error.
      const isAdvice = (line) =>
        line.type() === "warning" && line.text().includes("Access-Control-Allow-Origin");
      const advice = page.waitForEvent("console", isAdvice);
      await open({ [name]: site.url(path, "localhost") });
      const message = await alertText(page);
      assert.match(message, /check the connection/i);
      assert.doesNotMatch(message, /CORS|Access-Control/);
      await advice;
    },
  );
}

browserTest("a wrong MIME type for scripts is named", async ({ page, site, open }) => {
  mislabel(site, /\.js$/, "text/plain");
  await open();
  assert.match(await alertText(page), /MIME type text\/plain.*text\/javascript/);
});

browserTest("a missing or replaced engine is named, and can be tried again", async ({ page, site, open }) => {
  const answers = [
    (response) => response.writeHead(404).end(),
    (response) => response.end("<h1>Log in</h1>"),
  ];
  site.route("/assets/gloom-engine", (_, response, next) => (answers.shift() ?? (() => next()))(response));
  await open(ANY_LEVEL);
  assert.match(await alertText(page), /gloom-engine.*404/);
  await button(page, "Try again").click();
  await page.getByText("is not WebAssembly").waitFor();
  await button(page, "Try again").click();
  await waitForState(page, inLevel);
});

browserTest("a file: address is explained", async ({ page }) => {
  await page.goto(pathToFileURL(join(DIST, "index.html")).href);
  assert.match(await alertText(page), /file: address/);
});

browserTest("without storage it plays from memory, says so, and still saves", async ({ page, open }) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("The operation is insecure.", "SecurityError");
        },
      });
    }
  });
  await open(ANY_LEVEL);
  await turn(page);
  await page
    .getByText(/saves will not last/i)
    .first()
    .waitFor({ state: "attached" });
  assert.match(await page.locator("gloom-player").evaluate((player) => player.save()), /map1_1/);
});

browserTest("data is downloaded once, and again if storage is emptied", { needs }, async (fixtures) => {
  const { context, page, site, open } = fixtures;
  async function visit() {
    site.requests.length = 0;
    await open({ level: "map1_1" });
    await waitForState(page, inLevel);
    return dataRequests(site);
  }
  const first = await visit();
  assert.ok(first > 100);
  assert.equal(await visit(), 0);

  await page.goto("/blank.html");
  const browser = await context.newCDPSession(page);
  await browser.send("Storage.clearDataForOrigin", { origin: site.origin, storageTypes: "all" });
  assert.equal(await visit(), first);
});
