// index.html's script: the element, filling the window and set up from the URL.

import type { GloomPlayer } from "../api";
import { PlayerElement } from "../element/player-element";
import { otherGame } from "../element/screens";
import { ATTRIBUTES, BUILT_IN, type Placement, type Settings } from "../element/settings";
import { offerInstalling, workOffline } from "./install";
import { serveParent } from "./messages";

const parameters = new URLSearchParams(location.search);
const framed = window.parent !== window;

/** Only a visit with the site's own data reaches the site's saves: never a frame, nor a link to other data. */
function scope(): string {
  // Older versions of Firefox lack ancestorOrigins, but they keep each site's frames apart themselves.
  if (framed) return `frame:${(location.ancestorOrigins as DOMStringList | undefined)?.[0] ?? ""}`;
  const data = parameters.get("data")?.trim();
  return data && data !== BUILT_IN && data !== siteData ? `link:${data}` : "site";
}

const invitation = () => /^#link=(.+)/.exec(location.hash)?.[1];

const find = (selector: string) => document.querySelector(selector) as HTMLElement;
const player = find("gloom-player") as GloomPlayer;
const footer = find("footer");
const switcher = find("#switch");
/** Where the site keeps Gloom's data, if it has a copy. */
const siteData = player.getAttribute("data") ?? undefined;

class PageElement extends PlayerElement {
  constructor() {
    super();
    if (framed) return;
    footer.hidden = false;
    switcher.onclick = () => this.play(otherGame(this.settings));
    find("#files").onclick = () => this.openFiles();
    offerInstalling(find("#install"));
    this.addEventListener("ready", workOffline);
    this.addEventListener("error", workOffline);
    // An invitation pasted into the address bar of an open game does not reload the page.
    window.addEventListener("hashchange", () => {
      if (invitation()) this.play(this.readSettings());
    });
  }

  protected override screenChanged(): void {
    const { builtIn } = this.settings;
    document.title = builtIn ? "The built-in game (not Gloom)" : "Gloom";
    switcher.textContent = builtIn ? "Play Gloom" : "Built-in game (not Gloom)";
    // The cover has the same buttons.
    footer.classList.toggle("playing", this.isRunning());
  }

  protected override placement(): Placement {
    return { scope: scope(), embedded: framed, invitation: invitation() };
  }

  protected override readSettings(): Settings {
    const settings = super.readSettings();
    return { ...settings, data: settings.data ?? siteData };
  }
}

if (!framed || parameters.has("level")) player.setAttribute("autoplay", "");
for (const name of ATTRIBUTES) {
  const value = parameters.get(name);
  if (value !== null) player.setAttribute(name, value);
}
customElements.define("gloom-player", PageElement);
if (framed) serveParent(player);
// Tabbing or clicking into the frame, or back into the window, should give the game the keyboard.
window.addEventListener("focus", () => {
  if (document.activeElement === document.body && player.isRunning()) player.focus();
});
