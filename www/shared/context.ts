// What the parts of a running game share.

import type { Action, Data, Engine, EngineEvent, Game, Phase } from "./engine";

export interface StageOptions {
  engine: Engine;
  data: Data;
  /** Keeps an embed's storage apart from the top-level site's. */
  scope: string;
  embedded: boolean;
  /** The `data` that names this game's data in a link: "builtin", an address, or nothing for the default. */
  source?: string | undefined;
  /** The absolute addresses of the site's own game, mod or map, with a space between them. */
  files?: string | undefined;
  /** The names of the player's own files that are part of the data. */
  ownFiles?: string[] | undefined;
  /** Whether the player has several games to choose from. */
  hasGames?: boolean | undefined;
  level?: string | undefined;
  /** The link that `level` came in, if it did. */
  levelLink?: string | undefined;
  /** Whether the editor is trying a level out, so that no game and no best is kept. */
  isTrial?: boolean | undefined;
  mode?: string | undefined;
  view?: string | undefined;
  /** Such as `1920x1080`. */
  size?: string | undefined;
  /** The text of a replay to watch. */
  replay?: string | undefined;
  sound?: boolean | undefined;
  music?: boolean | undefined;
  invitation?: string | undefined;
  ice?: string | undefined;
  signalServer?: string | undefined;
  /** What the site does not want offered. */
  hide?: string[] | undefined;
  lang?: string | undefined;
  /** The absolute address of the site's own table of words. */
  words?: string | undefined;
}

/** A replay, or a save with the levels that led to it. */
export interface Run {
  text: string;
  earlier?: string | undefined;
}

/** What the player used last. The root has it as `data-device`. */
export type Device = "keys" | "touch" | "pad";

export interface Context {
  readonly options: StageOptions;
  readonly game: Game;
  /** Fills the element, and takes the focus and the input. */
  readonly root: HTMLElement;
  /** Shows the engine's frame; over Rebirth and the sharp view, only the HUD and the menus. */
  readonly canvas: HTMLCanvasElement;
  /** The box that Rebirth and the HUD over it fill: the whole stage, but never narrower than 4:3. */
  readonly wideBox: HTMLElement;
  /** Aborted when the game stops. Every listener and timer hangs on it. */
  readonly signal: AbortSignal;
  /** Called on each display frame before time passes in the game, with the milliseconds since the last. */
  readonly beforeFrame: ((elapsed: number) => void)[];
  /** Called whenever the engine's frame has been drawn anew. */
  readonly afterDraw: (() => void)[];
  /** Called at the end of each display frame, whether or not anything was drawn. */
  readonly afterFrame: (() => void)[];
  /** As of the last frame. The root has it as `data-phase`. */
  phase: Phase;
  readonly onPhase: ((phase: Phase) => void)[];
  readonly onDevice: ((device: Device) => void)[];
  /** Called whenever the player uses any device. */
  readonly onUse: (() => void)[];
  readonly onEvent: ((event: EngineEvent) => void)[];
  /** Layers under the canvas, for screenshots. Each draws itself just before it is copied. */
  readonly underlays: (() => HTMLCanvasElement | undefined)[];
  /** Asks for a frame. The loop sleeps while nothing moves, so call this after any input. */
  wake(): void;
  /** Shows a line of text for a few seconds. */
  readonly notify: (message: string) => void;
  /** Notes that the player has just used a device, and asks for a frame. */
  used(device: Device): void;
  /** Names what does an action on the gamepad that was used last, unless that has the standard layout. It may be "". */
  padControl?: (action: Action) => string | undefined;
  /** The saves of the recent games, newest first. */
  recentGames(): Promise<string[]>;
}
