// A running game: the canvas, the loop, the input devices, sound, saves and network play.

import type { GameState } from "../api";
import { attachLink } from "../link";
import { attachRebirth } from "../rebirth";
import type { Context, StageOptions } from "./context";
import { attachKeyboard } from "./keyboard";
import { Loop } from "./loop";
import { attachScreen, screenshot } from "./screen";
import styles from "./stage.css";

export { styles };

export class Stage extends EventTarget {
  readonly #stop = new AbortController();
  readonly #context: Context;
  readonly #loop: Loop;

  static async create(container: HTMLElement, options: StageOptions): Promise<Stage> {
    const stage = new Stage(container, options);
    try {
      await stage.#start();
    } catch (error) {
      stage.destroy();
      throw error;
    }
    return stage;
  }

  private constructor(container: HTMLElement, options: StageOptions) {
    super();
    options.engine.onPanic((message) => queueMicrotask(() => this.#fail(message)));
    const player = new options.engine.Player(options.data);
    const root = container.appendChild(document.createElement("div"));
    root.className = "stage";
    root.tabIndex = 0;
    const canvas = root.appendChild(document.createElement("canvas"));
    canvas.className = "stage-frame";
    this.#context = {
      options,
      player,
      root,
      canvas,
      signal: this.#stop.signal,
      beforeFrame: [],
      afterDraw: [],
      onEvent: [],
      underlays: [],
      wake: () => this.#loop.wake(),
      notify: (message) => console.warn(message),
    };
    this.#loop = new Loop(this.#context, (error) => queueMicrotask(() => this.#fail(String(error))));
  }

  async #start(): Promise<void> {
    const context = this.#context;
    const { player, options } = context;
    attachScreen(context);
    attachKeyboard(context);
    context.onEvent.push((event) => {
      if (event.type === "notice") context.notify(event.message);
      else if ("level" in event) this.#emit(event.type, { level: event.level });
      else if (event.type === "request" && event.request === "files") this.#emit("files", null);
    });
    if (options.view) {
      player.impose("renderer", options.view === "rebirth" ? "rebirth" : "classic");
      player.impose("view", options.view);
    }
    await attachRebirth(context);
    if (options.replay) player.watch(options.replay);
    else if (options.level) player.startLevel(options.level, options.mode ?? "single");
    attachLink(context);
    context.wake();
  }

  get paused(): boolean {
    return this.#loop.frozen || this.#context.player.isPaused();
  }

  pause(): void {
    this.#context.player.pause();
    this.#loop.frozen = !this.#context.player.isPaused();
    this.#loop.wake();
  }

  resume(): void {
    this.#context.player.resume();
    this.#loop.frozen = false;
    this.#loop.wake();
  }

  destroy(): void {
    this.#stop.abort();
    this.#context.root.remove();
  }

  focus(): void {
    this.#context.root.focus({ preventScroll: true });
  }

  state(): GameState {
    return this.#context.player.state() as GameState;
  }

  scene(): unknown {
    return this.#context.player.scene();
  }

  key(code: string, down: boolean): void {
    this.#context.player.key(code, down);
    this.#loop.wake();
  }

  screenshot(): Promise<Blob> {
    return screenshot(this.#context);
  }

  save(): string {
    const save = this.#context.player.save();
    if (save === undefined) throw new Error("There is no game in progress to save.");
    return save;
  }

  load(save: string): void {
    this.#context.player.load(save);
    this.#loop.wake();
  }

  #emit(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #fail(cause: string): void {
    if (this.#stop.signal.aborted) return;
    this.#stop.abort();
    this.#emit("error", { message: `The game has stopped because of a fault in it: ${cause}` });
  }
}
