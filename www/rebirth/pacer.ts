// Gives the graphics card no more than it can do: shaders are compiled in the background, no frame queues behind
// others, and the scale and the preset follow its speed.

import type { AutoScale } from "../shared/auto-scale";
import type { Context } from "../shared/context";
import type { Rebirth } from "../shared/engine";
import { Backlog } from "./backlog";
import { offerClassic } from "./offer";
import { AutoPreset, PRESETS } from "./presets";
import * as shaders from "./shaders";

/** With one frame being drawn and one waiting, the card is never idle. */
const MOST_FRAMES = 2;
const POLL_MS = 10;
/** A frame this late is worth no others behind it. */
const LATE_MS = 100;

export class Pacer {
  readonly renderer: Rebirth;
  /** Whether there are shaders to draw with. */
  isReady = false;
  readonly #context: Context;
  readonly #autoScale: AutoScale;
  readonly #autoPreset = new AutoPreset();
  readonly #backlog: Backlog;
  readonly #changed: (error?: unknown) => void;
  #isCompiling = false;
  #isFreed = false;
  /** The milliseconds since the last frame was drawn, and between that and the one before. */
  #waited = 0;
  #period = 0;
  #withdrawOffer: (() => void) | undefined;

  /** `changed` is called when new shaders are ready, or with the reason why they never will be. */
  constructor(
    context: Context,
    gl: WebGL2RenderingContext,
    autoScale: AutoScale,
    changed: (error?: unknown) => void,
  ) {
    this.renderer = new context.options.engine.Rebirth(gl, shaders);
    this.#context = context;
    this.#autoScale = autoScale;
    this.#backlog = new Backlog(gl);
    this.#changed = changed;
  }

  free() {
    this.#isFreed = true;
    this.hide();
    this.renderer.free();
  }

  /** Call it when Rebirth leaves the screen. */
  hide() {
    this.#waited = 0;
    this.#withdrawOffer?.();
  }

  /** Starts compiling, unless the shaders suit the options already. */
  prepare() {
    if (!this.#isCompiling) this.#compile();
  }

  #compile() {
    const { game } = this.#context;
    const quality = game.option("quality");
    const wasCompiling = this.#isCompiling;
    try {
      const preset = quality === "auto" ? this.#autoPreset.preset : PRESETS.indexOf(quality);
      this.#isCompiling = !this.renderer.prepare(game, preset);
    } catch (error) {
      this.#changed(error);
      return;
    }
    if (this.#isCompiling) {
      this.#backlog.add();
      setTimeout(this.#poll, POLL_MS);
    } else if (wasCompiling) {
      this.isReady = true;
      this.#changed();
    }
  }

  /** Any question to a driver that has work queued would stop the page until that was done. */
  readonly #poll = () => {
    if (this.#isFreed || this.#context.signal.aborted) return;
    if (this.#backlog.length > 0) setTimeout(this.#poll, POLL_MS);
    else this.#compile();
  };

  /** Takes the milliseconds since the last display frame. */
  pass(elapsed: number) {
    this.#waited += elapsed;
  }

  /** Whether the card is too far behind to be given a frame. While shaders are compiled, it has to catch up. */
  get isBusy(): boolean {
    return this.#backlog.length >= (this.#isCompiling || this.#period > LATE_MS ? 1 : MOST_FRAMES);
  }

  /** Notes that a frame is about to be drawn, and returns the share of the screen's width and height for it. */
  startFrame(): number {
    const { game } = this.#context;
    const chosenScale = game.renderScale() / 100;
    this.#period = this.#waited;
    this.#waited = 0;
    if (!chosenScale) this.#autoScale.count(this.#period);
    if (game.option("quality") === "auto" && !this.#isCompiling) {
      this.#autoPreset.count(this.#period, chosenScale > 0 || this.#autoScale.scale === 1);
      if (this.#autoPreset.isTooSlow) this.#withdrawOffer ??= offerClassic(this.#context);
    }
    this.#backlog.add();
    return chosenScale || this.#autoScale.scale;
  }
}
