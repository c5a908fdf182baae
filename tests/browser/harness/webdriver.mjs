// A browser of any engine, through WebDriver. Playwright drives only its own builds of Firefox and WebKit.

import { once } from "node:events";
import { createServer } from "node:net";
import { Capabilities, Key, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { Desktop } from "./desktop.mjs";
import { PATIENCE, until } from "./index.mjs";

const KEYS = {
  ArrowDown: Key.ARROW_DOWN,
  ArrowLeft: Key.ARROW_LEFT,
  ArrowRight: Key.ARROW_RIGHT,
  ArrowUp: Key.ARROW_UP,
  Enter: Key.RETURN,
  Escape: Key.ESCAPE,
  Space: Key.SPACE,
};
const keyOf = (code) => KEYS[code] ?? /^Key(\w)$/.exec(code)[1].toLowerCase();

/** Runs in the page. It looks into the player's shadow tree too. */
function findElement({ selector, text, mayBeHidden }) {
  const roots = [document, document.querySelector("gloom-player")?.shadowRoot];
  return roots
    .flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])])
    .filter((element) => mayBeHidden || element.checkVisibility({ visibilityProperty: true }))
    .find((element) => !text || element.textContent.trim() === text);
}

/** One tab. `goto`, `evaluate` and `keyboard` are as in Playwright, so that the other tests' helpers work on it. */
export class Browser {
  desktop = new Desktop();
  #proxy = createServer((socket) => socket.destroy());
  #service;
  #driver;
  #isInFrame = false;

  /** Takes one of `ENGINES`. Call `stop` even if it fails. */
  async start({ driver, driverArgs = [], capabilities }) {
    await Promise.all([this.desktop.start(), once(this.#proxy.listen(0, "127.0.0.1"), "listening")]);
    // Selenium's own builders would go looking for a driver to download.
    this.#service = new DriverService.Builder(driver)
      .addArguments(...driverArgs)
      .setHostname("127.0.0.1")
      .setEnvironment(this.desktop.env)
      .build();
    const executor = new Executor(new HttpClient(await this.#service.start(PATIENCE)));
    const timeouts = { script: PATIENCE, pageLoad: PATIENCE };
    const wanted = new Capabilities({
      ...capabilities(this.#proxy.address().port),
      timeouts,
      pageLoadStrategy: "normal",
    });
    const session = WebDriver.createSession(executor, wanted);
    await session.getSession();
    this.#driver = session;
    // The window manager gives it the focus in its own time.
    await this.goto("data:text/html,<input autofocus>");
    await this.click("input");
    await until(() => this.evaluate(() => document.hasFocus()));
  }

  async stop() {
    try {
      await this.#driver?.quit();
    } finally {
      await this.#service?.kill();
      this.#proxy.close();
      await this.desktop.stop();
    }
  }

  goto(url) {
    return this.#leave(() => this.#driver.get(url));
  }

  back() {
    return this.#leave(() => this.#driver.navigate().back());
  }

  /** WebKit's driver answers before the new page has loaded. */
  async #leave(navigate) {
    await this.#leaveFrame();
    const mark = await this.evaluate(() => (window.leavingMark = String(Math.random())));
    await navigate();
    const hasArrived = (mark) => window.leavingMark !== mark && document.readyState === "complete";
    await until(() => this.evaluate(hasArrived, mark));
  }

  evaluate(action, ...values) {
    return this.#driver.executeScript(action, ...values);
  }

  /** WebKit's driver never answers if a key that is not down is let go. */
  keyboard = {
    down: (code) => this.#driver.actions().keyDown(keyOf(code)).perform(),
    up: (code) => this.#driver.actions().keyUp(keyOf(code)).perform(),
    press: (code) => this.#driver.actions().keyDown(keyOf(code)).keyUp(keyOf(code)).perform(),
  };

  /** Lets go of every key and button. */
  release() {
    return this.#driver.actions().clear();
  }

  /** Waits for an element to show, with just this `text` if one is given. */
  find(selector, { text, mayBeHidden } = {}) {
    const isThere = (element) => element !== null;
    isThere.toString = () => `${selector} ${text ?? ""}`;
    return until(() => this.evaluate(findElement, { selector, text, mayBeHidden }), isThere);
  }

  async click(selector, text) {
    const origin = await this.find(selector, { text });
    await this.#driver.actions().move({ origin, duration: 0 }).press().release().perform();
  }

  /** Answers a file input's picker. */
  async pick(selector, path) {
    await (await this.find(selector, { mayBeHidden: true })).sendKeys(path);
  }

  /** Until the next `goto`, everything is done in the page's iframe. */
  async enterFrame() {
    await this.#driver.switchTo().frame(await this.find("iframe"));
    this.#isInFrame = true;
  }

  async #leaveFrame() {
    if (this.#isInFrame) await this.#driver.switchTo().defaultContent();
    this.#isInFrame = false;
  }

  /** The whole page as a PNG file. Firefox cannot take one from within another site's frame. */
  async screenshot() {
    const wasInFrame = this.#isInFrame;
    await this.#leaveFrame();
    const picture = await this.#driver.takeScreenshot();
    if (wasInFrame) await this.enterFrame();
    return Buffer.from(picture, "base64");
  }
}
