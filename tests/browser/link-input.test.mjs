// The link's panel and chat under hurried hands, and in a sandboxed frame.

import assert from "node:assert/strict";
import { browserTest, state, until, waitForState } from "./harness/index.mjs";
import { button, frameOf, hostElsewhere, snippet } from "./harness/player.mjs";
import {
  assertAccessible,
  both,
  BUILT_IN,
  choose,
  hangUp,
  invite,
  LINKING,
  linkUp,
  playing,
  readOn,
  rest,
  sees,
  twoPlayers,
} from "./link.support.mjs";

const chatField = (page) => page.getByLabel("Message to your friend");
const gameList = (page) => page.getByRole("combobox", { name: "Game" });
const connectionCount = (page) => page.evaluate(() => window.connections.length);

async function inLobby(fixtures) {
  const players = await twoPlayers(fixtures);
  await fixtures.open(BUILT_IN);
  await choose(players.host, "REMOTE LINK");
  await linkUp(players.host, players.guest);
  return players;
}

browserTest(
  "Space does not press Invite: held from the menu, or fired as the link drops",
  LINKING,
  async (fixtures) => {
    const { host, guest } = await playing(fixtures);
    await host.keyboard.down("Space");
    await guest.goto("about:blank");
    await sees(host, "alert", "The link has ended");
    await host.keyboard.down("Space");
    await host.keyboard.up("Space");
    await rest();
    await host.keyboard.press("Space");
    await button(host, "Close").click();

    await until(async () => {
      const { menu, chosen } = await state(host);
      return menu[chosen] === "REMOTE LINK" || host.keyboard.press("ArrowDown");
    });
    await host.keyboard.down("Space");
    await button(host, "Invite a friend").waitFor();
    await host.keyboard.down("Space");
    await host.keyboard.up("Space");
    await rest();
    assert.equal(await connectionCount(host), 1);
    await host.keyboard.press("Space");
    await host.getByLabel("Send this link").waitFor();
  },
);

browserTest("what is typed goes to the chat, and never to the Game list", LINKING, async (fixtures) => {
  const { host, guest } = await playing(fixtures);
  await host.keyboard.down("KeyT");
  await host.keyboard.down("KeyT");
  await host.keyboard.up("KeyT");
  await host.keyboard.type("wait, ");
  await choose(guest, "QUIT GAME", "Escape");
  await sees(host, "alert", "Your friend has quit");
  await host.keyboard.type("combat next?");
  await host.keyboard.press("Enter");
  await sees(guest, "log", "Friend: wait, combat next?");
  assert.match(await gameList(host).inputValue(), /^Co-op/);

  await gameList(host).selectOption("Co-op: New game");
  await gameList(host).focus();
  await host.keyboard.type("combat");
  assert.equal(await chatField(host).inputValue(), "combat");
  assert.equal(await gameList(host).inputValue(), "Co-op: New game");

  await rest();
  await guest.keyboard.type("one mo");
  await button(host, "Start").click();
  await guest.getByRole("dialog").waitFor({ state: "hidden" });
  await guest.keyboard.type("ment");
  await guest.keyboard.press("Enter");
  await sees(host, "log", "Friend: one moment");
});

browserTest("nothing hangs up or drops an invitation without asking", LINKING, async (fixtures) => {
  const { host, guest } = await inLobby(fixtures);
  for (let press = 0; press < 5; press++) {
    await guest.keyboard.press("Escape");
    await rest();
  }
  await button(guest, "Stay linked").waitFor();
  await assertAccessible(guest);
  await guest.keyboard.press("Enter");
  await button(guest, "Hang up").dblclick();
  await rest();
  await button(guest, "Stay linked").click();
  await chatField(guest).fill("still here");
  await chatField(guest).press("Enter");
  await sees(host, "log", "Friend: still here");

  await hangUp(guest);
  await sees(host, "alert", "The link has ended");
  const link = await invite(host);
  await button(host, "Cancel").click();
  await button(host, "Keep waiting").click();
  assert.equal(await host.getByLabel("Send this link").inputValue(), link);
});

browserTest("a game waits until the guest has closed their dialog", LINKING, async (fixtures) => {
  const { host, guest } = await playing(fixtures);
  await choose(guest, "SAVES AND REPLAYS", "Escape");
  await guest.getByRole("dialog", { name: "Saves and replays" }).waitFor();
  await choose(host, "QUIT GAME", "Escape");
  await gameList(host).selectOption("Combat: Series 1");
  await button(host, "Start").click();
  await guest.getByText("Your friend has started a game").waitFor();
  await sees(host, "status", "Waiting for your friend");
  assert.equal((await state(guest)).mode, "coop");
  assert.equal((await state(host)).tick, 0);

  await button(guest, "Close").click();
  await both([host, guest], (page) => waitForState(page, ({ mode, tick }) => mode === "combat" && tick > 0));
  assert.equal(await guest.getByRole("dialog").count(), 0);
});

browserTest("the mouse is captured again after chat", LINKING, async (fixtures) => {
  const { guest } = await playing(fixtures);
  const isCaptured = () => guest.evaluate(() => document.pointerLockElement !== null);
  await guest.mouse.click(320, 240);
  await until(isCaptured);
  for (const key of ["Enter", "Escape"]) {
    await guest.keyboard.press("KeyT");
    await guest.keyboard.type("hello");
    await guest.keyboard.press(key);
    await until(isCaptured);
    assert.deepEqual((await state(guest)).menu, []);
  }
});

browserTest(
  "every control works in the documented iframe, which may not submit forms",
  LINKING,
  async (fixtures) => {
    const pages = await twoPlayers(fixtures);
    const iframe = (origin) =>
      snippet("iframe", origin).replace("index.html", `index.html?${new URLSearchParams(BUILT_IN)}`);
    const address = await hostElsewhere(fixtures, iframe);
    const [host, guest] = await both([pages.host, pages.guest], async (page) => {
      await page.goto(address);
      const frame = await frameOf(page);
      await frame.evaluate(() => document.querySelector("gloom-player").start());
      await choose(frame, "REMOTE LINK");
      return Object.assign(frame, { keyboard: page.keyboard });
    });
    const link = await invite(host);
    await button(host, "Copy").click();
    await sees(host, "status", "Copied");
    await guest.getByLabel("Or paste an invitation").fill(`Come and play: <${link}> (bring snacks)`);
    await button(guest, "Join").click();
    await guest.getByLabel("Send this reply code").waitFor();
    await host
      .getByLabel("Paste the reply code")
      .fill(await guest.getByLabel("Send this reply code").inputValue());
    await host.keyboard.press("Enter");
    await chatField(guest).fill("ready");
    await guest.keyboard.press("Enter");
    await sees(host, "log", "Friend: ready");

    await gameList(host).selectOption("Combat: Series 1");
    await host.getByLabel("Lives").fill("99");
    await button(host, "Start").click();
    assert.equal((await state(host)).screen, "menu");
    await host.getByLabel("Lives").fill("4");
    await button(host, "Start").click();
    await guest.getByRole("dialog").waitFor({ state: "hidden" });
    await readOn(host, guest);
    assert.equal((await state(guest)).players[1].lives, 4);
  },
);
