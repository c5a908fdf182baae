// The <gloom-player> element. www/api.ts documents its methods and events.

import type { GameState, GloomControls, GloomEventMap } from "../api";
import type { Stage } from "../stage";
import type { Screen } from "./cover";
import { acceptDrops, type Dropped } from "./drop";
import { loadLauncher, Run } from "./run";
import * as screens from "./screens";
import { ATTRIBUTES, fromTitle, type Placement, readSettings, readSwitch, type Settings } from "./settings";
import { Shell } from "./shell";

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export class Player extends HTMLElement implements GloomControls {
  static readonly observedAttributes = [...ATTRIBUTES, "id"];

  readonly #shell = new Shell(this);
  #run?: Run;
  /** The same, but kept after a failure. */
  #latest?: Run;
  #started?: Promise<void>;
  /** The settings of the game that is running, or that the cover is about. */
  #settings?: Settings;
  /** Closes the files panel, while that is open. */
  #panel?: AbortController;

  readonly #ways: screens.Ways = {
    play: (settings) => this.play(settings),
    openFiles: () => this.openFiles(),
  };

  constructor() {
    super();
    acceptDrops(this.#shell.frame, (dropped) => this.openFiles(dropped));
  }

  connectedCallback(): void {
    if (this.#run) return;
    this.#showPoster();
    if (readSwitch(this, "autoplay")) this.play(this.readSettings());
  }

  disconnectedCallback(): void {
    this.stop();
  }

  attributeChangedCallback(): void {
    // A game that has started keeps the settings that it started with.
    if (this.isConnected && this.#settings) this.connectedCallback();
  }

  start(): Promise<void> {
    if (!this.isConnected)
      return Promise.reject(new Error("Add the element to the page before starting it."));
    return this.#started ?? this.#start(this.readSettings());
  }

  pause(): void {
    this.#run?.stage?.pause();
  }

  resume(): void {
    this.#run?.stage?.resume();
  }

  stop(): void {
    this.#panel?.abort();
    this.#latest = undefined;
    this.#showPoster();
  }

  isRunning(): boolean {
    return this.#run?.stage !== undefined;
  }

  isPaused(): boolean {
    return this.#run?.stage?.paused ?? false;
  }

  state(): GameState | null {
    return this.#run?.stage?.state() ?? null;
  }

  scene(): unknown {
    return this.#run?.stage?.scene() ?? null;
  }

  key(code: string, down: boolean): void {
    this.#stage().key(code, down);
  }

  async screenshot(): Promise<Blob> {
    return this.#stage().screenshot();
  }

  save(): string {
    return this.#stage().save();
  }

  load(save: string): void {
    this.#stage().load(save);
  }

  override focus(): void {
    (this.#run?.stage ?? this.#shell.cover).focus();
  }

  protected placement(): Placement {
    return { scope: `embed:${this.id}`, embedded: true };
  }

  protected readSettings(): Settings {
    return readSettings(this, this.placement());
  }

  /** Called when a game starts to run, and whenever the cover shows instead. */
  protected screenChanged?(): void;

  protected get settings(): Settings {
    return this.#settings ?? this.readSettings();
  }

  /** Starts afresh for the player, who sees any failure on the cover. */
  protected play(settings: Settings): void {
    this.#start(settings).catch(() => undefined);
  }

  protected openFiles(dropped?: Dropped): void {
    if (this.#panel) return;
    this.#panel = new AbortController();
    this.#useFiles(this.#panel.signal, dropped)
      .catch((error: unknown) => this.#fail(messageOf(error), "engine"))
      .finally(() => (this.#panel = undefined));
  }

  async #useFiles(signal: AbortSignal, dropped?: Dropped): Promise<void> {
    const settings = this.settings;
    const wasLoading = this.#run !== undefined && !this.isRunning();
    const wasPlaying = this.isRunning() && !this.isPaused();
    if (wasLoading) this.#cover(screens.poster(settings, this.#ways), settings);
    this.pause();
    const { loadEngine, openFiles } = await loadLauncher();
    const engine = await loadEngine();
    if (signal.aborted) return;
    const { frame } = this.#shell;
    signal.onabort = () => frame.querySelector<HTMLDialogElement>(":scope > dialog")?.close();
    const { changed, level } = await openFiles(engine, frame, { scope: settings.scope, dropped });
    // eslint-disable-next-line @typescript-eslint/no-unnecessary-condition -- it can change during the wait
    if (signal.aborted) return;
    // A single map may have been made for the built-in game. Anything more is Gloom's.
    if (changed || level) this.play({ ...fromTitle(settings), builtIn: settings.builtIn && !!level, level });
    else if (wasLoading) this.play(settings);
    else if (wasPlaying) this.resume();
    this.focus();
  }

  #start(settings: Settings): Promise<void> {
    this.#cover(screens.loading(settings, this.#ways), settings);
    if (!settings.embedded) this.focus();
    this.#run = this.#latest = new Run(settings, this.#latest);
    return (this.#started = this.#launch(this.#run));
  }

  async #launch(run: Run): Promise<void> {
    const { settings, signal } = run;
    let stage: Stage;
    try {
      stage = await run.start(this.#shell, {
        progress: (loaded, total) => {
          this.#shell.cover.showProgress(loaded, total);
          this.#emit("progress", { loaded, total });
        },
        stalled: (stalled) => {
          const screen = stalled ? screens.stalled : screens.loading;
          this.#shell.showCover(screen(settings, this.#ways), settings.builtIn);
        },
      });
      signal.throwIfAborted();
    } catch (error) {
      if (!signal.aborted) this.#fail(messageOf(error), run.step);
      throw error;
    }
    this.#follow(stage, signal);
    // An embed that starts by itself must not take the keyboard from its host.
    const takeFocus = !settings.embedded || this.matches(":focus-within");
    this.#shell.showGame(run.notes, settings.builtIn, () => this.focus());
    if (takeFocus) this.focus();
    this.screenChanged?.();
    this.#emit("ready", null);
  }

  #follow(stage: Stage, signal: AbortSignal): void {
    const on = <Type extends keyof GloomEventMap>(
      type: Type,
      listener: (event: GloomEventMap[Type]) => void,
    ) => stage.addEventListener(type, listener as EventListener, { signal });
    for (const type of ["levelstart", "levelend", "gameover"] as const) {
      on(type, ({ detail }) => this.#emit(type, detail));
    }
    on("error", ({ detail }) => this.#fail(detail.message, "game"));
    stage.addEventListener("files", () => this.openFiles(), { signal });
  }

  #fail(message: string, step: screens.Step): void {
    this.#cover(screens.failed(message, step, this.settings, this.#ways), this.settings);
    this.#emit("error", { message });
  }

  #showPoster(): void {
    const settings = this.readSettings();
    this.#cover(screens.poster(settings, this.#ways), settings);
  }

  /** Ends the game, if there is one, and covers its place. */
  #cover(screen: Screen, settings: Settings): void {
    const hadFocus = this.matches(":focus-within");
    const run = this.#run;
    this.#run = this.#started = undefined;
    this.#settings = settings;
    this.#shell.showCover(screen, settings.builtIn);
    run?.stop();
    this.#shell.clearGame();
    if (hadFocus) this.focus();
    this.screenChanged?.();
  }

  #stage(): Stage {
    if (!this.#run?.stage) throw new Error("No game is running. Call start() first.");
    return this.#run.stage;
  }

  #emit<Type extends keyof GloomEventMap>(type: Type, detail: GloomEventMap[Type]["detail"]): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
