// Keeps Rebirth's canvas under the engine's, and its WebGL context alive. src/render/rebirth does the drawing.

import type { Rebirth } from "../shared/engine";
import type { Context } from "../shared/context";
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
  #renderer: Rebirth | undefined;
  #shaders: object | undefined;
  #fetching: Promise<void> | undefined;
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
      // A page may hold only a few contexts at once.
      this.#gl?.getExtension("WEBGL_lose_context")?.loseContext();
    });

    this.#context.beforeFrame.push((elapsed) => {
      if (this.#showing && game.renderScale() === 0) this.#autoScale.count(elapsed);
    });
    this.#context.afterDraw.push(() => this.#draw());
    this.#context.underlays.push(() => (this.#draw() ? canvas : undefined));
    this.#context.onEvent.push((event) => {
      if (event.type === "request" && event.request === "textures") void this.#choosePack();
    });
    this.#prepare();
    await this.#fetching;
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
    this.#renderer?.free();
    this.#renderer = undefined;
    this.#offer(false);
  }

  #lose(event: Event) {
    // Without this the browser never restores it.
    event.preventDefault();
    this.#giveUp("Rebirth has lost the graphics card, and will return with it.");
  }

  /** The renderer is among the engine's extras. */
  async #withExtras<Module>(loading: Promise<Module>): Promise<Module> {
    return (await Promise.all([loading, this.#context.options.engine.loadExtras()]))[0];
  }

  async #fetchShaders() {
    this.#shaders = await this.#withExtras(import("./shaders")).catch(() => undefined);
    if (this.#context.signal.aborted) return;
    if (!this.#shaders) {
      this.#giveUp("Rebirth could not be downloaded.");
      return;
    }
    this.#prepare();
    this.#offer(this.#works);
  }

  /** The renderer, if Rebirth is wanted and works. */
  #prepare() {
    const { game, options } = this.#context;
    if (!game.isRebirth()) return undefined;
    if (this.#renderer) return this.#renderer;
    if (!this.#shaders) {
      this.#fetching ??= this.#fetchShaders();
      return undefined;
    }
    this.#gl ??= this.#canvas.getContext("webgl2", ATTRIBUTES) as WebGL2RenderingContext | null;
    this.#uploadedLevel = -1;
    try {
      if (this.#gl) this.#renderer = new options.engine.Rebirth(this.#gl, this.#shaders);
      else this.#giveUp("Rebirth needs WebGL2, which this browser does not offer.");
    } catch (error) {
      console.warn(error);
      this.#giveUp("Rebirth cannot run on this graphics card.");
    }
    return this.#renderer;
  }

  /** Says whether there was a level to draw. */
  #draw(): boolean {
    const { game, root } = this.#context;
    const canvas = this.#canvas;
    const renderer = this.#prepare();
    const level = renderer ? game.shownLevel() : -1;
    if (this.#showing !== level >= 0) {
      this.#showing = level >= 0;
      canvas.style.display = this.#showing ? "block" : "none";
      if (this.#showing) root.dataset.view = "rebirth";
      else delete root.dataset.view;
    }
    if (!renderer || level < 0) return false;

    const scale = game.renderScale() / 100 || this.#autoScale.scale;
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
      renderer === this.#renderer &&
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
    const panel = await this.#withExtras(import("./panel")).catch(() =>
      notify("The HD textures panel could not be loaded."),
    );
    const changed = await panel?.showPackPanel(root, options.scope, game.packNames().split("\n"));
    this.#isChoosingPack = false;
    if (changed && this.#renderer) await this.#uploadPack(this.#renderer, this.#uploadedLevel, true);
  }
}
