// The player's own files, in the real page.

import assert from "node:assert/strict";
import { join } from "node:path";
import { disk, drop, pick } from "./files.support.mjs";
import { browserTest, DATA, GAMES, state, until, waitForState } from "./harness/index.mjs";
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
