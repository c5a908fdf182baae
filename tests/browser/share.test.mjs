// Copying a link to a run, and opening one.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CORS } from "./embed.support.mjs";
import { drop as dropFiles } from "./files.support.mjs";
import { audit } from "./harness/axe.mjs";
import { browserTest, GAMES, root, state, until, waitForState } from "./harness/index.mjs";
import { alertText, button, frameOf, hostElsewhere, inLevel, snippet, turn } from "./harness/player.mjs";
import { choose, drop, records, saveText, startCampaign, toMainMenu } from "./play.support.mjs";
import { carryOn, expectGames, playAndSave, playOn, recentGames } from "./saves.support.mjs";
import {
  closeDialog,
  contentsOf,
  copyLink,
  fragmentOf,
  notice,
  shareDialog,
  shownLink,
  turning,
  watchingRun,
} from "./share.support.mjs";

const fixture = (path) => readFileSync(join(root, "tests/fixtures", path), "utf8");
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const withClipboard = { context: { permissions: ["clipboard-read", "clipboard-write"] } };
const hash = (page) => new URL(page.url()).hash;

/** Loads the page afresh, even if only its fragment is new. */
async function visit(page, address) {
  await page.goto("/blank.html");
  await page.goto(address);
}

browserTest(
  "a link plays in another profile, and leaves its games alone",
  withClipboard,
  async (fixtures) => {
    const { page, open, newContext } = fixtures;
    await open();
    await startCampaign(page);
    const end = await playOn(page);
    const link = await copyLink(page);
    await page.getByText("Link copied.").waitFor();
    assert.equal(await clipboard(page), link);
    assert.equal(contentsOf(link).text, await saveText(page));
    await audit(page);

    const visitor = await (await newContext()).newPage();
    await open({}, visitor);
    await startCampaign(visitor);
    const own = await playAndSave(visitor, "ArrowRight");
    await expectGames(visitor, [own]);
    const before = await records(visitor);
    await visit(visitor, link);
    const over = await waitForState(visitor, ({ text }) => text.startsWith("END OF REPLAY"));
    assert.deepEqual([over.tick, over.players], [end.tick, end.players]);
    assert.deepEqual(await records(visitor), before);

    await visitor.reload();
    await watchingRun(visitor, end.tick);
    await choose(visitor, "PLAY FROM HERE");
    await playOn(visitor);
    await until(
      () => recentGames(visitor),
      ({ length }) => length === 2,
    );
    assert.equal(hash(visitor), "");
    await visitor.reload();
    await carryOn(visitor);
    assert.equal(await saveText(visitor), own);
  },
);

browserTest("a link of the first version names its game and its moment", async ({ page }) => {
  // With no `data` parameter, the page would otherwise ask for Gloom.
  await page.goto(`/${fixture("version-1.link").trim()}`);
  const { replay, level } = await watchingRun(page);
  assert.deepEqual([level, replay.length], ["map1_2", 700]);
  assert.ok(replay.tick >= 350);
  assert.match(await page.title(), /built-in/);
});

browserTest("a replay's link has its moment or its level, and the replay waits", async ({ page }) => {
  const run = `${turning(3000)}next\nmap map1_2\n9000 R\n`;
  await page.goto(`/?data=builtin${fragmentOf(run, 3500)}`);
  await button(page, "Copy link").click();
  const whole = contentsOf(await shownLink(page));
  const { tick, replay, paused } = await state(page);
  assert.deepEqual([whole.tick, paused], [0, true]);
  await page.getByLabel(/Start at 2:\d\d$/).check();
  await shownLink(page, (link) => link.endsWith(`.${replay.tick}`));
  await page.getByLabel("Only this level").check();
  const level = contentsOf(await shownLink(page, (link) => link.endsWith(`.${tick}`)));
  assert.deepEqual(
    [whole, level].map(({ text }) => text.match(/^map .*/gm).length),
    [2, 1],
  );
  await closeDialog(page);
  await waitForState(page, (state) => state.tick > tick);
});

browserTest("a run that is too long for a link is offered as a file", async ({ page, open }) => {
  const noise = (tick) => createHash("sha256").update(String(tick)).digest().readUInt16BE() >> 1;
  const lines = Array.from({ length: 15_000 }, (_, tick) => `1 +${noise(tick) + 1}\n`);
  await open();
  await waitForState(page);
  await drop(page, "long.replay", `${turning(1)}${lines.join("")}`);
  await button(page, "Copy link").click();
  assert.match(await alertText(page), /too long for a link/);
  assert.equal(await page.getByLabel("The link").isVisible(), false);
  await page.locator(".file:focus").waitFor();
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save as a file").click()]);
  assert.match(file.suggestedFilename(), /\.replay$/);
  assert.ok(readFileSync(await file.path(), "utf8").includes(lines.slice(-20).join("")));
});

browserTest("a link survives what chat programs do to it", async ({ page, site }) => {
  await page.goto("/blank.html");
  const text = fixture("version-2.save");
  const good = fragmentOf(text, 75);
  const encoded = good.replace(/[=._-]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  const mangled = [
    ...[".", ").", "!", ",", "%22", ">", "...", "%20see", "&utm_source=chat", "%"].map((end) => good + end),
    encoded,
    encoded.replaceAll("%", "%25"),
    good.replaceAll("_", "\\_"),
    `${good.slice(0, 72)}%0D%0A${good.slice(72)}`,
  ];
  const cuts = Array.from({ length: good.lastIndexOf(".") - 5 }, (_, length) => good.slice(0, 5 + length));
  const read = async (links) =>
    page.evaluate(
      async ([module, links]) => {
        const { unpackLink } = await import(module);
        return Promise.all(
          links.map((link) =>
            unpackLink(link, 16).then(
              async ({ contents, number }) => ({ text: await contents.text(), number }),
              ({ message }) => message,
            ),
          ),
        );
      },
      [await site.module('export * from "./www/shared/fragment"'), links],
    );
  assert.deepEqual(
    await read(mangled),
    mangled.map(() => ({ text, number: 75 })),
  );
  for (const message of await read(cuts)) assert.match(message, /damaged or cut short/);

  await page.goto(`/?data=builtin${fragmentOf(turning(900)).replace("#run=", "%23run%3D")}`);
  await watchingRun(page, 900);
});

browserTest("a bad link is refused, and a running game goes on", async ({ page, open }) => {
  const good = fragmentOf(turning(900));
  const bad = [
    [good.slice(0, -12), /cut short/],
    [good.replace("run=1", "run=2"), /newer version/],
    [fragmentOf(Buffer.alloc(20 << 20, "#")), /limit of 16 MiB/],
    [`#run=1.${"A".repeat(100_000)}.0`, /longer than any/],
    [fragmentOf("<img src=x>"), /not a Gloom save or replay/],
    [fragmentOf(turning(3_000_000)), /limit of 24 hours/],
  ];
  await open({ level: "map1_1" });
  await waitForState(page, inLevel);
  for (const [fragment, message] of bad) {
    await page.evaluate((fragment) => void (location.hash = fragment), fragment);
    await notice(page, message);
    await until(() => hash(page) === "");
  }
  const own = await playAndSave(page);

  await page.evaluate((fragment) => void (location.hash = fragment), good);
  await watchingRun(page, 900);
  await expectGames(page, [own]);

  for (const [fragment, message] of [bad[0], bad[4]]) {
    await visit(page, `/?data=builtin${fragment}`);
    assert.match(await alertText(page), message);
  }
  await button(page, "Go to the title").click();
  await waitForState(page);
  assert.equal(hash(page), "");
});

browserTest("an invitation and a run take each other's place", async ({ page }) => {
  await page.goto(`/?data=builtin${fragmentOf(turning(900))}`);
  await watchingRun(page, 900);
  await page.evaluate(() => void (location.hash = "link=nonsense"));
  await page.getByRole("dialog", { name: "Remote link" }).waitFor();
  assert.equal((await state(page)).replay, null);
  await page.goBack();
  await watchingRun(page, 900);
  assert.equal(await page.getByRole("dialog").count(), 0);
});

browserTest(
  "a link says which data it needs, and plays once that is there",
  { needs: ["data", "games"] },
  async ({ page, open }) => {
    const address = `/?data=/data/${fragmentOf(fixture("released-0.1/gloom3.save"))}`;
    await page.goto(address);
    assert.match(await alertText(page), /needs other game data: Gloom 3\./);
    await dropFiles(page, join(GAMES, "gloom3"));
    assert.equal((await watchingRun(page)).level, "map1a");

    // The visitor now plays Gloom 3, and a run of Gloom does not change that.
    await visit(page, `/?data=/data/${fragmentOf(fixture("released-0.1/gloom.save"))}`);
    assert.equal((await watchingRun(page)).level, "map1_1");
    await choose(page, "MAIN MENU");
    await choose(page, "CHOOSE A GAME");
    await page.locator(".games button", { hasText: "Gloom 3" }).click();
    await waitForState(page, ({ text }) => text === "Gloom 3");
    await visit(page, `/?data=/data/${fragmentOf(fixture("released-0.1/gloom.save"))}`);
    await watchingRun(page);
    await open();
    await waitForState(page, ({ text }) => text === "Gloom 3");
  },
);

browserTest("an embed's link leads to the game's own page, and an embed plays a link", async (fixtures) => {
  const { page, site } = fixtures;
  site.headers = CORS;
  const frameAt = (origin, rest) => snippet("iframe", origin).replace("index.html", `index.html${rest}`);
  const elementWith = (origin, attributes) =>
    snippet("element", origin).replace("<gloom-player", `<gloom-player autoplay ${attributes}`);
  const links = [];
  for (const body of [
    (origin) => frameAt(origin, "?data=builtin&level=map1_2"),
    (origin) => elementWith(origin, 'data="builtin" level="map1_2"'),
  ]) {
    await page.goto(await hostElsewhere(fixtures, body));
    const game = (await page.locator("iframe").count()) > 0 ? await frameOf(page) : page;
    await game.locator(".stage").focus();
    await turn(page, game);
    await page.keyboard.press("Escape");
    links.push(await copyLink(page, game));
    await shareDialog(game)
      .getByRole("status")
      .getByText(/copied|selected link/)
      .waitFor();
    assert.ok(links.at(-1).startsWith(`${site.origin}/gloom/index.html?data=builtin#run=1.`));
  }

  await page.goto(
    await hostElsewhere(fixtures, (origin) => frameAt(origin, links[1].split("index.html")[1])),
  );
  assert.equal((await watchingRun(await frameOf(page))).level, "map1_2");
  await page.goto(await hostElsewhere(fixtures, (origin) => elementWith(origin, `replay="${links[0]}"`)));
  assert.equal((await watchingRun(page)).level, "map1_2");
});

browserTest("without the clipboard, the link is left selected", async ({ page, open }) => {
  await page.addInitScript(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("Refused", "NotAllowedError"));
    document.execCommand = () => false;
  });
  await open({ level: "map1_1" });
  await playOn(page);
  const link = await copyLink(page);
  await page.getByText("Copy the selected link.").waitFor();
  const selected = (field) =>
    field.matches(":focus") && field.value.slice(field.selectionStart, field.selectionEnd);
  assert.equal(await page.getByLabel("The link").evaluate(selected), link);
});

browserTest(
  "links are opened and copied offline",
  { context: { serviceWorkers: "allow" } },
  async (fixtures) => {
    const { context, page, open, site } = fixtures;
    await open();
    await toMainMenu(page);
    await until(() => page.evaluate(() => navigator.serviceWorker.controller?.state === "activated"));
    await page.goto("/blank.html");
    site.route("/", (request) => request.socket.destroy());
    await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
    await page.goto(`/?data=builtin${fragmentOf(turning(9000))}`);
    await button(page, "Copy link").click();
    assert.match(contentsOf(await shownLink(page)).text, /^9000 L$/m);
  },
);
