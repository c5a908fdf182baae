// Counts the work that the graphics card has been given and has not finished.

export class Backlog {
  readonly #gl: WebGL2RenderingContext;
  readonly #fences: WebGLSync[] = [];
  #isMarking = false;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** All the work of one task counts as one, since WebGL reports progress only between tasks. */
  add() {
    if (this.#isMarking) return;
    this.#isMarking = true;
    queueMicrotask(this.#mark);
  }

  readonly #mark = () => {
    const gl = this.#gl;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (fence) this.#fences.push(fence);
    gl.flush();
    this.#isMarking = false;
  };

  get length(): number {
    const gl = this.#gl;
    while (this.#fences[0] && gl.getSyncParameter(this.#fences[0], gl.SYNC_STATUS) !== gl.UNSIGNALED) {
      gl.deleteSync(this.#fences.shift() ?? null);
    }
    return this.#fences.length;
  }
}
