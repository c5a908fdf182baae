// Two players' pages, and the network between them, all on loopback.

import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { repeatUntil, waitForState } from "./harness/index.mjs";
import { button } from "./harness/player.mjs";

/** With leave to use the microphone, Chromium offers its real addresses and sends no mDNS. */
export const LINKING = {
  args: ["--allow-loopback-in-peer-connection"],
  context: { permissions: ["microphone"] },
};
export const BUILT_IN = { data: "builtin", ice: "none", view: "amiga" };

export const sees = (page, role, hasText) => page.getByRole(role).filter({ hasText }).first().waitFor();

export const both = (pages, act) => Promise.all(pages.map(act));

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run("gloom-player"));
  assert.deepEqual(violations, []);
}

/** A pair of home routers: each lets a packet in only if its own side has lately sent one out. */
export class Routers {
  static OPEN_MS = 10_000;
  /** One way, in milliseconds. */
  delay = 0;
  loss = 0;
  /** For each side, the socket that stands for the other, and where its own packets come from. */
  #sides = [];
  #isClosed = false;

  static async start(t) {
    const routers = new Routers();
    for (const side of [0, 1]) {
      const socket = createSocket("udp4").on("message", (packet, from) => routers.#carry(side, packet, from));
      await once(socket.bind(0, "127.0.0.1"), "listening");
      routers.#sides.push({ socket, sentAt: -Infinity });
    }
    t.after(() => {
      routers.#isClosed = true;
      for (const { socket } of routers.#sides) socket.close();
    });
    return routers;
  }

  /** The port at which a side reaches the other. */
  port(side) {
    return this.#sides[side].socket.address().port;
  }

  /** Makes a profile's connections go through its router, and nowhere else. */
  attach(side, context) {
    return context.addInitScript(throughRouter, this.port(side));
  }

  #carry(side, packet, { address, port }) {
    if (address !== "127.0.0.1") return;
    const [from, to] = [this.#sides[side], this.#sides[1 - side]];
    Object.assign(from, { port, sentAt: Date.now() });
    if (Date.now() - to.sentAt > Routers.OPEN_MS || Math.random() < this.loss) return;
    setTimeout(() => this.#isClosed || to.socket.send(packet, to.port, address), this.delay);
  }
}

/** Runs in the page. It also keeps the connections, their states and their channels for a test to look at. */
export function throughRouter(port) {
  window.connections = [];
  window.RTCPeerConnection = class extends RTCPeerConnection {
    states = [];
    channels = [];
    constructor(options) {
      super(options);
      window.connections.push(this);
      this.addEventListener("connectionstatechange", () => this.states.push(this.connectionState));
    }
    createDataChannel(...options) {
      this.channels.push(super.createDataChannel(...options));
      return this.channels.at(-1);
    }
    async addIceCandidate({ candidate, sdpMid }) {
      const routed = candidate.replace(/ 127\.0\.0\.1 \d+ /, ` 127.0.0.1 ${port} `);
      if (routed !== candidate) await super.addIceCandidate({ candidate: routed, sdpMid });
    }
  };
}

/** A map for the built-in game, as a file to choose. `gloom map build` made it from the text beside it. */
export function map(fixture, name) {
  const buffer = readFileSync(new URL(`fixtures/${fixture}.map`, import.meta.url));
  return { name, mimeType: "application/octet-stream", buffer };
}

/** Has a profile remember maps, as a player does. */
export async function addMaps(page, open, files) {
  for (const file of files) {
    await open({ ...BUILT_IN, autoplay: "off" }, page);
    await button(page, "Use your own files").click();
    await page.locator("input[name=files]").setInputFiles(file);
    await waitForState(page, ({ level }) => level === file.name);
  }
  await page.goto("/blank.html");
}

/** Chooses an item of the game's menu, pressing `opener` until there is a menu with it. */
export async function choose(page, item, opener = "Enter") {
  const press = (code) =>
    page.evaluate((code) => {
      const player = document.querySelector("gloom-player");
      player.key(code, true);
      player.key(code, false);
    }, code);
  await repeatUntil(
    () => waitForState(page),
    ({ menu, chosen }) => menu[chosen] === item,
    ({ menu }) => press(menu.includes(item) ? "ArrowDown" : opener),
  );
  await press("Enter");
}

/** The host's page and a second profile's, each behind its router. */
export async function twoPlayers({ t, page: host, context, newContext }, options = {}) {
  const routers = await Routers.start(t);
  const other = await newContext({ ...LINKING.context, ...options });
  await routers.attach(0, context);
  await routers.attach(1, other);
  return { host, guest: await other.newPage(), routers };
}

export async function code(page, label) {
  await page.getByRole("textbox", { name: label }).waitFor();
  return page.getByRole("textbox", { name: label }).inputValue();
}

/** From the open panel to the invitation's link. */
export async function invite(host) {
  await button(host, "Invite a friend").click();
  return code(host, "Send this link");
}

/** Opens an invitation, and returns the reply code. */
export async function answer(guest, link) {
  await guest.goto(link);
  return code(guest, "Send this reply code");
}

export async function paste(host, reply) {
  await host.getByLabel("Paste the reply code").fill(reply);
  await button(host, "Connect").click();
}

/** From the host's open panel to both being linked. */
export async function linkUp(host, guest) {
  await paste(host, await answer(guest, await invite(host)));
  await Promise.all([host, guest].map((page) => button(page, "Hang up").waitFor()));
}

/** Starts a game, and presses on through its story until both are playing. */
export async function start(host, guest, label) {
  await host.getByRole("combobox", { name: "Game" }).selectOption({ label });
  await button(host, "Start").click();
  await Promise.all([host, guest].map((page) => page.getByRole("dialog").waitFor({ state: "hidden" })));
  await readOn(host, guest);
}

/** Both in a co-op level with nothing near them. */
export async function playing(fixtures) {
  const players = await twoPlayers(fixtures);
  const { host, guest } = players;
  await fixtures.open({ ...BUILT_IN, level: "map1_1", mode: "coop" });
  await choose(host, "REMOTE LINK", "Escape");
  await linkUp(host, guest);
  await start(host, guest, "Co-op: Start in map1_1");
  return players;
}

/** A panel that comes up by itself takes no input until the player's hands have rested this long. */
export const rest = () => sleep(500);

export async function hangUp(page) {
  await button(page, "Hang up").click();
  await button(page, "Yes, hang up").click();
}

export async function readOn(...pages) {
  for (const page of pages) {
    await repeatUntil(
      () => waitForState(page),
      ({ screen }) => screen === "level",
      () => page.keyboard.press("Enter"),
    );
  }
  for (const page of pages) await waitForState(page, ({ tick }) => tick > 0);
}
