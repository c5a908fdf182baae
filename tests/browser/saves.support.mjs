// The saves dialog, and what is stored behind it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { state, until, waitForState } from "./harness/index.mjs";
import { button } from "./harness/player.mjs";
import { choose, records, saveText, toMainMenu } from "./play.support.mjs";

export const place = ({ level, tick, players }) => ({ level, tick, players });

/** The saves of the recent games, oldest first. */
export async function recentGames(page) {
  const games = Object.entries(await records(page)).filter(([key]) => key.includes("/automatic"));
  return games.sort(([, a], [, b]) => a.time - b.time).map(([, { text }]) => text);
}

/** Waits until the recent games are just these. */
export const expectGames = (page, texts) =>
  until(
    () => recentGames(page),
    (games) => games.join() === texts.join(),
  );

/** The names in one of the dialog's lists: recent, named or foreign. */
export const names = (page, list = "named") => page.locator(`.saves .${list} .name`).allTextContents();

/** Turns for a few ticks, and pauses. */
export async function playOn(page, key = "ArrowLeft") {
  const { tick, paused } = await waitForState(page, ({ screen }) => screen === "level");
  if (paused) await page.keyboard.press("Escape");
  await page.keyboard.down(key);
  await waitForState(page, (state) => state.tick > tick + 5);
  await page.keyboard.up(key);
  await page.keyboard.press("Escape");
  return waitForState(page, ({ paused }) => paused);
}

/** Plays on, and returns the save. */
export async function playAndSave(page, key) {
  await playOn(page, key);
  return saveText(page);
}

export async function openSaves(page) {
  await choose(page, "SAVES AND REPLAYS");
  await page.getByRole("dialog").waitFor();
}

export async function closeSaves(page) {
  await page.keyboard.press("Escape");
  await page.locator(".stage:focus").waitFor();
}

export async function saveAs(page, name) {
  await page.getByLabel("Name of the save").fill(name);
  await page.keyboard.press("Enter");
}

export async function act(page, action, name) {
  if (!(await button(page, `${action}: ${name}`).isVisible())) await button(page, `More: ${name}`).click();
  await button(page, `${action}: ${name}`).click();
}

export async function exported(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), act(page, "Export", name)]);
  assert.equal(download.suggestedFilename(), `${name}.save`);
  return readFileSync(await download.path(), "utf8");
}

export const importFile = (page, name, content) =>
  page
    .locator(".saves [type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

export async function carryOn(page) {
  if ((await state(page))?.screen !== "menu") await toMainMenu(page);
  await choose(page, "CARRY ON");
  return waitForState(page, ({ paused }) => paused);
}
