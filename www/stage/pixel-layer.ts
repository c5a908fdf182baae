// Puts pixels on a canvas straight from wasm memory. tests/bench/upload.mjs compares the ways of doing so.

export class PixelLayer {
  readonly #canvas: HTMLCanvasElement;
  readonly #memory: WebAssembly.Memory;
  readonly #surface: CanvasRenderingContext2D | null;
  #pixels = new Uint8ClampedArray(0);
  #image: ImageData | undefined;

  constructor(
    canvas: HTMLCanvasElement,
    memory: WebAssembly.Memory,
    settings?: CanvasRenderingContext2DSettings,
  ) {
    [this.#canvas, this.#memory] = [canvas, memory];
    this.#surface = canvas.getContext("2d", settings);
  }

  /** Says whether the size has changed. */
  show(address: number, width: number, height: number): boolean {
    const isResized = this.#image?.width !== width || this.#image.height !== height;
    if (isResized) Object.assign(this.#canvas, { width, height });
    // Growing the memory detaches every view of it, whose offset then reads as 0.
    if (isResized || !this.#image || this.#pixels.byteOffset !== address) {
      this.#pixels = new Uint8ClampedArray(this.#memory.buffer, address, 4 * width * height);
      this.#image = new ImageData(this.#pixels, width, height);
    }
    this.#surface?.putImageData(this.#image, 0, 0);
    return isResized;
  }
}
