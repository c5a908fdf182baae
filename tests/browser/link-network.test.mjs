// The link as players have it: behind routers, with hidden local addresses, and between Chromium and Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PATIENCE, skippedFor, state, until, waitForState } from "./harness/index.mjs";
import { Internet, STUN, TURN } from "./link-network/internet.mjs";
import { Player } from "./link-network/player.mjs";
import { both } from "./link.support.mjs";

/** A test with two routers, and a player with each engine behind the router with that number. */
function networkTest(name, places, body) {
  test(name, { timeout: 10 * PATIENCE }, async (t) => {
    if (skippedFor(t, ["firefox", "namespaces"])) return;
    const internet = await Internet.start(t);
    const routers = [internet.addRouter(), internet.addRouter()];
    const players = await both(places, ([engine, router]) =>
      Player.start(t, internet.addComputer(routers[router]), engine),
    );
    await body({ internet, routers, players });
    for (const { errors } of players) assert.deepEqual(errors, []);
  });
}

async function linkByCodes(host, guest, ice) {
  await host.paste(await guest.answer(await host.invite({ ice })));
  await both([host, guest], (player) => player.sees("Linked."));
  for (const addresses of await both([host, guest], (player) => player.localAddresses())) {
    assert.match(addresses.join(" "), /^([\w-]+\.local ?)+$/);
  }
}

/** Waits for two seconds more of the game, which neither side can play without the other. */
async function playOn(players) {
  await both(players, async ({ page }) => {
    const { tick } = await state(page);
    await waitForState(page, (now) => now.tick > tick + 50);
  });
  for (const player of players) assert.doesNotMatch(await player.text(), /reconnect/);
}

networkTest(
  "Chromium and Firefox link on one network, through STUN, and through a relay alone",
  [
    ["chromium", 0],
    ["firefox", 0],
  ],
  async ({ routers, players: [chromium, firefox] }) => {
    await linkByCodes(chromium, firefox, "none");
    await linkByCodes(firefox, chromium, "none");

    firefox.computer.plugInto(routers[1]);
    await linkByCodes(chromium, firefox, STUN);
    await linkByCodes(firefox, chromium, STUN);

    for (const router of routers) router.become("office");
    await linkByCodes(chromium, firefox, TURN);
    for (const router of routers) router.become("hotel");
    await linkByCodes(firefox, chromium, `${TURN}?transport=tcp`);
    await firefox.startWith(chromium);
    await playOn([firefox, chromium]);
  },
);

networkTest(
  "with a signalling server, no code goes back, and a game follows each player to another network",
  [
    ["firefox", 0],
    ["chromium", 1],
  ],
  async ({ internet, players }) => {
    const [host, guest] = players;
    await guest.visit(await host.invite({ ice: STUN, signal: await internet.startSignalling() }));
    await both(players, (player) => player.sees("Linked."));
    await host.startWith(guest);
    await playOn(players);

    const said = [];
    async function sayUnheard(text) {
      said.push(text);
      await both(players, (player) => player.say(text));
    }
    async function assertAllHeard() {
      await playOn(players);
      for (const player of players) {
        const heard = () => player.heard();
        assert.deepEqual(await until(heard, ({ length }) => length >= said.length), said);
      }
    }
    guest.computer.unplug();
    await sayUnheard("Are you there?");
    guest.computer.plugInto(internet.addRouter());
    await assertAllHeard();

    // For so long that Firefox closes the connection.
    host.computer.unplug();
    await host.sees("Trying to reconnect");
    await sayUnheard("Still there?");
    await until(() => host.hasLostConnection());
    host.computer.plugInto(internet.addRouter());
    await assertAllHeard();
  },
);

networkTest(
  "with no signalling server, codes follow a change of address, and a game outlasts a cut",
  [
    ["chromium", 0],
    ["chromium", 1],
  ],
  async ({ routers, players }) => {
    const [host, guest] = players;
    const comeBack = ({ page }) => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    const first = await host.invite({ ice: STUN });
    await comeBack(host);
    await until(() => host.page.evaluate(() => window.connections[1]?.connectionState === "closed"));
    assert.equal(await host.valueOf("#link-invitation"), first);

    routers[0].renumber();
    await comeBack(host);
    await host.sees("This is a new link");
    await guest.answer(await host.valueOf("#link-invitation"));
    routers[1].renumber();
    await comeBack(guest);
    await guest.sees("This is a new code");
    await host.paste(await guest.valueOf("#link-reply"));
    await both(players, (player) => player.sees("Linked."));

    await host.startWith(guest);
    routers[1].become("down");
    await host.say("Hello?");
    await both(players, async (player) => {
      await player.sees("Trying to reconnect");
      await until(() => player.hasLostConnection());
    });
    routers[1].become("home");
    await playOn(players);
    assert.deepEqual(
      await until(
        () => guest.heard(),
        ({ length }) => length > 0,
      ),
      ["Hello?"],
    );
  },
);
