// What is kept of a linked game, and going on from it.

import assert from "node:assert/strict";
import { browserTest, state, until, waitForState } from "./harness/index.mjs";
import { button } from "./harness/player.mjs";
import {
  addMaps,
  both,
  BUILT_IN,
  choose,
  hangUp,
  LINKING,
  linkUp,
  map,
  readOn,
  rest,
  sees,
  start,
  twoPlayers,
} from "./link.support.mjs";

const CARRY_ON = "Co-op: Carry on in level 2, with 3 lives";

/** Both in the second level of a new game. The first is a few steps long. */
async function inSecondLevel(fixtures, secondMap) {
  const { host, guest } = await twoPlayers(fixtures);
  const pages = [host, guest];
  await both(pages, (page) =>
    addMaps(page, fixtures.open, [map("porch", "map1_1"), map(secondMap, "map1_2")]),
  );
  await fixtures.open(BUILT_IN);
  await choose(host, "REMOTE LINK");
  await linkUp(host, guest);
  await start(host, guest, "Co-op: New game");
  await guest.keyboard.down("KeyW");
  await both(pages, (page) => waitForState(page, ({ screen }) => screen === "story"));
  await guest.keyboard.up("KeyW");
  await readOn(host, guest);
  await both(pages, (page) => waitForState(page, ({ level, tick }) => level === "map1_2" && tick > 30));
  return pages;
}

/** The rows of a profile's Saves and replays that are two-player games, as a new tab finds them. */
async function keptGames({ open }, page, count) {
  const tab = await page.context().newPage();
  await open(BUILT_IN, tab);
  await choose(tab, "SAVES AND REPLAYS");
  const rows = tab.getByRole("listitem").filter({ hasText: "two players" });
  const texts = await until(
    () => rows.allTextContents(),
    ({ length }) => length >= count,
  );
  await tab.close();
  return texts.map((text) => /Level \d/.exec(text)[0]);
}

browserTest(
  "each co-op game is kept for both players, and either can host it again",
  LINKING,
  async (fixtures) => {
    const pages = await inSecondLevel(fixtures, "duel");
    const [host, guest] = pages;
    await choose(guest, "QUIT GAME", "Escape");
    await sees(host, "alert", "Your friend has quit the game. The game is kept");
    await rest();
    await start(host, guest, "Co-op: New game");
    await choose(host, "QUIT GAME", "Escape");
    await host.getByRole("option", { name: CARRY_ON }).waitFor({ state: "attached" });
    await rest();
    await hangUp(host);
    for (const page of pages) assert.deepEqual(await keptGames(fixtures, page, 2), ["Level 1", "Level 2"]);

    await both(pages, (page) => page.goto("/blank.html"));
    await fixtures.open(BUILT_IN, guest);
    await choose(guest, "REMOTE LINK");
    await linkUp(guest, host);
    await start(guest, host, CARRY_ON);
    for (const page of pages) assert.equal((await state(page)).level, "map1_2");
  },
);

browserTest("at Game over the game is kept, and both can try the level again", LINKING, async (fixtures) => {
  const pages = await inSecondLevel(fixtures, "ambush");
  const [host, guest] = pages;
  const comeBackToLife = (seat) => {
    const player = document.querySelector("gloom-player");
    const { players, menu } = player.state();
    if (menu.length === 0 && players[seat].health <= 0)
      for (const down of [true, false]) player.key("Space", down);
    return menu;
  };
  const dieUntilOver = (page, seat) =>
    until(
      () => page.evaluate(comeBackToLife, seat),
      (menu) => menu.length > 0,
    );
  for (const menu of await both(pages, dieUntilOver)) assert.equal(menu[0], "TRY AGAIN");
  for (const page of pages) assert.deepEqual(await keptGames(fixtures, page, 1), ["Level 2"]);

  await choose(guest, "TRY AGAIN");
  await sees(host, "status", "Your friend wants to try this level again");
  await sees(guest, "status", "Waiting for your friend");
  await choose(host, "TRY AGAIN");
  await both(pages, (page) => waitForState(page, ({ tick, players }) => tick > 0 && players[0].lives > 1));
  assert.equal(await button(host, "Hang up").count(), 0);
});
