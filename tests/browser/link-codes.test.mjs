// Sending the link's codes, their going stale, and a connection that does not come back.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { browserTest, until } from "./harness/index.mjs";
import { button } from "./harness/player.mjs";
import {
  answer,
  assertAccessible,
  both,
  BUILT_IN,
  choose,
  code,
  invite,
  LINKING,
  paste,
  playing,
  rest,
  sees,
  twoPlayers,
} from "./link.support.mjs";

const MINUTE = 60_000;

const qrCode = (page) => page.getByRole("img", { name: "The link as a QR code" });

/** What ZBar reads from the screen. */
async function scan(page) {
  const input = await qrCode(page).screenshot();
  return execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", "png:-"], {
    input,
    encoding: "utf8",
  }).trim();
}

const nextInvitation = (host, last) =>
  until(
    () => code(host, "Send this link"),
    (link) => link !== last,
  );

/** Runs in the page. Chromium for Linux has no share sheet. */
function addShareSheet() {
  window.shared = [];
  navigator.canShare = () => true;
  navigator.share = async (data) => {
    window.shared.push(data);
    if (window.refusal) throw new DOMException("", window.refusal);
  };
}

browserTest(
  "on a phone, the invitation is shared or scanned, and the reply is shared",
  { ...LINKING, needs: ["zbar"], context: { ...LINKING.context, viewport: { width: 360, height: 640 } } },
  async (fixtures) => {
    const { host, guest } = await twoPlayers(fixtures);
    await both([host, guest], (page) => page.addInitScript(addShareSheet));
    await fixtures.open(BUILT_IN);
    await choose(host, "REMOTE LINK");
    const link = await invite(host);
    await button(host, "QR code").click();
    assert.equal(await scan(host), link);
    await assertAccessible(host);
    await host.evaluate(() => window.dispatchEvent(new Event("online")));
    const renewed = await nextInvitation(host, link);
    assert.equal(await scan(host), renewed);
    await button(host, "QR code").click();
    await qrCode(host).waitFor({ state: "hidden" });

    await host.evaluate(() => (window.refusal = "AbortError"));
    await button(host, "Share").click();
    assert.deepEqual(await host.evaluate(() => window.shared), [{ url: renewed }]);
    await sees(host, "status", "This is a new link");
    await host.evaluate(() => (window.refusal = "NotAllowedError"));
    await button(host, "Share").click();
    await sees(host, "status", "could not be shared");

    const reply = await answer(guest, renewed);
    await button(guest, "Share").click();
    assert.deepEqual(await guest.evaluate(() => window.shared), [{ text: reply }]);
  },
);

browserTest(
  "a way to send a link that cannot work is not offered, or says so",
  LINKING,
  async ({ page, open }) => {
    await page.addInitScript(() => (navigator.canShare = () => false));
    await open({ ...BUILT_IN, ice: Array(700).fill("none").join() });
    await choose(page, "REMOTE LINK");
    await invite(page);
    assert.equal(await button(page, "Share").count(), 0);
    await button(page, "QR code").click();
    await sees(page, "status", "too long for a QR code");
    assert.equal(await qrCode(page).count(), 0);
  },
);

browserTest(
  "an invitation is renewed when it is old or has slept, and the last few stand",
  LINKING,
  async (fixtures) => {
    const { host, guest } = await twoPlayers(fixtures);
    // Only the calendar moves, as it does for a page that is suspended.
    await host.addInitScript(() => {
      const { now } = Date;
      window.skipped = 0;
      Date.now = () => now() + window.skipped;
    });
    const skip = (count, milliseconds) =>
      host.evaluate(
        ([count, milliseconds]) => {
          for (let step = 0; step < count; step++) {
            window.skipped += milliseconds;
            document.dispatchEvent(new Event("visibilitychange"));
          }
        },
        [count, milliseconds],
      );
    await fixtures.open(BUILT_IN);
    await choose(host, "REMOTE LINK");
    const links = [await invite(host)];
    const tooOld = await answer(guest, links[0]);
    await host.getByLabel("Paste the reply code").fill("half a co");
    for (const [count, milliseconds] of [
      [60, MINUTE / 2],
      [1, 3 * MINUTE],
      [1, 3 * MINUTE],
    ]) {
      await skip(count, milliseconds);
      links.push(await nextInvitation(host, links.at(-1)));
    }
    await sees(host, "status", "This is a new link");
    assert.equal(await host.getByLabel("Paste the reply code").inputValue(), "half a co");

    await paste(host, tooOld);
    await sees(host, "alert", "That reply is for an earlier invitation");
    await guest.goto("/blank.html");
    await paste(host, await answer(guest, links[1]));
    await both([host, guest], (page) => button(page, "Hang up").waitFor());
    await until(
      () => host.evaluate(() => window.connections.map(({ connectionState }) => connectionState).join()),
      (states) => states === "closed,connected,closed,closed",
    );
  },
);

browserTest(
  "a connection that stays down is given up, and both players keep the game",
  LINKING,
  async (fixtures) => {
    // The link's patience runs out when the test says so.
    const holdLongTimers = () => {
      const { setTimeout } = window;
      window.setTimeout = (act, delay) =>
        delay === 40_000 ? (window.giveUp = act) && 0 : setTimeout(act, delay);
    };
    const { host, guest, routers } = await playing(fixtures);
    await both([host, guest], (page) => page.evaluate(holdLongTimers));
    routers.loss = 1;
    await both([host, guest], async (page) => {
      await sees(page, "status", "Trying to reconnect");
      await page.evaluate(() => window.giveUp());
      await sees(page, "alert", /The link has ended.*The game is kept/);
      await rest();
      await button(page, "Close").click();
      await choose(page, "SAVES AND REPLAYS");
      await page.getByRole("listitem").filter({ hasText: "Level 1, two players" }).first().waitFor();
    });
  },
);

browserTest(
  "the link speaks the page's language, but chat is left as it was typed",
  LINKING,
  async (fixtures) => {
    const { host, guest } = await twoPlayers(fixtures);
    await fixtures.open({ ...BUILT_IN, lang: "de" });
    await choose(host, "ONLINE SPIELEN");
    await button(host, "Jemanden einladen").click();
    const link = new URL(await code(host, "Schicke diesen Link"));
    link.searchParams.set("lang", "en");
    async function connect(reply) {
      await host.getByLabel("Füge den Antwortcode ein").fill(reply);
      await button(host, "Verbinden").click();
    }
    await connect("nonsense");
    await sees(host, "alert", "Das ist kein vollständiger Code. Lass ihn");
    await connect(await answer(guest, link.href));
    await host.getByRole("option", { name: "Koop: Neues Spiel" }).waitFor({ state: "attached" });
    await guest.getByLabel("Message to your friend").fill("Close");
    await rest();
    await guest.keyboard.press("Enter");
    await sees(host, "log", "Mitspieler: Close");
  },
);
