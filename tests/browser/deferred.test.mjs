// The engine's second module, with the code that few players need.

import assert from "node:assert/strict";
import test from "node:test";
import { deferredOf, readGraph } from "../../scripts/split.mjs";
import { browserTest, repeatUntil, state, waitForState } from "./harness/index.mjs";
import { ANY_LEVEL, inLevel, turn } from "./harness/player.mjs";
import { choose } from "./play.support.mjs";

test("a function moves only if every way to it is through a door or a late export", () => {
  const door = "gloom::deferred::door::h1";
  const names = ["game_draw", "rebirth_draw", door, "map", "shader", "shared", "pointed"];
  const calls = [
    ["game_draw", door],
    ["game_draw", "shared"],
    [door, "map"],
    [door, "pointed"],
    ["map", "shared"],
    ["rebirth_draw", "shader"],
  ];
  const dot = [
    ...names.map((name) => `  "${name}" [style="filled", fillcolor="white"];`),
    ...names.slice(0, 2).map((name) => `  "${name}" [style="filled", fillcolor="gray"];`),
    ...calls.map(([caller, callee]) => `  "${caller}" -> "${callee}"; // call`),
    '  "pointed" [style="filled, rounded"];',
  ];
  assert.deepEqual(deferredOf(readGraph(dot.join("\n"))), ["rebirth_draw", door, "map", "shader"]);
});

const asked = (site) => site.requests.filter((path) => path.includes("gloom-deferred")).length;

/** Returns a function that ends the outage. */
function withholdDeferred(site) {
  let isOut = true;
  site.route("/assets/gloom-deferred", (_, response, next) =>
    isOut ? response.writeHead(503).end() : next(),
  );
  return () => (isOut = false);
}

browserTest(
  "the deferred code is downloaded once, when the map is first opened",
  async ({ page, site, open }) => {
    await open(ANY_LEVEL);
    await turn(page);
    assert.equal(asked(site), 0);
    const arrival = page.waitForResponse(/gloom-deferred/);
    await page.keyboard.press("KeyN");
    await arrival;
    await page.keyboard.press("Escape");
    await choose(page, "SAVES");
    await page.getByRole("dialog").waitFor();
    assert.equal(asked(site), 1);
  },
);

browserTest(
  "a game goes on without its deferred code, whatever asks for it",
  async ({ page, site, open }) => {
    withholdDeferred(site);
    await open(ANY_LEVEL);
    await turn(page);
    await page.keyboard.press("KeyN");
    await page.getByText("Part of the game could not be downloaded.").waitFor();
    await page.keyboard.press("KeyV");
    await page.getByText("Rebirth could not be downloaded.").waitFor();
    await page.keyboard.press("Escape");
    await choose(page, "SAVES");
    await page.getByText("and reload the page").waitFor();
    await choose(page, "GUIDE");
    await page.keyboard.press("Enter");
    await waitForState(page, ({ menu }) => menu[0].startsWith("NEXT"));
    for (let back = 0; back < 2; back++) await page.keyboard.press("Escape");
    await choose(page, "SHOW THE WAY");
    await turn(page);
    assert.equal((await state(page)).screen, "level");
  },
);

browserTest("a sharp game plays at 320×240 until its deferred code arrives", async ({ page, site, open }) => {
  const endOutage = withholdDeferred(site);
  const pictureWidth = () =>
    page.evaluate(async () => {
      const picture = await document.querySelector("gloom-player").screenshot();
      return (await createImageBitmap(picture)).width;
    });
  await open({ ...ANY_LEVEL, size: "800x400" });
  await waitForState(page, inLevel);
  assert.equal(await pictureWidth(), 320);
  endOutage();
  await repeatUntil(
    pictureWidth,
    (width) => width === 800,
    () => turn(page),
  );
});
