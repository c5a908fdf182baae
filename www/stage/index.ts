// A running game: the canvas, the loop, the input devices, sound and saves.

import type { GameState, GloomEventMap, GloomProgram } from "../api";
import { attachAttention, toggleFullscreen } from "./attention";
import type { Context, Device, StageOptions } from "../shared/context";
import { attachDemo } from "./demo";
import type { EngineEvent } from "../shared/engine";
import { add, sentence } from "../shared/dom";
import { attachDeferred } from "./deferred";
import { attachGamepads } from "./gamepads";
import { HostInput } from "./host-input";
import { imposePicture } from "./impose-picture";
import { attachKeyboard } from "./keyboard";
import { Loop } from "./loop";
import { attachMouse } from "./mouse";
import { attachNarrator } from "./narrator";
import { attachHints, attachNotices, placeNotices } from "./notices";
import { attachPanels, type LoadVideoDialog } from "./panels";
import { Saves } from "./saves";
import { keepBests } from "./saves/bests";
import { keepOptions } from "./saves/options";
import { SAVES } from "./saves/records";
import { Store } from "../shared/store";
import { wordsOf } from "../shared/words";
import { attachScreen, screenshot } from "./screen";
import { attachScreenshotKey } from "./screenshot-key";
import { attachSound } from "./sound";
import styles from "./stage.css";
import { attachTouch } from "./touch";

export { styles };

const NOT_KEPT = "This browser stores nothing, so saves will not last. Export them from Saves and replays.";

/** What the page and the browser ask for. None of it is stored, and the player can still change it. */
function applyOptions(context: Context): void {
  const { game, options } = context;
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
    game.suggest("flashes", "gentle");
    game.suggest("view-bob", "off");
    game.suggest("demo", "off");
  }
  if (options.sound !== undefined) game.impose("mute", options.sound ? "off" : "on");
  if (options.music === false) game.impose("music-volume", "0");
  else if (options.music && game.option("music-volume") === "0") game.impose("music-volume", "8");
  imposePicture(context);
}

/** Its events: those of the element that the game causes, and a request for the files panel. */
type StageEventMap = GloomEventMap & { files: CustomEvent<null> };

/** What the element adds to a stage. Each part works through the context alone. */
export interface StageParts {
  /** Attaches the views that draw under the engine's frame. The game starts when they are ready. */
  attachViews: (context: Context) => Promise<void>;
  /** Attaches network play, once the game and the input devices are there. */
  attachLink: (context: Context) => void;
  loadVideoDialog: LoadVideoDialog;
  /** Puts the game on its first screen, in place of the one that the options name. */
  begin?: ((context: Context) => Promise<void>) | undefined;
}

export class Stage extends EventTarget {
  readonly #stop = new AbortController();
  readonly #context: Context;
  readonly #loop: Loop;
  readonly #saves: Saves;
  readonly #host: HostInput;
  /** No frame is drawn until all the parts are there to hear of it. */
  #started = false;
  #device?: Device;

  static async create(container: HTMLElement, options: StageOptions, parts: StageParts): Promise<Stage> {
    const stage = new Stage(container, options);
    try {
      await stage.#start(parts);
    } catch (error) {
      stage.destroy();
      throw error;
    }
    return stage;
  }

  private constructor(container: HTMLElement, options: StageOptions) {
    super();
    options.engine.onPanic((message) => queueMicrotask(() => this.#fail(message)));
    const game = new options.engine.Game(options.data);
    const root = add(container, "div", "stage");
    game.setWords(wordsOf(root)?.game ?? []);
    root.tabIndex = 0;
    root.setAttribute("role", "application");
    root.setAttribute("aria-label", "Gloom");
    root.dataset.device = matchMedia("(pointer: coarse)").matches ? "touch" : "keys";
    const { signal } = this.#stop;
    const context: Context = {
      options,
      game,
      root,
      canvas: add(root, "canvas", "stage-frame"),
      wideBox: add(root, "div", "stage-wide"),
      signal,
      beforeFrame: [],
      afterDraw: [],
      afterFrame: [],
      phase: "picture",
      onPhase: [],
      onDevice: [],
      onUse: [],
      onEvent: [],
      underlays: [],
      wake: () => this.#started && this.#loop.wake(),
      notify: attachNotices({ root, signal }),
      used: (device) => this.#used(device),
      recentGames: () => this.#saves.recentTexts(),
    };
    this.#context = context;
    this.#loop = new Loop(context, (error) => queueMicrotask(() => this.#fail(String(error))));
    this.#host = new HostInput(context);
    const store = new Store(SAVES, options.scope, () => context.notify(NOT_KEPT));
    signal.addEventListener("abort", () => store.close());
    this.#saves = new Saves(context, store);
  }

  async #start({ attachViews, attachLink, loadVideoDialog, begin }: StageParts): Promise<void> {
    const [context, saves] = [this.#context, this.#saves];
    const { game, options } = context;
    const [isReturning] = await Promise.all([
      keepOptions(context, saves.store),
      options.isTrial ?? Promise.all([saves.attach(), keepBests(context, saves.store)]),
    ]);
    applyOptions(context);
    if (options.hasGames) game.offerGames();
    context.onEvent.push((event) => this.#handle(event));
    attachScreen(context);
    await Promise.all([attachViews(context), attachDeferred(context)]);
    if (begin) await begin(context);
    else if (options.replay) game.watch(options.replay);
    else if (options.level) game.startLevel(options.level, options.mode ?? "single");
    else if (isReturning) game.showTitle();

    const speaker = attachSound(context, () => this.paused);
    attachDemo(context, () => this.paused);
    attachAttention(context, this.#host, () => this.#loop.report());
    attachPanels(context, saves, loadVideoDialog, speaker);
    for (const attach of [
      placeNotices,
      attachHints,
      attachNarrator,
      attachKeyboard,
      attachMouse,
      attachTouch,
      attachGamepads,
      attachScreenshotKey,
    ]) {
      attach(context);
    }
    attachLink(context);
    this.#started = true;
    context.wake();
  }

  #handle(event: EngineEvent): void {
    const context = this.#context;
    if (event.type === "notice") {
      const words = wordsOf(context.root);
      // A menu may show it too, and only the page can translate a message with names in it.
      if (words) context.game.setWords([...words.game, event.message, words.say(event.message)]);
      context.notify(sentence(event.message));
    } else if ("level" in event) {
      const { type, ...detail } = event;
      this.#emit(type, detail);
    }
    if (event.type !== "request") return;
    if (event.request === "files") this.#emit("files", null);
    if (event.request === "fullscreen") void toggleFullscreen(context);
    if (event.request === "carryon")
      this.#saves.carryOn().catch((error: unknown) => context.notify(sentence(error)));
  }

  #used(device: Device): void {
    const { root, onDevice, onUse } = this.#context;
    if (device !== this.#device) {
      root.dataset.device = this.#device = device;
      for (const hook of onDevice) hook(device);
    }
    for (const hook of onUse) hook();
    this.#host.notePlayer();
    // A pause with no menu to leave it by must not outlast the player's wish to go on.
    this.#loop.frozen = false;
    this.#loop.wake();
  }

  get paused(): boolean {
    return this.#loop.frozen || this.#context.game.isPaused();
  }

  pause(): void {
    this.#host.pause();
    this.#loop.frozen = !this.#context.game.isPaused();
    this.#loop.wake();
  }

  resume(): void {
    this.#host.resume();
    this.#loop.frozen = false;
    this.#loop.wake();
  }

  destroy(): void {
    if (this.#started && !this.#stop.signal.aborted) {
      // Pausing makes the automatic save.
      this.#context.game.pause();
      this.#loop.report();
    }
    this.#stop.abort();
    this.#context.root.remove();
  }

  focus(): void {
    this.#context.root.focus({ preventScroll: true });
  }

  state(): GameState {
    return this.#context.game.state();
  }

  scene(): unknown {
    this.#loop.draw();
    return this.#context.game.scene();
  }

  key(code: string, down: boolean): void {
    // As the player's own keys do, it ends a pause that has no menu.
    if (this.#host.key(code, down)) this.#loop.frozen = false;
    this.#loop.wake();
  }

  screenshot(): Promise<Blob> {
    this.#loop.draw();
    return screenshot(this.#context);
  }

  save(): string {
    const save = this.#context.game.save();
    if (save === undefined) throw new Error("There is no game in progress to save.");
    return save;
  }

  load(save: string): void {
    this.#saves.load(save);
    this.resume();
  }

  async program(): Promise<GloomProgram> {
    return (await this.#context.options.engine.withDeferred(import("./program"))).programOf(this.#context);
  }

  /** Loads or watches the first of some dropped saves and replays. */
  async openRecordings([first, ...rest]: File[]): Promise<void> {
    if (!first) return;
    const { playFile } = await import("./saves/dialog");
    if (this.#stop.signal.aborted) return;
    await playFile(this.#context, this.#saves, first);
    if (rest.length > 0)
      this.notify(`Opened ${first.name}. Not opened: ${rest.map(({ name }) => name).join(", ")}.`);
    this.#loop.frozen = false;
    this.#loop.wake();
  }

  /** Throws if a save or a replay, of any game data, is not one to stop this game for. */
  checkReplacement(text: string): void {
    const { game } = this.#context;
    if (game.isLinked()) throw new Error("Quit the linked game first.");
    game.describeForeign(text);
  }

  notify(message: string): void {
    this.#context.notify(message);
  }

  #emit<Type extends keyof StageEventMap>(type: Type, detail: StageEventMap[Type]["detail"]): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #fail(cause: string): void {
    if (this.#stop.signal.aborted) return;
    this.#stop.abort();
    this.#emit("error", { message: `The game has stopped because of a fault in it: ${cause}` });
  }
}
