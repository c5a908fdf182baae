// An embed that is open while its site is updated.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CORS, fallbackPage, LEVEL, nextVersion, notFound, replaceFolder } from "./embed.support.mjs";
import { browserTest, waitForState } from "./harness/index.mjs";
import {
  alertText,
  ANY_LEVEL,
  button,
  frameOf,
  hostElsewhere,
  inLevel,
  snippet,
  turn,
} from "./harness/player.mjs";
import { choose } from "./play.support.mjs";

const EMBEDS = {
  element: (origin) =>
    snippet("element", origin).replace("<gloom-player", `$& ${LEVEL.replace('"/', `"${origin}/`)} sound=off`),
  iframe: (origin) =>
    snippet("iframe", origin).replace(
      "index.html",
      `$&?${new URLSearchParams(ANY_LEVEL)}&sound=off&autoplay=off`,
    ),
};

/** Returns the page or frame that has the element, once it shows its poster. */
async function embed(fixtures, kind) {
  const { page, site } = fixtures;
  site.headers = CORS;
  await page.goto(await hostElsewhere(fixtures, EMBEDS[kind]));
  const frame = kind === "iframe" ? await frameOf(page) : page;
  await button(frame, "Play").waitFor();
  return frame;
}

for (const kind of Object.keys(EMBEDS)) {
  for (const missing of [notFound, fallbackPage]) {
    browserTest(`an ${kind}'s poster starts the new version (${missing.name})`, async (fixtures) => {
      const { t, page, site } = fixtures;
      const frame = await embed(fixtures, kind);
      const next = await nextVersion(t);
      replaceFolder(site, "/gloom/", next.folder, missing);
      await button(frame, "Play").click();
      await turn(page, frame);
      assert.ok(site.requests.includes(`/gloom/assets/${next.assets["gloom-engine.wasm"]}`));
    });
  }

  browserTest(`a game in an ${kind} keeps all its parts`, async (fixtures) => {
    const { t, page, site } = fixtures;
    const frame = await embed(fixtures, kind);
    await button(frame, "Play").click();
    await waitForState(frame, inLevel);
    replaceFolder(site, "/gloom/", (await nextVersion(t)).folder);
    site.requests.length = 0;

    await page.keyboard.press("Escape");
    await choose({ evaluate: (call) => frame.evaluate(call), keyboard: page.keyboard }, "SAVES AND REPLAYS");
    await frame.getByRole("dialog").waitFor();

    const player = frame.locator("gloom-player");
    await player.evaluate((player) => {
      player.stop();
      player.setAttribute("data", "builtin");
      player.setAttribute("view", "rebirth");
      return player.start();
    });
    assert.equal((await waitForState(frame, inLevel)).view, "rebirth");
    await player.evaluate((player) => player.stop());
    await button(frame, "Use your own files").click();
    await frame.getByRole("dialog").waitFor();
    assert.deepEqual(
      site.requests.filter((path) => path.startsWith("/gloom/")),
      [],
    );
  });
}

browserTest("a version that the open element cannot run asks for a reload", async (fixtures) => {
  const { t, page, site } = fixtures;
  await embed(fixtures, "element");
  const { folder } = await nextVersion(t);
  const { path } = JSON.parse(readFileSync(join(folder, "launcher.json"), "utf8"));
  writeFileSync(join(folder, path), "export const LAUNCHER_INTERFACE = -1;");
  replaceFolder(site, "/gloom/", folder);
  await button(page, "Play").click();
  assert.match(await alertText(page), /has been updated\. Reload the page/);
});
