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
  | "editor"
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
  /** The name of a map, or a link to a level from the editor. */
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

interface GloomEvents<Events> {
  addEventListener<Type extends keyof Events>(
    type: Type,
    listener: (event: Events[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Type extends keyof Events>(
    type: Type,
    listener: (event: Events[Type]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
}

/** What only the element offers, since its answer cannot go in a message. */
interface GloomProgramming {
  /** Downloads the API for programs. It rejects if no game is running, and serves until this one stops. */
  program(): Promise<GloomProgram>;
}

/** The `<gloom-player>` element. */
export type GloomPlayer = GloomEvents<GloomEventMap> & GloomControls & GloomProgramming & HTMLElement;

/** What an object is. A `shot` is a player's, and a `bullet` a monster's. */
export type GloomObjectKind =
  | "player"
  | (
      | "marine"
      | "baldy"
      | "terra"
      | "ghoul"
      | "phantom"
      | "demon"
      | "lizard"
      | "deathhead"
      | "dragon"
      | "troll"
    )
  | ("weapon" | "health" | "thermo" | "invisibility" | "hyper" | "bounce")
  | ("shot" | "bullet" | "spark" | "gib");

export type GloomOutcome = "leveldone" | "gameover" | "roundover";

/** Something that happened in a level. Players count from 0, and an `id` is that of a {@link GloomSeenObject}. */
export type GloomPlayEvent =
  | { type: "shot"; player: number }
  | { type: "hit"; player: number; id: number; kind: GloomObjectKind; damage: number }
  | { type: "kill"; player: number; id: number; kind: GloomObjectKind }
  | { type: "hurt"; player: number; damage: number }
  | { type: "pickup"; player: number; id: number; kind: GloomObjectKind }
  | { type: "door"; wall: number }
  | { type: "death"; player: number }
  | { type: "outcome"; outcome: GloomOutcome };

/** The events of a {@link GloomProgram}, which are those of the game on the screen. */
export type GloomProgramEventMap = { [Detail in GloomPlayEvent as Detail["type"]]: CustomEvent<Detail> };

/** How a level has gone so far. */
export interface GloomCounts {
  ticks: number;
  /** What the kills are out of. */
  monsters: number;
  players: { kills: number; pickups: number; deaths: number; shots: number; hits: number }[];
  outcome: GloomOutcome | null;
}

/** The pixels of one player's window that show one thing. `right` and `bottom` lie just past them. */
export interface GloomPatch {
  player: number;
  /** What {@link GloomSight.labels} has for them, in this frame only. */
  label: number;
  pixels: number;
  /** The least of their depths. */
  depth: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface GloomSeenObject {
  /** The same for all its life. */
  id: number;
  kind: GloomObjectKind;
  x: number;
  z: number;
  heading: number;
  /** That of a monster or a player, and otherwise 0. */
  health: number;
  patch: GloomPatch;
}

export interface GloomSeenWall {
  /** Its number in the map. */
  wall: number;
  left: [x: number, z: number];
  right: [x: number, z: number];
  patch: GloomPatch;
}

/** What a level's frame shows, under its HUD and its gun. Each list has the nearest first. */
export interface GloomSight {
  width: number;
  height: number;
  /** For each pixel from the top left, how far ahead it is, in world units; 65535 where there is nothing. */
  depths: Uint16Array;
  /** For each pixel: 0 for nothing, 1 for floor, 2 for ceiling, 3 for remains, or else the `label` of a patch. */
  labels: Uint16Array;
  monsters: GloomSeenObject[];
  others: GloomSeenObject[];
  walls: GloomSeenWall[];
}

/** One player's controls for one tick. Positive is forward, or to the right. */
export interface GloomInput {
  forward?: -1 | 0 | 1;
  /** The joystick's turn. */
  steer?: -1 | 0 | 1;
  sidestep?: -1 | 0 | 1;
  /** A shot needs a new press. */
  fire?: boolean;
  /** An exact turn, in 65536ths of a circle, from -32767 to 32767. */
  turn?: number;
}

/** One moment of a simulation. It keeps its memory until it or its simulation is freed. */
export interface GloomSnapshot {
  free(): void;
}

/** A level that runs as fast as it is stepped. It stores nothing, and never changes the game on the screen. */
export interface GloomSimulation {
  /** Runs one tick, without drawing or sound, and returns what happened. A level that has ended stands still. */
  step(first?: GloomInput, second?: GloomInput): GloomPlayEvent[];
  /** Goes on from a level's exit to the campaign's next level. False if there is no such step. */
  nextLevel(): boolean;
  snapshot(): GloomSnapshot;
  /** Goes to any of its snapshots: earlier, later, or on a course that it has since left. */
  restore(snapshot: GloomSnapshot): void;
  state(): GameState;
  counts(): GloomCounts;
  sight(): GloomSight;
  frame(): ImageData;
  /** Where the game's own arrow points a player to, or `null` if there is no way from here. */
  way(player?: number): [x: number, z: number] | null;
  /** The run that led to this tick, as text for `watch`, `load` or `gloom verify`. */
  replay(): string;
  /** Gives back its memory, and that of its snapshots. */
  free(): void;
}

export interface GloomSimulationOptions {
  /** A map to start afresh. Without it, the simulation is a copy of the game on the screen. */
  level?: string;
  /** Who plays that map. */
  mode?: "single" | "coop" | "combat";
  /** That of its frames, such as `640x480`. */
  size?: string;
}

interface GloomProgramMethods {
  /** What the screen shows of a level; `null` outside one. */
  sight(): GloomSight | null;
  /** `null` outside a level. */
  counts(): GloomCounts | null;
  simulation(options?: GloomSimulationOptions): GloomSimulation;
  /** Shows a replay on the screen. A game in progress is first kept among the player's recent games. */
  watch(replay: string): void;
}

/** The API for programs. */
export type GloomProgram = GloomEvents<GloomProgramEventMap> & GloomProgramMethods & EventTarget;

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
