// index.html's script: the element, filling the window and set up from the URL.

import type { GloomPlayer } from "../api";
import { pageScope } from "../element/page-scope";
import { PlayerElement } from "../element/player-element";
import { otherGame } from "../element/screens";
import {
  ATTRIBUTES,
  fromTitle,
  hides,
  offersOtherGame,
  type Placement,
  type Settings,
} from "../element/settings";
import { workOffline } from "../shared/offline";
import { forgetRunLink, isLevelLink, isRunLink } from "../shared/run-link";
import { say, wordsOf } from "../shared/words";
import { offerInstalling } from "./install";
import { takeLaunchedFiles } from "./launched-files";
import { serveParent } from "./messages";

// A chat program that percent-encodes a link's `#` leaves its run or level in the query.
const mended = location.href.replace(/%23(?=(run|level)(=|%3D))/i, "#");
if (mended !== location.href) history.replaceState(null, "", mended);

const parameters = new URLSearchParams(location.search);
const framed = window.parent !== window;

/** A stranger's words could call Delete anything, so a link to them does not reach the site's saves either. */
function scope(): string {
  const [own, words = ""] = [pageScope(siteData), parameters.get("words")?.trim()];
  const { origin } = Object.assign(document.createElement("a"), { href: words === siteWords ? "" : words });
  return own !== "site" || origin === location.origin ? own : `words:${origin}`;
}

const invitation = () => /^#link=(.+)/.exec(location.hash)?.[1];
const runLink = () => (isRunLink(location.hash) ? location.href : undefined);
const levelLink = () => (isLevelLink(location.hash) ? location.href : undefined);

const find = (selector: string) => document.querySelector(selector) as HTMLElement;
const player = find("gloom-player") as GloomPlayer;
const footer = find("footer");
const switcher = find("#switch");
/** Where the site keeps Gloom's data, if it has a copy. */
const siteData = player.getAttribute("data") ?? undefined;
const siteWords = player.getAttribute("words");
/** In English, as index.html has them. */
const footerTexts = [...footer.children].map((part) => [part, part.textContent] as const);

class PageElement extends PlayerElement {
  constructor() {
    super();
    this.shadowRoot?.addEventListener("words", () => this.screenChanged());
    window.addEventListener("hashchange", () => void this.#openRunLink());
    if (framed) return;
    takeLaunchedFiles(
      (recordings) => this.openRun({ ...fromTitle(this.settings), recordings }),
      (error) => this.report(error),
    );
    footer.hidden = false;
    switcher.onclick = () => this.play(otherGame(this.settings));
    find("#files").onclick = () => this.openFiles();
    if (!hides(this.settings, "install")) offerInstalling(find("#install"));
    this.addEventListener("ready", workOffline);
    this.addEventListener("error", workOffline);
    // An invitation or a level pasted into the address bar of an open game does not reload the page.
    window.addEventListener("hashchange", () => {
      if (invitation() ?? levelLink()) this.play(this.readSettings());
    });
  }

  async #openRunLink(): Promise<void> {
    const link = runLink();
    if (link && !(await this.openRun(this.readSettings()))) forgetRunLink(link);
  }

  protected override screenChanged(): void {
    const { settings } = this;
    const { builtIn, replay, title, credit } = settings;
    const link = runLink();
    if (link && this.isRunning() && !isRunLink(replay)) forgetRunLink(link);
    if (levelLink() && this.isRunning() && !isLevelLink(settings.level)) forgetRunLink(location.href);
    const tree = this.shadowRoot ?? this;
    const words = wordsOf(tree);
    document.documentElement.lang = words?.lang ?? "en";
    document.title = title ?? say(tree, builtIn ? "The built-in game (not Gloom)" : "Gloom");
    for (const [part, english] of footerTexts) part.textContent = say(tree, english);
    if (credit) find("footer p").textContent = credit;
    if (words?.note) find("footer p").append(` · ${words.note}`);
    switcher.hidden = !offersOtherGame(settings);
    find("#files").hidden = hides(settings, "files");
    if (builtIn) switcher.textContent = say(tree, "Play Gloom");
    // The cover has the same buttons.
    footer.classList.toggle("playing", this.isRunning());
  }

  protected override placement(): Placement {
    return { scope: scope(), embedded: framed, invitation: invitation() };
  }

  protected override readSettings(): Settings {
    const settings = super.readSettings();
    const [replay, level] = [runLink() ?? settings.replay, levelLink() ?? settings.level];
    return { ...settings, data: settings.data ?? siteData, replay, level };
  }
}

if (!framed || parameters.has("level") || runLink() || levelLink()) player.setAttribute("autoplay", "");
for (const name of ATTRIBUTES) {
  const values = parameters.getAll(name);
  if (values.length > 0)
    player.setAttribute(name, values.slice(0, name === "files" ? undefined : 1).join(" "));
}
customElements.define("gloom-player", PageElement);
if (framed) serveParent(player);
// Tabbing or clicking into the frame, or back into the window, should give the game the keyboard.
window.addEventListener("focus", () => {
  if (document.activeElement === document.body && player.isRunning()) player.focus();
});
