import { MAX_FRAMES, type Message, Mixer, PROCESSOR } from "../../../worklet/mixer.ts";
import { assetUrl } from "../../shared/assets.ts";
import { downloadModule } from "../../shared/wasm.ts";

/** The mixer as an audio node, and the way to talk to it. */
export interface Source {
  node: AudioNode;
  post(message: Message): void;
}

/** Starts the mixer in an AudioWorklet or, where the page may not have one, on the main thread. */
export async function openSource(context: AudioContext): Promise<Source> {
  const [wasm, hasWorklet] = await Promise.all([downloadModule("gloom-worklet.wasm"), addProcessor(context)]);
  return hasWorklet ? inWorklet(context, wasm) : onMainThread(context, wasm);
}

/** A plain-HTTP page has no `audioWorklet`, and a sandbox or a policy may refuse the script. */
async function addProcessor(context: AudioContext): Promise<boolean> {
  try {
    await context.audioWorklet.addModule(assetUrl("gloom-worklet.js"));
    return true;
  } catch {
    return false;
  }
}

function inWorklet(context: AudioContext, wasm: ArrayBuffer): Source {
  // Bytes, because not every browser can pass a compiled module to a worklet.
  const options = { numberOfInputs: 0, outputChannelCount: [2], processorOptions: wasm };
  const node = new AudioWorkletNode(context, PROCESSOR, options);
  node.onprocessorerror = (event) => {
    console.warn("Gloom's sound has stopped:", event.message);
  };
  return {
    node,
    post(message) {
      node.port.postMessage(message);
    },
  };
}

/* eslint-disable @typescript-eslint/no-deprecated -- there is no other way without a secure context */
async function onMainThread(context: AudioContext, wasm: ArrayBuffer): Promise<Source> {
  const mixer = new Mixer((await WebAssembly.instantiate(wasm)).instance, context.sampleRate);
  // About 43 ms: enough to outlast a slow frame.
  const node = context.createScriptProcessor(2 * MAX_FRAMES, 0, 2);
  node.onaudioprocess = ({ outputBuffer }) => {
    const [left, right] = [outputBuffer.getChannelData(0), outputBuffer.getChannelData(1)];
    for (let start = 0; start < left.length; start += MAX_FRAMES) {
      mixer.render(left.subarray(start, start + MAX_FRAMES), right.subarray(start, start + MAX_FRAMES));
    }
  };
  return {
    node,
    post(message) {
      mixer.receive(message);
    },
  };
}
