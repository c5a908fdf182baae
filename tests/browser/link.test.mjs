import assert from "node:assert/strict";
import { browserTest, state, until, waitForState } from "./harness/index.mjs";
import { button } from "./harness/player.mjs";
import {
  addMaps,
  answer,
  assertAccessible,
  both,
  BUILT_IN,
  choose,
  hangUp,
  invite,
  LINKING,
  linkUp,
  map,
  paste,
  playing,
  readOn,
  rest,
  sees,
  start,
  twoPlayers,
} from "./link.support.mjs";

const save = (page) => page.evaluate(() => document.querySelector("gloom-player").save());

browserTest("co-op through a level's end, then combat to its winner", LINKING, async (fixtures) => {
  const { host, guest, routers } = await twoPlayers(fixtures);
  const pages = [host, guest];
  await both(pages, (page) => addMaps(page, fixtures.open, [map("porch", "map1_1"), map("duel", "com1_1")]));
  await fixtures.open(BUILT_IN);
  await choose(host, "REMOTE LINK");
  Object.assign(routers, { delay: 75, loss: 0.05 });
  await linkUp(host, guest);
  await both(pages, (page) =>
    page.evaluate(() => {
      window.ends = [];
      const player = document.querySelector("gloom-player");
      player.addEventListener("levelend", ({ detail }) => window.ends.push(detail.level));
    }),
  );

  await start(host, guest, "Co-op: New game");
  await guest.keyboard.down("KeyW");
  await both(pages, (page) => waitForState(page, ({ screen }) => screen === "story"));
  await guest.keyboard.up("KeyW");
  await readOn(host, guest);
  await both(pages, (page) => waitForState(page, ({ level, tick }) => level === "map1_2" && tick > 30));

  await choose(host, "QUIT GAME", "Escape");
  await sees(guest, "alert", /Your friend has quit the game\. The game is kept in Saves and replays/);
  await host.getByRole("combobox", { name: "Game" }).selectOption({ label: "Combat: Series 1" });
  await host.getByLabel("Lives").fill("2");
  await start(host, guest, "Combat: Series 1");
  const hasWinner = ({ text }) => text.includes("PLAYER TWO WINS");
  // Only in a level, or the press that follows the last shot would leave the winner's screen.
  const fire = () => {
    const player = document.querySelector("gloom-player");
    if (player.state().screen === "level") for (const down of [true, false]) player.key("Space", down);
    return player.state();
  };
  await until(
    () => guest.evaluate(fire),
    ({ players }) => players[0]?.lives === 1,
  );
  await until(() => guest.evaluate(fire), hasWinner);
  await waitForState(host, hasWinner);
  for (const page of pages) {
    assert.deepEqual(await page.evaluate(() => window.ends), ["map1_1", "com1_1", "com1_1"]);
    assert.equal(await page.getByText("drifted apart").count(), 0);
    await choose(page, "MAIN MENU");
    await button(page, "Hang up").waitFor();
  }
});

browserTest(
  "a reply is short, and works after the guest's browser has given up",
  LINKING,
  async (fixtures) => {
    const { host, guest } = await twoPlayers(fixtures);
    await fixtures.open(BUILT_IN);
    await choose(host, "REMOTE LINK");
    await button(host, "Invite a friend").waitFor();
    await assertAccessible(host);
    assert.deepEqual(await host.evaluate(() => window.connections), []);
    const link = await invite(host);
    assert.deepEqual(await host.evaluate(() => window.connections[0].getConfiguration().iceServers), []);
    const reply = await answer(guest, link);
    fixtures.t.diagnostic(`The reply has ${reply.length} characters.`);
    assert.ok(reply.length < 300);

    for (const [text, problem] of [
      [reply.slice(0, -3), "not a whole code"],
      [link, "That is an invitation"],
    ]) {
      await paste(host, text);
      await sees(host, "alert", problem);
    }
    await both([host, guest], assertAccessible);
    await until(
      () => guest.evaluate(() => window.connections[0].states.join()),
      (states) => states.includes("failed,connecting"),
    );
    await paste(host, `Here you go: "${reply.slice(0, 60)}\r\n> ${reply.slice(60)}" See you soon\n> ${link}`);
    await both([host, guest], (page) => button(page, "Hang up").waitFor());
    await both([host, guest], assertAccessible);
    assert.equal(new URL(guest.url()).hash, "");
  },
);

browserTest(
  "chat is text, a peer that is away pauses, and one that drops leaves a save",
  LINKING,
  async (fixtures) => {
    const { host, guest, routers } = await playing(fixtures);
    await guest.locator(".stage-hint").getByText("T chat").waitFor();
    const markup = "<img src=x onerror=alert(1)> wwww";
    const { players } = await state(guest);
    await guest.keyboard.press("KeyT");
    await guest.keyboard.type(markup);
    await guest.keyboard.press("Enter");
    await sees(host, "log", `Friend: ${markup}`);
    assert.deepEqual((await state(guest)).players, players);
    await assertAccessible(host);

    await guest.keyboard.down("KeyW");
    await waitForState(host, (now) => now.players[1].z !== players[1].z);
    await guest.keyboard.up("KeyW");
    await assert.rejects(
      host.evaluate((text) => document.querySelector("gloom-player").load(text), await save(host)),
      /linked game/,
    );

    const hide = (hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    await guest.evaluate(hide, true);
    await sees(host, "status", "your friend's window is hidden");
    const { tick } = await waitForState(host, ({ paused }) => paused);
    await guest.evaluate(hide, false);
    await guest.evaluate(() => document.querySelector("gloom-player").resume());
    await waitForState(host, (now) => now.tick > tick + 10);

    routers.loss = 1;
    await sees(host, "status", "nothing is coming from your friend");
    routers.loss = 0;
    await host.getByText("nothing is coming").waitFor({ state: "hidden" });

    await guest.goto("about:blank");
    await sees(host, "alert", /The link has ended.*The game is kept/);
    await rest();
    await button(host, "Close").click();
    assert.ok((await state(host)).paused);
    await choose(host, "SAVES AND REPLAYS");
    await host.getByRole("listitem").filter({ hasText: "Level 1, two players" }).first().waitFor();
  },
);

browserTest("a peer's rubbish ends the link and nothing else", LINKING, async (fixtures) => {
  const { host, guest } = await playing(fixtures);
  const { tick } = await state(host);
  await guest.evaluate(() => {
    const [, inputs] = window.connections[0].channels;
    for (let length = 0; length < 100; length++) inputs.send(new Uint8Array(length).fill(255 - length));
    inputs.send("text");
  });
  await waitForState(host, (now) => now.tick > tick + 25);
  await guest.evaluate(() => window.connections[0].channels[0].send(new Uint8Array(60_000)));
  await sees(host, "alert", "sent something that the game cannot use");
  await sees(guest, "alert", "The link has ended");
  assert.equal((await state(host)).level, "map1_1");
});

browserTest(
  "other data, no route and a bad setting each say why",
  { ...LINKING, needs: ["data"] },
  async (fixtures) => {
    const { host, guest, routers } = await twoPlayers(fixtures);
    await host.clock.install();
    await fixtures.open(BUILT_IN);
    await choose(host, "REMOTE LINK");
    await paste(host, await answer(guest, (await invite(host)).replace("data=builtin", "data=/data/")));
    await sees(host, "alert", /Your friend is playing Gloom \[\w+\], and you are playing Glimmer/);
    await sees(guest, "alert", /Your friend is playing Glimmer .*, and you are playing Gloom/);

    routers.loss = 1;
    await paste(host, await answer(guest, await invite(host)));
    await sees(host, "status", "Connecting");
    await host.clock.fastForward(60_000);
    await sees(host, "alert", /could not be reached.*no public address was found for you/);

    await guest.goto(fixtures.site.url("/?data=builtin&ice=turn:127.0.0.1"));
    await choose(guest, "REMOTE LINK");
    await button(guest, "Invite a friend").click();
    await sees(guest, "alert", '"ice" setting has "turn:127.0.0.1"');
  },
);

browserTest("an embedded game's invitation leads to the site's own page", LINKING, async (fixtures) => {
  const { host, guest } = await twoPlayers(fixtures);
  const element = '<gloom-player data="builtin" ice="none" autoplay></gloom-player>';
  fixtures.site.file("/museum/", `<script type="module" src="/gloom.js"></script>${element}`);
  await host.goto("/museum/");
  await choose(host, "REMOTE LINK");
  const link = await invite(host);
  assert.equal(link.split("#")[0], fixtures.site.url("/index.html?data=builtin&ice=none"));
  await paste(host, await answer(guest, link));
  await hangUp(guest);
  await sees(host, "alert", "The link has ended");
});

browserTest("the ice setting names STUN and TURN servers", async ({ page, site }) => {
  await page.goto("/blank.html");
  const module = await site.module('export * from "./www/link/ice"');
  const read = (text) =>
    page.evaluate(async ([module, text]) => (await import(module)).iceServers(text), [module, text]);
  assert.match((await read(undefined))[0].urls, /^stun:/);
  assert.deepEqual(await read(" None "), []);
  assert.deepEqual(await read("STUN:a.test:3478,\n turns:17:me:p%40ss@b.test:443?transport=tcp"), [
    { urls: "stun:a.test:3478" },
    { urls: "turns:b.test:443?transport=tcp", username: "17:me", credential: "p@ss" },
  ]);
  await assert.rejects(read("https://a.test/"), /"ice" setting has "https:\/\/a.test\/"/);
});
