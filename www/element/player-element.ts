// The <gloom-player> element. www/api.ts documents its methods and events, and state.ts its states.

import type { GameState, GloomControls, GloomEventMap, GloomProgram } from "../api";
import { isLevelLink, isRunLink } from "../shared/run-link";
import type { Stage } from "../stage";
import type { Screen } from "./cover";
import { acceptDrops, type Dropped } from "./drop";
import { loadLauncher } from "./load-launcher";
import { Run } from "./run";
import * as screens from "./screens";
import { ATTRIBUTES, hides, type Placement, readSettings, readSwitch, type Settings } from "./settings";
import { Shell } from "./shell";
import type { State } from "./state";
import { takeFiles } from "./take-files";

interface FilesPanel {
  closer: AbortController;
  /** Whether the game behind it goes on once it has closed. */
  resumeAfter: boolean;
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export class PlayerElement extends HTMLElement implements GloomControls {
  static readonly observedAttributes = [...ATTRIBUTES, "id"];

  readonly #shell = new Shell(this);
  #state: State = { name: "poster" };
  /** The settings of the game that is running, or that the cover is about. */
  #settings?: Settings;
  /** While it is open. */
  #panel?: FilesPanel;

  readonly #choices: screens.Choices = {
    play: (settings) => this.play(settings),
    openFiles: () => this.openFiles(),
  };

  constructor() {
    super();
    acceptDrops(this.#shell.frame, (dropped) => this.openFiles(dropped));
  }

  connectedCallback(): void {
    const { name } = this.#state;
    if (name === "loading" || name === "running") return;
    this.#showPoster(name === "stopped" ? name : "poster");
    if (name !== "stopped" && readSwitch(this, "autoplay")) this.play(this.readSettings());
  }

  disconnectedCallback(): void {
    this.#closePanel();
    this.#showPoster(this.#state.name === "stopped" ? "stopped" : "poster");
  }

  attributeChangedCallback(): void {
    // A game that has started keeps the settings that it started with.
    if (this.isConnected && this.#settings) this.connectedCallback();
  }

  start(): Promise<void> {
    const state = this.#state;
    if (!this.isConnected)
      return Promise.reject(new Error("Add the element to the page before starting it."));
    if (state.name === "loading") return state.started;
    if (state.name === "running") return Promise.resolve();
    this.#closePanel();
    return this.#start(this.readSettings());
  }

  pause(): void {
    if (this.#state.name === "loading") this.#state.pauseAtStart = true;
    if (this.#panel) this.#panel.resumeAfter = false;
    this.#stage?.pause();
  }

  resume(): void {
    if (this.#state.name === "loading") this.#state.pauseAtStart = false;
    if (this.#panel) this.#panel.resumeAfter = true;
    else this.#stage?.resume();
  }

  stop(): void {
    this.#closePanel();
    this.#showPoster("stopped");
  }

  isRunning(): boolean {
    return this.#state.name === "running";
  }

  isPaused(): boolean {
    return this.#state.name === "loading" ? this.#state.pauseAtStart : (this.#stage?.paused ?? false);
  }

  state(): GameState | null {
    return this.#stage?.state() ?? null;
  }

  scene(): unknown {
    return this.#stage?.scene() ?? null;
  }

  key(code: string, down: boolean): void {
    this.#requireStage().key(code, down);
  }

  async screenshot(): Promise<Blob> {
    return this.#requireStage().screenshot();
  }

  save(): string {
    return this.#requireStage().save();
  }

  load(save: string): void {
    this.#requireStage().load(save);
    // The game must not run on unseen behind it.
    this.#closePanel();
  }

  async program(): Promise<GloomProgram> {
    return this.#requireStage().program();
  }

  override focus(): void {
    (this.#stage ?? this.#shell.cover).focus();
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

  /** Starts afresh with a run that the browser has handed over. False if a running game has refused it, and goes on. */
  protected async openRun(settings: Settings): Promise<boolean> {
    const stage = this.#stage;
    if (stage && !(await (await loadLauncher()).mayReplace(stage, settings))) return false;
    this.#closePanel();
    this.play(settings);
    return true;
  }

  /** Shows a problem over the game, or on the cover if there is none. */
  protected report(error: unknown): void {
    if (this.#stage) this.#stage.notify(messageOf(error));
    else this.#fail(messageOf(error), "engine");
  }

  protected openFiles(dropped: Dropped = []): void {
    if (this.#panel || hides(this.settings, "files")) return;
    const panel = { closer: new AbortController(), resumeAfter: this.isRunning() && !this.isPaused() };
    this.#panel = panel;
    this.#stage?.pause();
    this.#useFiles(panel, dropped).catch((error: unknown) => {
      if (panel.closer.signal.aborted) return;
      if (this.#panel === panel) this.#panel = undefined;
      this.report(error);
    });
  }

  async #useFiles(panel: FilesPanel, dropped: Dropped): Promise<void> {
    const { settings } = this;
    const { signal } = panel.closer;
    const wasLoading = this.#state.name === "loading";
    if (wasLoading) this.#showPoster("poster", settings);
    const { changed, opening } = await takeFiles(this.#shell.frame, settings, dropped, signal);
    signal.throwIfAborted();
    this.#panel = undefined;
    // A link that has yet to play may have been waiting for these files.
    if (changed && !this.#stage && isRunLink(settings.replay)) changed.replay = settings.replay;
    if (changed && !this.#stage && isLevelLink(settings.level)) changed.level = settings.level;
    const next = opening ?? changed ?? (wasLoading ? settings : undefined);
    if (opening && !changed && this.#stage) await this.#stage.openRecordings(opening.recordings);
    else if (next) this.play(next);
    else if (panel.resumeAfter) this.resume();
    this.focus();
  }

  #closePanel(): void {
    this.#panel?.closer.abort();
    this.#panel = undefined;
  }

  #start(settings: Settings): Promise<void> {
    const run = new Run(settings, this.#run);
    // The launch waits a moment, so that the state is complete before anything can hear of it.
    const started = Promise.resolve().then(() => this.#launch(run));
    this.#cover(
      { name: "loading", run, started, pauseAtStart: false },
      screens.loading(settings, this.#choices),
      settings,
    );
    if (!settings.embedded) this.focus();
    return started;
  }

  async #launch(run: Run): Promise<void> {
    const { settings, signal } = run;
    signal.throwIfAborted();
    let stage: Stage;
    try {
      stage = await run.start(this.#shell, {
        progress: (loaded, total) => {
          this.#shell.cover.showProgress(loaded, total);
          this.#emit("progress", { loaded, total });
        },
        stalled: (stalled) => {
          const screen = stalled
            ? screens.stalled(run.step, settings, this.#choices)
            : screens.loading(settings, this.#choices);
          this.#shell.showCover(screen, settings);
        },
      });
      signal.throwIfAborted();
    } catch (error) {
      if (!signal.aborted) this.#fail(messageOf(error), run.step, run.settings);
      throw error;
    }
    if (this.isPaused()) stage.pause();
    this.#settings = run.settings;
    this.#state = { name: "running", run, stage };
    this.#follow(stage, signal);
    // An embed that starts by itself must not take the keyboard from its host.
    const takeFocus = !settings.embedded || this.matches(":focus-within");
    this.#shell.showGame(run.notes, run.settings.builtIn, () => this.focus());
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

  #fail(message: string, step: screens.Step, settings = this.settings): void {
    const failed: State = { name: "failed", run: this.#run };
    this.#cover(failed, screens.failed(message, step, settings, this.#choices), settings);
    if (step === "data" && !settings.builtIn) void this.#checkOffer(failed, message);
    this.#emit("error", { message });
  }

  /** Withdraws the offer of the built-in game if that cannot be downloaded either. */
  async #checkOffer(failed: State, message: string): Promise<void> {
    const isPlayable = await (await loadLauncher()).canLoadBuiltInGame();
    if (isPlayable || this.#state !== failed) return;
    this.#shell.showCover(screens.offline(message, this.settings, this.#choices), this.settings);
  }

  #showPoster(name: "poster" | "stopped", settings = this.readSettings()): void {
    this.#cover({ name }, screens.poster(settings, this.#choices), settings);
  }

  /** Ends the game, if there is one, and covers its place. */
  #cover(state: State, screen: Screen, settings: Settings): void {
    const hadFocus = this.matches(":focus-within");
    const run = this.#run;
    this.#state = state;
    this.#settings = settings;
    this.#shell.showCover(screen, settings);
    run?.stop();
    this.#shell.clearGame();
    if (hadFocus) this.focus();
    this.screenChanged?.();
  }

  get #run(): Run | undefined {
    return "run" in this.#state ? this.#state.run : undefined;
  }

  get #stage(): Stage | undefined {
    return this.#state.name === "running" ? this.#state.stage : undefined;
  }

  #requireStage(): Stage {
    if (this.#stage) return this.#stage;
    const advice = this.#state.name === "loading" ? "Wait for start() to finish." : "Call start() first.";
    throw new Error(`No game is running. ${advice}`);
  }

  #emit<Type extends keyof GloomEventMap>(type: Type, detail: GloomEventMap[Type]["detail"]): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
