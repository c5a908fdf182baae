// Gives the graphics card no more than it can do: shaders are compiled in the background, no frame queues behind
// others, and the scale and the preset follow its speed.

import { type AutoScale, SMALLEST } from "../shared/auto-scale";
import type { Context } from "../shared/context";
import type { Rebirth } from "../shared/engine";
import { Backlog } from "./backlog";
import { FirstUpload } from "./first-upload";
import { offerClassic } from "./offer";
import { AutoPreset, PRESETS } from "./presets";
import * as shaders from "./shaders";
import { Trial } from "./trial";

/** With one frame being drawn and one waiting, the card is never idle. */
const MOST_FRAMES = 2;
const POLL_MS = 10;
/** A frame this late is worth no others behind it. */
const LATE_MS = 100;
/** A page that stands still so long has frozen. */
const FROZEN_MS = 500;

export class Pacer {
  readonly renderer: Rebirth;
  /** Whether there are shaders to draw with. */
  isReady = false;
  readonly #context: Context;
  readonly #autoScale: AutoScale;
  readonly #autoPreset = new AutoPreset();
  readonly #firstUpload = new FirstUpload();
  readonly #trial = new Trial();
  readonly #gl: WebGL2RenderingContext;
  readonly #backlog: Backlog;
  readonly #changed: (error?: unknown) => void;
  /** This lasts through the first upload and the trial. */
  #isCompiling = false;
  /** The preset of the last frame of the trial. */
  #triedPreset = -1;
  #isFreed = false;
  /** The milliseconds since the last frame was drawn, and between that and the one before. */
  #waited = 0;
  #period = 0;
  /** Whether the page has frozen since the last frame was drawn, and between that and the one before. */
  #hasFrozen = false;
  #hadFrozen = false;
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
    this.#gl = gl;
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
    const wasCompiling = this.#isCompiling;
    try {
      this.#isCompiling = !this.renderer.prepare(game, this.#preset) || (!this.isReady && this.#goOnTrying());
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

  get #preset(): number {
    const quality = this.#context.game.option("quality");
    return quality === "auto" ? this.#autoPreset.preset : PRESETS.indexOf(quality);
  }

  /** Takes the trial's next step, if there is a level to draw and a step to take, and says whether there was. */
  #goOnTrying(): boolean {
    const { game, wideBox } = this.#context;
    if (game.shownLevel() < 0) return false;
    if (this.#firstUpload.goOn(this.renderer, game)) return true;
    const preset = this.#preset;
    const verdict = this.#trial.judge(performance.now());
    if (verdict === "slow") [this.#autoScale.scale, this.#autoPreset.preset] = [SMALLEST, 0];
    // Another preset has other shaders, whose first frame must be hidden too.
    if (this.#preset !== preset) return true;
    if (verdict && preset === this.#triedPreset) return false;
    this.#triedPreset = preset;
    const pixels = (length: number) => Math.ceil(length * devicePixelRatio * SMALLEST) || 1;
    const size = { width: pixels(wideBox.clientWidth), height: pixels(wideBox.clientHeight) };
    const { canvas } = this.#gl;
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    this.renderer.draw(game, size.width, size.height);
    return true;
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
    this.#hasFrozen ||= elapsed >= FROZEN_MS;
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
    // A game that starts in Rebirth has had no trial, and the scale would take a dozen such frames to fall.
    if (this.#hasFrozen && this.#hadFrozen) this.#autoScale.scale = SMALLEST;
    [this.#hadFrozen, this.#hasFrozen] = [this.#hasFrozen, false];
    if (game.option("quality") === "auto" && !this.#isCompiling) {
      this.#autoPreset.count(this.#period, chosenScale > 0 || this.#autoScale.scale === 1);
      if (this.#autoPreset.isTooSlow) this.#withdrawOffer ??= offerClassic(this.#context);
    }
    this.#backlog.add();
    return chosenScale || this.#autoScale.scale;
  }
}
