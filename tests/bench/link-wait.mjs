// Measures whether a reply code still works after a wait, in Chromium and Firefox, through STUN and through a relay.
//
//   node tests/bench/link-wait.mjs MINUTES [--suspend]
//
// The pages are hidden meanwhile. With --suspend the browsers are stopped, as a phone stops an app. It needs what
// tests/browser/link-network.test.mjs needs.

import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { until } from "../browser/harness/index.mjs";
import { Internet, STUN, TURN } from "../browser/link-network/internet.mjs";
import { Player } from "../browser/link-network/player.mjs";

const { values, positionals } = parseArgs({
  options: { suspend: { type: "boolean" } },
  allowPositionals: true,
});
const minutes = Number(positionals[0]);
if (!(minutes >= 0)) throw new Error("Usage: node tests/bench/link-wait.mjs MINUTES [--suspend]");

function signalAll(ids, signal) {
  for (const id of ids) {
    try {
      process.kill(id, signal);
    } catch (error) {
      // A browser's helpers come and go.
      if (error.code !== "ESRCH") throw error;
    }
  }
}

async function measure(t, internet, firewall, ice) {
  const players = [];
  for (const engine of ["chromium", "firefox"]) {
    const router = internet.addRouter();
    router.become(firewall);
    players.push(await Player.start(t, internet.addComputer(router), engine));
  }
  const pairs = [];
  for (const order of [players, players.toReversed()]) {
    const [host, guest] = order.map((player) => player.inAnotherTab());
    const reply = await guest.answer(await host.invite({ ice }));
    pairs.push({ host, guest, reply, madeAt: Date.now() });
  }
  for (const { browser } of players) await browser.newPage();

  const stopped = values.suspend ? players.flatMap(({ computer }) => computer.processes()) : [];
  signalAll(stopped, "SIGSTOP");
  // From the first reply, however long the rest took to set up, since a guest gives up after half an hour.
  await sleep(Math.max(minutes * 60_000 - (Date.now() - pairs[0].madeAt), 0));
  signalAll(stopped, "SIGCONT");

  await Promise.all(
    pairs.map(async ({ host, guest, reply, madeAt }) => {
      await host.paste(reply);
      const age = ((Date.now() - madeAt) / 60_000).toFixed(1);
      const text = await until(
        () => host.text(),
        (text) => /Linked\.|Invite a friend/.test(text),
      );
      const result = text.includes("Linked.") ? "linked" : `failed. The guest sees: ${await guest.text()}`;
      console.log(`${ice.split(":")[0]}, ${host.engine} hosting, ${age} minutes: ${result}`);
    }),
  );
}

test(`a reply after ${minutes} minutes`, async (t) => {
  const internet = await Internet.start(t);
  await Promise.all([measure(t, internet, "home", STUN), measure(t, internet, "office", TURN)]);
});
