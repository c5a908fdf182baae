// Several games in one browser: choosing among them, their rules, and their saves.

import assert from "node:assert/strict";
import { join } from "node:path";
import { drop } from "./files.support.mjs";
import { browserTest, GAMES, state, waitForState } from "./harness/index.mjs";
import { choose, saveText, startCampaign, toMainMenu } from "./play.support.mjs";
import { carryOn, playAndSave } from "./saves.support.mjs";

const NEEDS = { needs: ["data", "games"] };

const cards = (page) => page.getByRole("group", { name: "Choose a game" }).getByRole("button");
const atTitleOf = (page, name) =>
  waitForState(page, ({ screen, text }) => screen === "title" && text === name);
const gameLine = (save) => /^game (.*)/m.exec(save)?.[1];

async function add(page, folder, name) {
  await waitForState(page);
  await drop(page, join(GAMES, folder));
  await atTitleOf(page, name);
}

async function switchTo(page, name) {
  await choose(page, "CHOOSE A GAME");
  await cards(page).getByText(name, { exact: true }).click();
  await atTitleOf(page, name);
}

browserTest("games are chosen by their title pictures, and keep their own saves", NEEDS, async (fixtures) => {
  const { page, open } = fixtures;
  await open();
  await startCampaign(page);
  const saves = { Gloom: await playAndSave(page) };
  for (const [folder, name] of [
    ["massacre", "Zombie Massacre"],
    ["gloom3", "Gloom 3"],
    ["deluxe", "Gloom Deluxe"],
  ]) {
    await add(page, folder, name);
    await startCampaign(page);
    saves[name] = await playAndSave(page);
    assert.equal(gameLine(saves[name]), folder);
  }

  await open();
  await toMainMenu(page);
  await choose(page, "CHOOSE A GAME");
  await page.locator(".games [aria-current=true]:focus", { hasText: "Gloom Deluxe" }).waitFor();
  assert.deepEqual(await cards(page).locator(".name").allTextContents(), [
    "Gloom",
    "Gloom Deluxe",
    "Gloom 3",
    "Zombie Massacre",
  ]);
  const pictures = await cards(page)
    .locator("canvas")
    .evaluateAll((canvases) => canvases.map((canvas) => canvas.toDataURL()));
  assert.equal(new Set(pictures).size, 4);
  assert.ok(pictures.every((picture) => picture.length > 10_000));

  for (const [name, save] of Object.entries(saves)) {
    await open();
    await toMainMenu(page);
    await switchTo(page, name);
    await carryOn(page);
    assert.equal(await saveText(page), save);
  }
});

browserTest("the 1995 rules are chosen for new games only", NEEDS, async ({ page, open }) => {
  await open();
  await add(page, "massacre", "Zombie Massacre");
  await startCampaign(page);
  await playAndSave(page);
  for (const item of ["OPTIONS", "RULES", "BACK"]) await choose(page, item);
  assert.equal(gameLine(await saveText(page)), "massacre");

  await open();
  await startCampaign(page);
  assert.equal(gameLine(await playAndSave(page)), "massacre-1995");
});

browserTest("a later game's gun changes only Gloom's picture", NEEDS, async ({ page, open }) => {
  await open();
  await add(page, "deluxe", "Gloom Deluxe");
  await toMainMenu(page);
  await switchTo(page, "Gloom");
  await startCampaign(page);
  const save = await playAndSave(page);
  for (const item of ["OPTIONS", "PICTURE", "GUN"]) await choose(page, item);
  assert.ok((await state(page)).menu.includes("GUN WITH 1995 RULES: ON"));
  assert.equal(await saveText(page), save);
  assert.equal(gameLine(save), undefined);
});

browserTest("Zombie Massacre plays with no network", { needs: ["games"] }, async ({ page, open }) => {
  await open({ data: "/nowhere/" });
  await page.getByRole("button", { name: "Try again" }).waitFor();
  await drop(page, join(GAMES, "massacre"));
  await startCampaign(page);
  await waitForState(page, ({ level, tick }) => level === "map1a" && tick > 0);
});
