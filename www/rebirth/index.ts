// Keeps Rebirth's canvas under the engine's, and its WebGL context alive. src/render/rebirth does the drawing.

import type { Rebirth } from "../shared/engine";
import type { Context } from "../shared/context";
import type { Pacer } from "./pacer";
import { AutoScale } from "../shared/auto-scale";

/** No picture has more pixels than a 4K screen. */
const MOST_PIXELS = 3840 * 2160;
const ATTRIBUTES = {
  alpha: false,
  antialias: false,
  depth: false,
  powerPreference: "high-performance",
} as const;

/** If the game is to start in Rebirth, this resolves once that can be drawn or has been given up. */
export function attachRebirth(context: Context): Promise<void> {
  return new View(context).attach();
}

class View {
  readonly #context: Context;
  readonly #canvas = document.createElement("canvas");
  readonly #autoScale = new AutoScale();
  #gl: WebGL2RenderingContext | null = null;
  #pacer: Pacer | undefined;
  #Pacer: typeof Pacer | undefined;
  #isFetching = false;
  /** Called once Rebirth can be drawn or has been given up. */
  #settle: (() => void) | undefined;
  /** Whether the last frame was left out, as the graphics card was busy. */
  #isStale = false;
  /** Taken on trust until Rebirth is wanted, as a context is costly to make. */
  #works = true;
  /** The picture's size in the screen's own pixels. */
  #width = 1;
  #height = 1;
  #showing = false;
  /** The level for which the HD pack has been asked, and the number of that request. */
  #uploadedLevel = -1;
  #latestUpload = 0;
  #isChoosingPack = false;

  constructor(context: Context) {
    this.#context = context;
  }

  async attach() {
    const { wideBox, signal, game } = this.#context;
    const canvas = this.#canvas;
    canvas.className = "stage-rebirth";
    canvas.ariaHidden = "true";
    canvas.style.display = "none";
    this.#context.canvas.before(canvas);
    canvas.addEventListener("webglcontextlost", (event) => this.#lose(event), { signal });
    canvas.addEventListener("webglcontextrestored", () => this.#offer(true), { signal });

    const observer = new ResizeObserver(() => this.#measure());
    observer.observe(wideBox);
    this.#measure();
    signal.addEventListener("abort", () => {
      observer.disconnect();
      this.#settle?.();
      // A page may hold only a few contexts at once.
      this.#gl?.getExtension("WEBGL_lose_context")?.loseContext();
    });

    this.#context.beforeFrame.push((elapsed) => {
      if (this.#showing) this.#pacer?.pass(elapsed);
    });
    this.#context.afterDraw.push(() => this.#draw());
    this.#context.afterFrame.push(() => {
      if (this.#isStale) this.#draw();
    });
    this.#context.underlays.push(() => (this.#draw(true) ? canvas : undefined));
    this.#context.onEvent.push((event) => {
      if (event.type === "request" && event.request === "textures") void this.#choosePack();
    });
    game.delayRebirth(true);
    if (!game.isRebirth()) return;
    await new Promise<void>((resolve) => {
      this.#settle = resolve;
      this.#prepare();
    });
  }

  #measure() {
    const { clientWidth, clientHeight } = this.#context.wideBox;
    const zoom = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
    this.#width = Math.max(clientWidth * zoom, 1);
    this.#height = Math.max(clientHeight * zoom, 1);
    this.#offer(this.#works);
  }

  #offer(works: boolean) {
    this.#works = works;
    this.#context.game.offerRebirth(works, this.#width / this.#height);
    this.#context.wake();
  }

  #giveUp(cause: string) {
    if (this.#context.game.isRebirth()) this.#context.notify(`${cause} Playing on in Classic.`);
    this.#pacer?.free();
    this.#pacer = undefined;
    this.#context.game.delayRebirth(true);
    this.#offer(false);
    this.#settle?.();
  }

  readonly #compiled = (error?: unknown) => {
    if (error) {
      console.warn(error);
      this.#giveUp("Rebirth cannot run on this graphics card.");
      return;
    }
    this.#context.game.delayRebirth(false);
    this.#offer(this.#works);
    this.#settle?.();
  };

  #lose(event: Event) {
    // Without this the browser never restores it.
    event.preventDefault();
    this.#giveUp("Rebirth has lost the graphics card, and will return with it.");
  }

  async #fetch() {
    this.#isFetching = true;
    const { engine } = this.#context.options;
    this.#Pacer = (await engine.withDeferred(import("./pacer")).catch(() => undefined))?.Pacer;
    if (this.#context.signal.aborted) return;
    if (this.#Pacer) this.#prepare();
    else this.#giveUp("Rebirth could not be downloaded.");
  }

  /** The pacer, if Rebirth is wanted and can be drawn. Until it can, the engine draws Classic. */
  #prepare() {
    if (!this.#context.game.isRebirth()) {
      this.#settle?.();
      return undefined;
    }
    if (!this.#Pacer) {
      if (!this.#isFetching) void this.#fetch();
    } else if (!this.#pacer) {
      this.#gl ??= this.#canvas.getContext("webgl2", ATTRIBUTES) as WebGL2RenderingContext | null;
      this.#uploadedLevel = -1;
      if (this.#gl) this.#pacer = new this.#Pacer(this.#context, this.#gl, this.#autoScale, this.#compiled);
      else this.#giveUp("Rebirth needs WebGL2, which this browser does not offer.");
    }
    this.#pacer?.prepare();
    return this.#pacer?.isReady ? this.#pacer : undefined;
  }

  /** Says whether there was a level to draw. Unless it `must` be drawn, a busy graphics card puts that off. */
  #draw(must = false): boolean {
    const { game, root } = this.#context;
    const canvas = this.#canvas;
    const pacer = this.#prepare();
    const level = pacer ? game.shownLevel() : -1;
    if (this.#showing !== level >= 0) {
      this.#showing = level >= 0;
      canvas.style.display = this.#showing ? "block" : "none";
      if (this.#showing) root.dataset.view = "rebirth";
      else {
        delete root.dataset.view;
        this.#pacer?.hide();
      }
    }
    this.#isStale = this.#showing && !must && pacer?.isBusy === true;
    if (this.#isStale) this.#context.wake();
    if (!pacer || level < 0 || this.#isStale) return false;

    const { renderer } = pacer;
    const scale = pacer.startFrame();
    const width = Math.ceil(this.#width * scale);
    const height = Math.ceil(this.#height * scale);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    renderer.draw(game, width, height);
    if (this.#uploadedLevel !== level) void this.#uploadPack(renderer, level, false);
    return true;
  }

  /** Brings in the HD pack's pictures for a level. If the pack has `changed`, it may have to take some out. */
  async #uploadPack(renderer: Rebirth, level: number, changed: boolean) {
    const { game, options, signal } = this.#context;
    const upload = ++this.#latestUpload;
    this.#uploadedLevel = level;
    const isWanted = () =>
      !signal.aborted &&
      upload === this.#latestUpload &&
      renderer === this.#pacer?.renderer &&
      game.shownLevel() === level;
    // Offline, the original pictures will do.
    const module = await import("./upload-pack").catch(console.warn);
    if (await module?.uploadPack(renderer, game, { scope: options.scope, changed, isWanted }))
      this.#offer(this.#works);
  }

  async #choosePack() {
    const { root, options, notify, game } = this.#context;
    if (this.#isChoosingPack) return;
    this.#isChoosingPack = true;
    const panel = await options.engine
      .withDeferred(import("./panel"))
      .catch(() => notify("The HD textures panel could not be loaded."));
    const changed = await panel?.showPackPanel(root, options.scope, game.packNames().split("\n"));
    this.#isChoosingPack = false;
    if (changed && this.#pacer) await this.#uploadPack(this.#pacer.renderer, this.#uploadedLevel, true);
  }
}
