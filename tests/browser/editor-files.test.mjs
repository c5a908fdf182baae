// What the editor keeps, opens and hands out.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { PNG } from "pngjs";
import {
  DESKTOP,
  downloaded,
  draftOf,
  keepNotices,
  levelName,
  opened,
  openEditor,
  planOf,
  sharedLink,
  SOUND,
  startLevel,
  stored,
} from "./editor.support.mjs";
import { browserTest, DATA, GAMES, root, state, until, waitForState } from "./harness/index.mjs";
import { alertText, button, inLevel } from "./harness/player.mjs";
import { choose, records, toMainMenu } from "./play.support.mjs";

const fixture = (name) => readFileSync(join(root, "tests/fixtures", name));
const LEVEL = JSON.parse(fixture("version-1.level.json"));
const context = DESKTOP;
const file = (name, contents) => ({ name, mimeType: "", buffer: Buffer.from(contents) });

async function rename(page, name) {
  await levelName(page).fill(name);
  await levelName(page).press("Enter");
}

const names = async (page) =>
  Object.values(await stored(page))
    .map(({ name }) => name)
    .sort();

/** Keeps every transaction waiting, until `window.release()` or the end of the page. */
const holdDatabase = (page) =>
  page.evaluate(async () => {
    const opening = indexedDB.open("gloom-levels:site");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction("records", "readwrite").objectStore("records");
    let isHeld = true;
    const spin = () => isHeld && (store.count().onsuccess = spin);
    spin();
    window.release = () => (isHeld = false);
  });

browserTest(
  "work survives a second tab, a clash with it, and a tab that closes mid-write",
  { context },
  async ({ page, context }) => {
    await openEditor(page);
    const other = await context.newPage();
    await openEditor(other);
    await rename(other, "Followed");
    await until(async () => (await levelName(page).inputValue()) === "Followed");

    await holdDatabase(page);
    await rename(page, "Left");
    await rename(other, "Right");
    await page.evaluate(() => window.release());
    const both = await until(
      () => names(page),
      ({ length }) => length === 2,
    );
    assert.deepEqual(
      both.map((name) => name.replace(" (copy)", "")),
      ["Left", "Right"],
    );
    await other.close();

    await holdDatabase(page);
    await rename(page, "At the last moment");
    await page.reload();
    await opened(page, "At the last moment");
    assert.equal((await names(page)).length, 2);

    await button(page, "Levels").click();
    await button(page, "Delete: At the last moment").dblclick();
    await button(page, "Keep: At the last moment").or(button(page, "Delete: At the last moment")).waitFor();
    assert.equal((await names(page)).length, 2);
  },
);

browserTest(
  "version 1 opens whole, and a later one is left alone",
  { needs: ["data"], context },
  async ({ page }) => {
    const campaign = JSON.parse(fixture("version-1.campaign.json"));
    const later = { version: 2, name: "Later" };
    await page.goto("/blank.html");
    await stored(page, { [`level/${LEVEL.id}`]: LEVEL, "level/later": later, "campaign/Gloom": campaign });
    await openEditor(page, "/data/");
    await page.getByText(SOUND).waitFor();
    await button(page, "Share").click();
    assert.deepEqual(
      (await downloaded(page, "Download the map")).buffer,
      readFileSync(join(root, "tests/reference/own/everything.map")),
    );
    assert.deepEqual(JSON.parse((await downloaded(page, "Download for the editor")).buffer), LEVEL);
    await button(page, "Close").click();
    await button(page, "Campaign").click();
    assert.equal(
      await page
        .getByRole("group", { name: `1. Before ${LEVEL.name}` })
        .getByLabel("Story")
        .inputValue(),
      campaign.chapters[0].story.text,
    );
    await button(page, "Close").click();
    await button(page, "Levels").click();
    await page.getByText("saved by a newer version").waitFor();
    assert.deepEqual((await stored(page))["level/later"], later);

    await page.goto(`/?data=/data/${String(fixture("version-1.level-link")).trim()}`);
    await waitForState(page, inLevel);
  },
);

browserTest(
  "maps and texts open, a bad file is named, and an original is a file only",
  { needs: ["data"], context },
  async ({ page }) => {
    const notice = await keepNotices(page);
    const source = readFileSync(join(root, "src/builtin/sources/map1_2.txt"), "utf8");
    await openEditor(page, "/data/");
    await button(page, "Levels").click();
    await page
      .getByLabel("A map's file")
      .setInputFiles([
        file("diary.txt", "Dear diary"),
        file("typo.txt", source.replace("marine", "martian")),
        file("later.json", JSON.stringify({ ...LEVEL, version: 2 })),
        file("broken.json", JSON.stringify({ ...LEVEL, draft: { lines: 7 } })),
        file("huge", Buffer.alloc(5 << 20)),
        file("backup.json", Buffer.from(`\ufeff${JSON.stringify(LEVEL)}`, "utf16le")),
        file("Works.TXT", Buffer.from(`\ufeff${source.replaceAll("\n", "\r\n")}`, "utf16le")),
      ]);
    await notice(/diary.txt.*typo.txt. Line \d+.*later.json.*newer.*broken.json.*damaged.*huge.*limit/);
    await opened(page, "Works");
    assert.deepEqual(await names(page), [LEVEL.name, "My first level", "Works"].sort());
    // Its textures say that it is for the built-in game.
    await page.getByText(SOUND).waitFor();
    assert.match(await sharedLink(page), /#level=/);
    await button(page, "Close").click();

    await button(page, "Levels").click();
    await page
      .getByLabel("A map's file")
      .setInputFiles(file("mine", readFileSync(join(DATA, "data/maps/map1_2"))));
    await opened(page, "mine");
    for (const key of ["Control+a", "Shift+ArrowUp", "Control+c"]) await page.keyboard.press(key);
    await startLevel(page, "An empty level", "Level");
    await page.keyboard.press("Control+v");
    await button(page, "Share").click();
    await page.getByText("may not be passed on in a link").waitFor();
    assert.ok((await downloaded(page, "Download the map")).buffer.length > 10_000);
  },
);

browserTest(
  "a later game's map is edited and played, and its link asks for that game",
  { needs: ["games"], context },
  async ({ page, newContext }) => {
    await openEditor(page, "/data/");
    await button(page, "Levels").click();
    await button(page, "Your own files").click();
    await page.locator("[webkitdirectory]").setInputFiles(join(GAMES, "massacre"));
    await page.getByRole("dialog").getByRole("button", { name: /^Play/ }).first().click();
    await page.getByLabel("One of the game's maps").selectOption("map2b");
    await startLevel(page, "Open the map", "map2b");
    await page.reload();
    await page.getByText("For Zombie Massacre").waitFor({ state: "attached" });
    await page.locator("#plan:focus").waitFor();
    await page.keyboard.press("Shift+p");
    await page.locator(".stage:focus").waitFor();
    await button(page, "Back to the editor (Esc)").click();

    await startLevel(page, "The example", "Example");
    const link = await sharedLink(page);
    await page.goto(link);
    await waitForState(page, inLevel);
    const friend = await (await newContext()).newPage();
    await friend.goto(link);
    assert.match(await alertText(friend), /needs the textures of Zombie Massacre/);
  },
);

browserTest(
  "a bad link gets a message, and a good one keeps its saves apart and can be edited",
  { context },
  async ({ page }) => {
    await openEditor(page);
    const link = await sharedLink(page);
    const header = (tile) =>
      `${JSON.stringify({ name: "x", tile, game: { name: "x", digest: "", builtIn: true } })}\n`;
    const holding = (contents, version = 1) =>
      link.replace(/#.*/, `#level=1.${deflateSync(contents).toString("base64url")}.${version}`);
    for (const [address, message] of [
      [link.slice(0, -200), /cut short/],
      [holding("Dear diary"), /does not hold a level/],
      [holding(header("1\nloop_")), /does not hold a level/],
      [holding(`${header("1")}no map at all`), /cannot be used/],
      [holding(Buffer.alloc(8 << 20)), /more than the limit/],
      [holding(header("1"), 2), /newer version/],
    ]) {
      await page.goto("/blank.html");
      await page.goto(address);
      assert.match(await alertText(page), message);
    }

    await page.goto(link);
    await waitForState(page, inLevel);
    await page.keyboard.press("Escape");
    assert.ok(!(await state(page)).menu.includes("COPY LINK"));
    await choose(page, "QUIT GAME");
    await until(async () => Object.keys(await records(page)).some((key) => key.includes("automatic")));
    await choose(page, "LEVEL EDITOR");
    await opened(page, "My first level (2)");
    await page.goto("/?data=builtin");
    assert.ok(!(await toMainMenu(page)).menu.some((item) => item.startsWith("CARRY ON")));
  },
);

browserTest(
  "a campaign with a picture of one's own is a zip that the game plays",
  { context },
  async ({ page }) => {
    await openEditor(page);
    await button(page, "Campaign").click();
    await button(page, "Add the level").click();
    const chapter = page.getByRole("group", { name: "1. Before My first level" });
    await chapter.getByLabel("Story").fill("Café au lait!");
    await chapter.getByLabel("Or your own").setInputFiles(file("notes.png", "Dear diary"));
    await page.getByRole("dialog").getByText("Could not use notes.png").waitFor();
    const picture = new PNG({ width: 50, height: 90 });
    picture.data.fill(Buffer.from([10, 200, 90, 255]));
    await chapter.getByLabel("Or your own").setInputFiles(file("green.png", PNG.sync.write(picture)));
    await chapter.locator("canvas").waitFor();
    await page.getByText("Saved", { exact: true }).waitFor();
    await page.reload();
    await button(page, "Campaign").click();
    const zip = await downloaded(page, "Download the zip");
    assert.equal(zip.name, "my_campaign.zip");

    await page.goto("/?data=builtin");
    await waitForState(page);
    await button(page, "Your own files").click();
    await page.locator("dialog [type=file]:not([webkitdirectory])").setInputFiles(zip);
    await page.getByRole("dialog").getByRole("button", { name: /^Play/ }).first().click();
    await page.getByText("Your files are in use: my_campaign.zip").waitFor();
    await toMainMenu(page);
    await choose(page, "ONE PLAYER GAME");
    await waitForState(page, ({ text }) => text === "cafe au lait!");
    const middle = (canvas) => [...canvas.getContext("2d").getImageData(160, 100, 1, 1).data];
    await until(
      () => page.locator(".stage-frame").evaluate(middle),
      (pixel) => pixel.join() === "10,200,90,255",
    );
    await until(async () => (await state(page)).level === "own1" || page.keyboard.press("Enter"));
  },
);

browserTest(
  "with no network it opens, and edits with the built-in art",
  { context: { ...context, serviceWorkers: "allow" } },
  async ({ page, site, open }) => {
    const notice = await keepNotices(page);
    await open();
    await waitForState(page);
    await until(() => page.evaluate(() => navigator.serviceWorker.controller !== null));
    site.stop();
    await page.goto("/editor.html?data=/gone/");
    await notice(/built-in game's art is used instead/);
    await page.getByText(SOUND).waitFor();
    const plan = await planOf(page);
    await plan.click([0.5, 1]);
    await page.keyboard.press("Delete");
    assert.ok((await draftOf(page)).things.every(({ kind }) => kind !== "weapon2"));
    await page.keyboard.press("p");
    await page.locator(".stage:focus").waitFor();
  },
);
