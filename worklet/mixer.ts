/** The wasm mixer, as the AudioWorklet runs it and as the page does where there is no worklet. */

/** The name under which the processor is registered. */
export const PROCESSOR = "gloom-mixer";
/** The numbers in one encoded command (`Command::WORDS`). */
export const COMMAND_WORDS = 5;
/** The most frames that one call renders. */
export const MAX_FRAMES = 1024;

/** An unpacked sound effect or song. */
export interface SoundFile {
  kind: "sample" | "song";
  id: number;
  bytes: Uint8Array;
}

/** What the page sends: a file, or encoded commands. */
export type Message = SoundFile | Float64Array;

/** See src/lib.rs. */
interface Exports {
  memory: WebAssembly.Memory;
  gloom_create(sampleRate: number): number;
  gloom_file(host: number, length: number): number;
  gloom_load(host: number, isSong: number, id: number): number;
  gloom_command(host: number, ...words: number[]): void;
  gloom_output(host: number, side: number): number;
  gloom_render(host: number, frames: number): void;
}

export class Mixer {
  readonly #wasm: Exports;
  readonly #host: number;
  /** Views of the output. They are empty again once the memory has grown. */
  #left: Float32Array = new Float32Array();
  #right: Float32Array = new Float32Array();

  constructor(instance: WebAssembly.Instance, sampleRate: number) {
    this.#wasm = instance.exports as unknown as Exports;
    this.#host = this.#wasm.gloom_create(sampleRate);
  }

  /** Takes a message. A bad file is ignored: the game has checked it, and told the player. */
  receive(message: Message): void {
    if (message instanceof Float64Array) {
      for (let start = 0; start + COMMAND_WORDS <= message.length; start += COMMAND_WORDS) {
        this.#wasm.gloom_command(this.#host, ...message.subarray(start, start + COMMAND_WORDS));
      }
    } else {
      const address = this.#wasm.gloom_file(this.#host, message.bytes.length);
      new Uint8Array(this.#wasm.memory.buffer).set(message.bytes, address);
      this.#wasm.gloom_load(this.#host, Number(message.kind === "song"), message.id);
    }
  }

  /** Fills two channels of up to `MAX_FRAMES`. It makes no garbage, but for new views after a load. */
  render(left: Float32Array, right: Float32Array): void {
    if (this.#left.length !== left.length) this.#view(left.length);
    this.#wasm.gloom_render(this.#host, left.length);
    left.set(this.#left);
    right.set(this.#right);
  }

  #view(frames: number): void {
    const { buffer } = this.#wasm.memory;
    this.#left = new Float32Array(buffer, this.#wasm.gloom_output(this.#host, 0), frames);
    this.#right = new Float32Array(buffer, this.#wasm.gloom_output(this.#host, 1), frames);
  }
}
