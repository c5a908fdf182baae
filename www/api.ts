// The element's public interface. The build ships this file as gloom.d.ts, so it imports nothing.

/** A player's place in the level. */
export interface PlayerState {
  x: number;
  z: number;
  heading: number;
  health: number;
  lives: number;
}

/** What the game is doing. Later versions may add to it. */
export interface GameState {
  /** `"level"` in play. */
  screen: string;
  /** The name of the map being played. */
  level?: string | null;
  /** The level's ticks so far, 25 a second. */
  tick: number;
  /** The view that is showing. */
  view: string;
  players: PlayerState[];
}

/** What the `hide` attribute can list. */
export type GloomHideable =
  | "link"
  | "files"
  | "builtin"
  | "saves"
  | "copylink"
  | "video"
  | "fullscreen"
  | "textures"
  | "diagnostics"
  | "screenshot"
  | "install";

/** What `::part()` can name. */
export type GloomPart =
  | "cover"
  | "poster"
  | "logo"
  | "title"
  | "credit"
  | "button"
  | "main-button"
  | "status"
  | "progress"
  | "error"
  | "notes";

/** The element's attributes, which index.html takes as URL parameters. They are read when a game starts. */
export interface GloomAttributes {
  /** A folder laid out like GloomAmiga, or `builtin`. */
  data?: string;
  /** The addresses of a game, a mod or a map, with spaces between them. A folder's ends with `/`. */
  files?: string;
  level?: string;
  mode?: "single" | "coop" | "combat";
  view?: string;
  /** Such as `1920x1080`. */
  size?: string;
  /** The address of a replay, or a link to a run. */
  replay?: string;
  sound?: "on" | "off";
  music?: "on" | "off";
  autoplay?: "" | "on" | "off";
  /** STUN or TURN servers. */
  ice?: string;
  /** The address of a PeerJS server, through which linked players find each other. */
  signal?: string;
  /** The address of the poster's picture. */
  poster?: string;
  /** Text in place of the logo. */
  "game-title"?: string;
  /** A line under the poster's buttons. */
  credit?: string;
  /** Any of {@link GloomHideable}, with spaces between them. */
  hide?: string;
  /** `de` or `fr`, or the language of `words`. The default is English. */
  lang?: string;
  /** The address of the site's own table of words. */
  words?: string;
}

/** The events of `<gloom-player>`. None of them bubbles. */
export interface GloomEventMap {
  /** More of the game's data has arrived. */
  progress: CustomEvent<{ loaded: number; total: number }>;
  /** The game is running. */
  ready: CustomEvent<null>;
  levelstart: CustomEvent<{ level: string }>;
  /** A level has ended, in any way. The counts are both players' together, and `kills` is out of `monsters`. */
  levelend: CustomEvent<{ level: string; ticks: number; kills: number; monsters: number; deaths: number }>;
  gameover: CustomEvent<{ level: string }>;
  /** The game could not start, or has stopped. The element shows the same message. */
  error: CustomEvent<{ message: string }>;
}

/** What the element offers, and an iframe too. */
export interface GloomControls {
  /**
   * Loads the game as the attributes describe it, and resolves when it is running. Rejects with the
   * message of the `error` event, or with an `AbortError` if `stop()` comes first.
   */
  start(): Promise<void>;
  /** While the game is loading, this makes it start paused. */
  pause(): void;
  resume(): void;
  /** Ends the game, frees all that it held, and shows the poster. `autoplay` does not start it again. */
  stop(): void;
  /** Whether a game has started and not stopped. A paused game is running. */
  isRunning(): boolean;
  /** Whether the game is paused, or is loading and will start paused. */
  isPaused(): boolean;
  /** `null` when no game is running. */
  state(): GameState | null;
  /** The level's zone and object tables; `null` when no game is running. */
  scene(): unknown;
  /** Presses or releases a key, named as `KeyboardEvent.code` names it. A press goes on with a game that the player has left. */
  key(code: string, down: boolean): void;
  /** The picture that is showing, as a PNG file. */
  screenshot(): Promise<Blob>;
  /** The level in progress, as text for `load`. */
  save(): string;
  /** Carries on from a save, and ends any pause. One that cannot be loaded throws, and changes nothing. */
  load(save: string): void;
}

interface GloomEvents {
  addEventListener<Type extends keyof GloomEventMap>(
    type: Type,
    listener: (event: GloomEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Type extends keyof GloomEventMap>(
    type: Type,
    listener: (event: GloomEventMap[Type]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
}

/** The `<gloom-player>` element. */
export type GloomPlayer = GloomEvents & GloomControls & HTMLElement;

/** A message to an iframe of index.html, from its parent. */
export type GloomRequest = {
  [Name in keyof GloomControls]: {
    gloom: 1;
    id?: unknown;
    call: Name;
    args?: Parameters<GloomControls[Name]>;
  };
}[keyof GloomControls];

/** A message from that iframe: an answer, with the request's `id`, or an event. */
export type GloomMessage =
  | { gloom: 1; id: unknown; result: unknown }
  | { gloom: 1; id: unknown; error: string }
  | { gloom: 1; event: "listening" | keyof GloomEventMap; detail: unknown };

declare global {
  interface HTMLElementTagNameMap {
    "gloom-player": GloomPlayer;
  }
}
