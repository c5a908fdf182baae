// A player at a computer of internet.mjs, whose browser is set up as it comes: it has no leave to use a microphone.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { findChromium, OFFLINE_FLAGS } from "../harness/chromium.mjs";
import { PATIENCE, root, until } from "../harness/index.mjs";
import { FIREFOX } from "../harness/needs.mjs";
import { BUILT_IN, choose, readOn } from "../link.support.mjs";
import { startProgram } from "./servers.mjs";

/** Each computer serves the site to itself, which makes it a secure context. */
const SITE_PORT = 8068;

/** Firefox reports these lines of its console as if the page had thrown them. */
const FIREFOX_NOTICES = /^(WebRTC: |The connection to ws:|Firefox can.t establish a connection)/;

/** Carries a free port of this machine's loopback to the same port of a computer's. */
async function forwardPort(t, { prefix: [program, ...args] }) {
  const carry = "process.stdin.pipe(net.connect(process.argv[1], '127.0.0.1')).pipe(process.stdout)";
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    const command = [...args, process.execPath, "-e", carry, server.address().port];
    const child = spawn(program, command, { stdio: [socket, socket, "ignore"] });
    socket.destroy();
    t.after(() => child.kill());
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  t.after(() => server.close());
  return server.address().port;
}

const ENGINES = {
  chromium: () => ({
    program: findChromium(),
    pipe: true,
    // Namespaces need root, and as root Chromium needs --no-sandbox.
    args: [
      "--no-sandbox",
      ...OFFLINE_FLAGS.map((flag) => flag.replace(/~NOTFOUND/, "$&, EXCLUDE *.local, EXCLUDE 203.0.113.*")),
    ],
  }),
  firefox: async (t, computer) => ({
    program: FIREFOX,
    browser: "firefox",
    debuggingPort: await forwardPort(t, computer),
    extraPrefsFirefox: { "network.dns.disabled": true },
  }),
};

/** Runs in the page. It keeps the connections and their states for a test to look at. */
function watchConnections() {
  window.connections = [];
  window.RTCPeerConnection = class extends RTCPeerConnection {
    states = [];
    constructor(options) {
      super(options);
      window.connections.push(this);
      this.addEventListener("connectionstatechange", () => this.states.push(this.connectionState));
    }
  };
}

export class Player {
  /** The page's uncaught errors. */
  errors = [];

  /** `engine` is "chromium" or "firefox". */
  static async start(t, computer, engine) {
    const serve = [process.execPath, join(root, "scripts/serve.mjs"), `--port=${SITE_PORT}`, "--data="];
    await startProgram(t, [...computer.prefix, ...serve], /Gloom is at/);
    let browser;
    // Before the way to it is closed.
    t.after(() => browser?.close());
    const { program, ...options } = await ENGINES[engine](t, computer);
    browser = await puppeteer.launch({
      ...options,
      executablePath: join(import.meta.dirname, "in-namespace.sh"),
      env: { ...process.env, GLOOM_NAMESPACE: computer.name, GLOOM_PROGRAM: program },
      defaultViewport: { width: 640, height: 480 },
      timeout: PATIENCE,
    });
    return Object.assign(new Player(), { engine, computer, browser });
  }

  /** The same person at the same browser, with another tab. */
  inAnotherTab() {
    return Object.assign(new Player(), this, { page: undefined });
  }

  /** Opens an address in a new tab, which takes the place of the last one. */
  async visit(address) {
    const last = this.page;
    this.page = await this.browser.newPage();
    await last?.close();
    this.page.on("pageerror", (error) => {
      if (!FIREFOX_NOTICES.test(error.message)) this.errors.push(error);
    });
    await this.page.evaluateOnNewDocument(watchConnections);
    await this.page.goto(address, { timeout: PATIENCE });
  }

  /** Opens the game with these settings, and gives the link of an invitation. */
  async invite(settings) {
    const parameters = new URLSearchParams({ ...BUILT_IN, level: "map1_1", mode: "coop", ...settings });
    await this.visit(`http://127.0.0.1:${SITE_PORT}/?${parameters}`);
    await choose(this.page, "REMOTE LINK", "Escape");
    await this.press(".invite");
    return this.valueOf("#link-invitation");
  }

  /** Opens an invitation, and gives the reply code. */
  async answer(link) {
    await this.visit(link);
    return this.valueOf("#link-reply");
  }

  async paste(reply) {
    await this.#use("#link-answer", (field, text) => (field.value = text), reply);
    await this.press(".connect button");
  }

  /** Starts the level that the page was opened in, and waits until both are playing it. */
  async startWith(guest) {
    const pick = (list) => (list.value = "Co-op: Start in map1_1");
    await this.#use("#link-game", pick);
    await this.press(".start button");
    for (const player of [this, guest]) await player.#use(".link-overlay", () => undefined);
    await readOn(this.page, guest.page);
  }

  say(text) {
    const send = (field, text) => {
      field.value = text;
      field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    };
    return this.#use(".link-chat input", send, text);
  }

  /** What the other player has said. */
  heard() {
    const lines = (chat) => [...chat.querySelectorAll(".theirs bdi")].map((line) => line.textContent);
    return this.#use(".link-chat", lines);
  }

  press(selector) {
    return this.#use(`.link-panel ${selector}`, (button) => button.click());
  }

  valueOf(selector) {
    return this.#use(selector, (field) => field.value);
  }

  /** All that the link is saying, in its panel and over the game. */
  text() {
    return this.page.evaluate(() => {
      const parts = document
        .querySelector("gloom-player")
        ?.shadowRoot?.querySelectorAll(".link-panel, .link-overlay");
      return [...(parts ?? [])].map((part) => (part.checkVisibility() ? part.innerText : "")).join("\n");
    });
  }

  sees(words) {
    return until(
      () => this.text(),
      (text) => text.includes(words),
    );
  }

  /** Whether the browser has ever given up on a connection that it had made. */
  hasLostConnection() {
    return this.page.evaluate(() =>
      window.connections.some(({ states }) => /\bconnected.*failed/.test(states)),
    );
  }

  /** The local addresses that the newest connection has offered. */
  async localAddresses() {
    const sdp = await this.page.evaluate(() => window.connections.at(-1).localDescription.sdp);
    return [...sdp.matchAll(/ (\S+) \d+ typ host/g)].map(([, address]) => address);
  }

  /** Waits for an element to show, and calls `act` with it in the page. */
  async #use(selector, act, ...args) {
    const find = (selector) => {
      const element = document.querySelector("gloom-player")?.shadowRoot?.querySelector(selector);
      return element?.checkVisibility() ? element : null;
    };
    const element = await until(async () => (await this.page.evaluateHandle(find, selector)).asElement());
    return element.evaluate(act, ...args);
  }
}
