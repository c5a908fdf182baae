// A display, gamepads, fingers and a tab's visibility that a test controls.

import { state, until, waitForState } from "./harness/index.mjs";

/** Makes the page's frames wait for `showFrames`. Call it before opening the page. */
export function takeDisplay(page) {
  return page.addInitScript(() => {
    const waiting = new Map();
    let [time, count] = [0, 0];
    window.requestAnimationFrame = (callback) => (waiting.set(++count, callback), count);
    window.cancelAnimationFrame = (request) => waiting.delete(request);
    window.display = {
      waiting,
      frame(milliseconds) {
        const callbacks = [...waiting.values()];
        waiting.clear();
        time += milliseconds;
        for (const callback of callbacks) callback(time);
      },
    };
  });
}

/** Shows some frames, by default one a tick, and returns the state after them. */
export async function showFrames(page, count, rate = 25) {
  await page.evaluate(
    ([count, rate]) => {
      for (let frame = 0; frame < count; frame++) window.display.frame(1000 / rate);
    },
    [count, rate],
  );
  return state(page);
}

/** Opens a level on a display that the test drives, and returns the state once the players can move. */
export async function openLevel({ page, open }, parameters = {}) {
  await takeDisplay(page);
  await open({ level: "map1_1", sound: "off", ...parameters });
  await waitForState(page);
  return showFrames(page, 30);
}

/** Holds keys for some ticks. */
export async function hold(page, keys, ticks) {
  for (const key of keys) await page.keyboard.down(key);
  await showFrames(page, ticks);
  for (const key of keys) await page.keyboard.up(key);
  return showFrames(page, 3);
}

/** Moves down the open menu to an item and chooses it, on any display. */
export async function choose(page, label) {
  const find = ({ menu }) => menu.findIndex((item) => item.startsWith(label));
  const menu = await waitForState(page, (state) => find(state) >= 0);
  const steps = (find(menu) - menu.chosen + menu.menu.length) % menu.menu.length;
  for (let step = 0; step < steps; step++) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
}

/** Presses Enter on the title, and on the original look if one is asked for. */
export async function toMainMenu(page) {
  await waitForState(page, ({ screen }) => screen === "title");
  await page.keyboard.press("Enter");
  if ((await state(page)).menu.includes("ORIGINAL")) await choose(page, "ORIGINAL");
  return state(page);
}

/** From the title into the campaign's first level. */
export async function startCampaign(page) {
  await toMainMenu(page);
  await choose(page, "ONE PLAYER GAME");
  await until(async () => {
    if ((await state(page)).screen === "level") return true;
    await page.keyboard.press("Enter");
  });
}

/** Where on the page a pixel of the frame is. */
export async function onPage(page, x, y) {
  const box = await page.locator(".stage-frame").boundingBox();
  return [box.x + (x / 320) * box.width, box.y + (y / 240) * box.height];
}

export const scene = (page) => page.evaluate(() => document.querySelector("gloom-player").scene());
export const saveText = (page) => page.evaluate(() => document.querySelector("gloom-player").save());
export const isLocked = (page) => page.evaluate(() => document.pointerLockElement !== null);

/** Whether the level's log has a shot by a player, counted from 0. */
export async function hasFired(page, player = 0) {
  const ticks = (await saveText(page)).split("\n").filter((line) => /^\d/.test(line));
  return ticks.some((line) => line.split(" ")[1 + player].includes("F"));
}

/** How far a player has turned to the right, in 256ths of a circle. */
export const turned = (before, after, player = 0) =>
  ((after.players[player].heading - before.players[player].heading + 384) % 256) - 128;

export const moved = (before, after, player = 0) =>
  Math.hypot(...["x", "z"].map((axis) => after.players[player][axis] - before.players[player][axis]));

/**
 * Plugs in a gamepad and waits until the game has read it, changes it, or with `null` unplugs it.
 * It is a standard one, unless it has a `mapping` and a `count` of buttons. `window.shakes` lists its rumbles.
 */
export function setPad(page, pad, index = 0) {
  return page.evaluate(
    async ([pad, index]) => {
      const pads = (window.pads ??= [null, null, null, null]);
      const shakes = (window.shakes ??= []);
      navigator.getGamepads = () => pads;
      const wasThere = pads[index] !== null;
      const { id = "Pad", mapping = "standard", count = 17, buttons = [], axes = [0, 0, 0, 0] } = pad ?? {};
      const { promise: seen, resolve } = Promise.withResolvers();
      pads[index] = pad && {
        connected: true,
        id,
        mapping,
        axes,
        seen,
        get buttons() {
          resolve();
          return Array.from({ length: count }, (_, number) => ({ pressed: buttons.includes(number) }));
        },
        vibrationActuator: { playEffect: async (...effect) => shakes.push([index, ...effect]) },
      };
      if (wasThere !== !pad) return;
      window.dispatchEvent(new Event(pad ? "gamepadconnected" : "gamepaddisconnected"));
      if (pad) await seen;
    },
    [pad, index],
  );
}

export function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

/** Returns a function that sends a real touch event, with every finger that is down as `[x, y]`. */
export async function touchscreen(page) {
  const session = await page.context().newCDPSession(page);
  return (type, fingers = []) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
    });
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Drops a text file on the game. */
export function drop(page, name, text) {
  return page.locator(".stage").evaluate(
    (stage, [name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      stage.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );
}

/** The records of one of the top-level site's databases, by key, after putting `changes` among them. */
export function recordsIn(page, name, changes = {}) {
  return page.evaluate(
    async ([name, changes]) => {
      // A page that was closed in the middle of a save has left it there, and it would undo the changes.
      if (Object.keys(changes).length > 0) localStorage.clear();
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const opening = indexedDB.open(`${name}:site`, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("records");
      const database = await done(opening);
      const store = database.transaction("records", "readwrite").objectStore("records");
      for (const [key, value] of Object.entries(changes)) store.put(value, key);
      const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
      database.close();
      const brief = (value) =>
        value?.thumbnail ? { ...value, thumbnail: value.thumbnail.length } : { ...value };
      return Object.fromEntries(keys.map((key, n) => [key, brief(values[n])]));
    },
    [name, changes],
  );
}

export const records = (page, changes) => recordsIn(page, "gloom-saves", changes);
