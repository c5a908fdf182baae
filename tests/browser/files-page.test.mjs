// The player's own files, in the real page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { disk, drop, folder, pick } from "./files.support.mjs";
import { browserTest, DATA, GAMES, root, state, until, waitForState } from "./harness/index.mjs";
import { button } from "./harness/player.mjs";

/** Presses fire through the title and the story, and returns the name of the level that follows. */
async function firstLevel(page) {
  await waitForState(page);
  const pressAndLook = async () => {
    await page.keyboard.press("Enter", { delay: 60 });
    return state(page);
  };
  return (await until(pressAndLook, (now) => now?.screen === "level" && now.tick > 0)).level;
}

const usesOwnFiles = (page, names) => page.getByText(`Your files are in use: ${names}.`).waitFor();

browserTest(
  "two dropped disks reach a level with no network",
  { needs: ["data"] },
  async ({ page, open }) => {
    await open({ data: "/nowhere/" });
    await button(page, "Try again").waitFor();
    await drop(page, disk("prog"), disk("data"));
    assert.equal(await firstLevel(page), "map1_1");
  },
);

browserTest(
  "Gloom Deluxe, from the picker, reaches a level",
  { needs: ["games"] },
  async ({ page, open }) => {
    await open({ data: "/nowhere/" });
    await button(page, "Try again").waitFor();
    await button(page, "Use your own files").click();
    await pick(page, join(GAMES, "deluxe"), "Choose a folder");
    await page.getByText("Your own game is in use.").waitFor();
    await page.keyboard.press("Enter");
    assert.equal(await firstLevel(page), "map1_1");
  },
);

browserTest(
  "Gloom 3, dropped on a running game, replaces it and is remembered",
  { needs: ["data", "games"] },
  async ({ page, open }) => {
    await open({ level: "map1_1" });
    await waitForState(page, (now) => now.tick > 0);
    await drop(page, join(GAMES, "gloom3"));
    await usesOwnFiles(page, "gloom3");
    assert.equal(await firstLevel(page), "map1a");

    await open({ level: "map2a" });
    await waitForState(page, (now) => now.level === "map2a" && now.tick > 0);
  },
);

browserTest("one dropped map starts at once", { needs: ["data"] }, async ({ page, open }) => {
  await open();
  await waitForState(page);
  await drop(page, join(DATA, "maps2/map1_8"));
  await waitForState(page, (now) => now.level === "map1_8" && now.tick > 0);
});

const original = (name) => readFileSync(join(DATA, "data", name));
const inLevel = (page, level) => waitForState(page, (now) => now.level === level && now.tick > 0);
const BUILT_IN_LEVEL = readFileSync(join(root, "src/builtin/sources/map1_1.txt"), "utf8");

browserTest("a map starts at once, and its notes are named", { needs: ["data"] }, async ({ page, open }) => {
  await open();
  await waitForState(page);
  await drop(
    page,
    folder("mine", { "maps/castle": original("maps/map1_2"), "maps/castle.txt": "My level." }),
  );
  await inLevel(page, "castle");
  await page.getByText("Not used: mine/maps/castle.txt: the game has no use for it.").waitFor();
});

browserTest("two maps with no script are a choice", { needs: ["data"] }, async ({ page, open }) => {
  await open();
  await waitForState(page);
  const maps = { castle: original("maps/map1_2"), keep: original("maps/map1_3"), "<b>readme": "Have fun" };
  await drop(page, folder("pack", maps));
  await button(page, "Play castle").waitFor();
  await page.getByRole("dialog").getByText("pack/<b>readme: the game has no use for it.").waitFor();
  await drop(page, folder("newer", { castle: maps.keep, moat: maps.keep }));
  await page.getByText("maps/castle: its namesake in newer is used.").waitFor({ state: "attached" });
  await button(page, "Play keep").click();
  await inLevel(page, "keep");
});

browserTest("a level's text is compiled and played, in UTF-16 too", async ({ page, open }) => {
  await open();
  await waitForState(page);
  const text = Buffer.from(`\ufeff${BUILT_IN_LEVEL.replaceAll("\n", "\r\n")}`, "utf16le");
  await drop(page, join(folder("text", { "Hall.txt": text }), "Hall.txt"));
  await inLevel(page, "hall");
});

browserTest("a map for the built-in game never stops Gloom", { needs: ["data"] }, async ({ page, open }) => {
  const level = join(folder("other", { "map1_1.txt": BUILT_IN_LEVEL }), "map1_1.txt");
  await page.route(/\/data\/.*\.bin$/, (route) => route.abort());
  await open();
  await button(page, "Play the built-in game (not Gloom)").click();
  await waitForState(page);
  await drop(page, level);
  await inLevel(page, "map1_1");

  await page.unrouteAll();
  await open({ level: "map1_1" });
  await page.getByText(/Not used: maps\/map1_1: it needs txts\/dock/).waitFor();
  await inLevel(page, "map1_1");
  await drop(page, level);
  const refusal = page.getByRole("alert").getByText(/map1_1 cannot be used: it needs txts\/dock/);
  await refusal.waitFor();
  await page.keyboard.press("Escape");
  const { tick } = await state(page);
  await waitForState(page, (now) => now.level === "map1_1" && now.tick > tick);
});

browserTest("a game plays without a song that it cannot use", { needs: ["data"] }, async ({ page, open }) => {
  await open({ data: "/nowhere/" });
  await button(page, "Try again").waitFor();
  const script = readFileSync(join(DATA, "misc/script"), "utf8").replace(/^pict_/m, "song_level.mod\n$&");
  const own = folder("sequel", { "sfxs/med2": "not a song", "misc/script": script }, ["prog", "data"]);
  await drop(page, own);
  await page.getByText(/Not used: sequel\/sfxs\/med2/).waitFor();
  await page.getByText(/line \d+ of sequel\/misc\/script: song_ is ZGloom's/).waitFor();
  assert.equal(await firstLevel(page), "map1_1");
});
