// What the element's attributes ask for.

import type { GloomAttributes, GloomHideable } from "../api";

/** The attributes, which index.html also takes as URL parameters. */
export const ATTRIBUTES: (keyof GloomAttributes)[] = [
  "data",
  "level",
  "mode",
  "view",
  "size",
  "replay",
  "sound",
  "music",
  "autoplay",
  "ice",
  "signal",
  "files",
  "hide",
  "poster",
  "game-title",
  "credit",
  "lang",
  "words",
];

/** The value of `data` that selects the built-in game. */
export const BUILT_IN = "builtin";

/** What the page around the element decides. No attribute or message can change it. */
export interface Placement {
  /** The name under which saves, options and data are stored. */
  scope: string;
  /** Whether the game shares the window with someone else's page. */
  embedded: boolean;
  /** An invitation to a network game. */
  invitation?: string;
}

/** Everything that decides what a start of the game does. */
export interface Settings extends Placement {
  /** The address of Gloom's data, if not the default mirrors. */
  data?: string;
  builtIn: boolean;
  /** The name of a map, or a link that holds one. */
  level?: string;
  mode?: string;
  view?: string;
  size?: string;
  /** The address of a replay to watch, or a link that holds one. */
  replay?: string;
  /** Saves or replays that were dropped. The game starts with the first. */
  recordings?: File[];
  sound?: boolean;
  music?: boolean;
  ice?: string;
  signalServer?: string;
  /** The absolute addresses of the site's own game, mod or map, with a space between them. */
  files?: string;
  /** What the player is not offered. */
  hide?: string[];
  poster?: string;
  title?: string;
  credit?: string;
  lang?: string;
  /** The absolute address of the site's own table of words. */
  words?: string;
}

/** An attribute that is on or off, or `undefined` to leave the choice to the player. */
export function readSwitch(element: Element, name: string): boolean | undefined {
  const value = element.getAttribute(name);
  return value === null ? undefined : !/^\s*(off|false|no|0)\s*$/i.test(value);
}

/** What is no address stays as it is, and is refused when the game starts. */
function absolute(address: string): string {
  try {
    return new URL(address, document.baseURI).href;
  } catch {
    return address;
  }
}

export function readSettings(element: Element, placement: Placement): Settings {
  const text = (name: string) => element.getAttribute(name)?.trim() || undefined;
  const builtIn = text("data") === BUILT_IN;
  const files = text("files")?.split(/\s+/).map(absolute).join(" ");
  const words = text("words");
  return {
    ...placement,
    // A site's files have storage of their own, which no other address can name.
    scope: files ? `files:${files}\n${placement.scope}` : placement.scope,
    files,
    hide: text("hide")?.split(/[\s,]+/),
    poster: text("poster"),
    title: text("game-title"),
    credit: text("credit"),
    lang: text("lang"),
    words: words && absolute(words),
    data: builtIn ? undefined : text("data"),
    builtIn,
    level: text("level"),
    mode: text("mode"),
    view: text("view"),
    size: text("size"),
    replay: text("replay"),
    sound: readSwitch(element, "sound"),
    music: readSwitch(element, "music"),
    ice: text("ice"),
    signalServer: text("signal"),
  };
}

export const hides = ({ hide }: Settings, name: GloomHideable) => hide?.includes(name) ?? false;

/** Whether the player may switch between Gloom and the built-in game. A site's own files are all that it shows. */
export const offersOtherGame = (settings: Settings) => !settings.files && !hides(settings, "builtin");

/** The same settings, but starting at the title. */
export function fromTitle(settings: Settings): Settings {
  return {
    ...settings,
    level: undefined,
    mode: undefined,
    replay: undefined,
    recordings: undefined,
    invitation: undefined,
  };
}
