// The layer under the engine's canvas when Classic is drawn at another size, and the automatic choice of that size.

import { AutoScale } from "../shared/auto-scale";
import type { Context } from "../shared/context";
import { add } from "../shared/dom";
import { PixelLayer } from "./pixel-layer";

export class SharpView {
  readonly canvas: HTMLCanvasElement;
  /** Whether the last frame had this layer. The root has it as `data-sharp`. */
  isShowing = false;
  readonly #context: Context;
  readonly #layer: PixelLayer;
  readonly #autoScale = new AutoScale();
  /** As the engine was last told. */
  #display = { width: 0, height: 0, percent: 100 };

  constructor(context: Context) {
    this.#context = context;
    this.canvas = add(context.root, "canvas", "stage-sharp");
    this.canvas.ariaHidden = "true";
    context.canvas.before(this.canvas);
    this.#layer = new PixelLayer(this.canvas, context.options.engine.memory, { alpha: false });
    context.beforeFrame.push((elapsed) => {
      if (context.game.isResolutionAutomatic()) this.#count(elapsed);
    });
  }

  /** Tells the engine how many of the device's pixels there are for the picture. */
  offer([width, height]: [number, number]): void {
    if (width === this.#display.width && height === this.#display.height) return;
    Object.assign(this.#display, { width, height });
    this.#tell();
    this.#context.wake();
  }

  /** Shows the layer as the engine last drew it, and says whether it has come, gone or changed its size. */
  show(): boolean {
    const { game, root } = this.#context;
    const address = game.viewAddress();
    const wasShowing = this.isShowing;
    this.isShowing = address !== 0;
    if (this.isShowing !== wasShowing) root.toggleAttribute("data-sharp", this.isShowing);
    const isResized =
      this.isShowing && this.#layer.show(address, game.composedWidth(), game.composedHeight());
    return isResized || this.isShowing !== wasShowing;
  }

  #tell(): void {
    const { width, height, percent } = this.#display;
    this.#context.game.offerDisplay(width, height, percent);
  }

  #count(elapsed: number): void {
    this.#autoScale.count(elapsed, this.isShowing);
    const percent = Math.round(100 * this.#autoScale.scale);
    if (percent === this.#display.percent) return;
    this.#display.percent = percent;
    this.#tell();
  }
}
