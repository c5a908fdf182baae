// Working in the level editor, as a maker does.

import { readFileSync } from "node:fs";
import { until } from "./harness/index.mjs";
import { button } from "./harness/player.mjs";
import { recordsIn } from "./play.support.mjs";

export const DESKTOP = { viewport: { width: 1200, height: 760 } };
export const SOUND = "The level can be played to its end.";

export async function openEditor(page, data = "builtin") {
  await page.goto(`/editor.html?data=${data}`);
  await page.locator("#plan:focus").waitFor();
}

export const levelName = (page) => page.getByLabel("The level's name");

/** Presses a button of the Levels dialog, and waits for the level of that name. */
export async function startLevel(page, label, name) {
  if (!(await page.getByRole("dialog").isVisible())) await button(page, "Levels").click();
  await button(page, label).click();
  await opened(page, name);
}

export async function opened(page, name) {
  await until(
    () => page.title(),
    (title) => title.startsWith(`${name} ·`),
  );
  await page.locator("#plan:focus").waitFor();
}

export const take = (page, tool) => page.getByRole("navigation").getByRole("button", { name: tool }).click();

/** Measures where the plan lies, from what it says of two pixels. Places are then `[east, north]` in cells from its middle. */
export async function planOf(page) {
  await take(page, "Select");
  const { x, y, width, height } = await page.locator("#plan").boundingBox();
  const marks = [];
  for (const part of [0.45, 0.9]) {
    const before = await page.locator(".position").textContent();
    await page.mouse.move(x + part * width, y + 0.6 * height);
    const text = await until(
      () => page.locator(".position").textContent(),
      (text) => text !== before,
    );
    marks.push(text.match(/\d+/g).map(Number));
  }
  const [[west, north], [east]] = marks;
  const scale = (0.45 * width) / (east - west);
  const pixel = ([across, up]) => [
    x + 0.45 * width + (4096 + 256 * across - west) * scale,
    y + 0.6 * height - (4096 + 256 * up - north) * scale,
  ];
  return {
    pixel,
    click: (place) => page.mouse.click(...pixel(place)),
    async drag(from, to, options) {
      await page.mouse.move(...pixel(from));
      await page.mouse.down(options);
      await page.mouse.move(...pixel(to), { steps: 3 });
      await page.mouse.up(options);
    },
  };
}

export const stored = (page, changes) => recordsIn(page, "gloom-levels", changes);

/** The open level's draft, as it is stored. The database takes its turns in order, so that has the last edit. */
export async function draftOf(page) {
  return (await stored(page))[`level/${new URL(page.url()).hash.slice("#open=".length)}`].draft;
}

export async function downloaded(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()), mimeType: "" };
}

export async function sharedLink(page) {
  await button(page, "Share").click();
  return page.getByLabel("Link", { exact: true }).inputValue();
}

/** Holds the key that walks forward until something has happened. */
export async function walkUntil(page, happened) {
  await page.keyboard.down("KeyW");
  await happened();
  await page.keyboard.up("KeyW");
}

/** A notice goes by itself, so this keeps them all. Call it before opening the page. */
export async function keepNotices(page) {
  await page.addInitScript(() => {
    window.notices = new Set();
    const note = () => window.notices.add(document.querySelector(".notice")?.textContent);
    new MutationObserver(note).observe(document, { subtree: true, childList: true, characterData: true });
  });
  return (pattern) =>
    until(
      () => page.evaluate(() => [...window.notices]),
      (notices) => notices.some((notice) => pattern.test(notice)),
    );
}
