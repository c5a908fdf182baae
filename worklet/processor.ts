/** The AudioWorklet's script. The page posts to it, and it never waits for the page. */

import { type Message, Mixer, PROCESSOR } from "./mixer.ts";

class MixerProcessor extends AudioWorkletProcessor {
  readonly #mixer: Mixer;

  constructor({ processorOptions: wasm }: { processorOptions: ArrayBuffer }) {
    super();
    this.#mixer = new Mixer(new WebAssembly.Instance(new WebAssembly.Module(wasm)), sampleRate);
    this.port.onmessage = ({ data }: MessageEvent<Message>) => {
      this.#mixer.receive(data);
    };
  }

  process(_inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
    const left = outputs[0]?.[0];
    const right = outputs[0]?.[1];
    if (left && right) this.#mixer.render(left, right);
    return true;
  }
}

registerProcessor(PROCESSOR, MixerProcessor);
