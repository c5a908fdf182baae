// A game's sound, mixed one frame's worth at a time instead of for the speakers.

import { Mixer } from "../../worklet/mixer.ts";
import type { Engine, Game } from "../shared/engine";
import { compile } from "../shared/wasm";

export const SAMPLE_RATE = 48_000;
export const CHANNELS = 2;

/** Resolves to a function that mixes the next frame's sound: all of the left channel, then all of the right. */
export async function openSoundtrack(
  { memory }: Engine,
  game: Game,
  fps: number,
): Promise<() => Float32Array> {
  const mixer = new Mixer(await WebAssembly.instantiate(await compile("gloom-worklet.wasm")), SAMPLE_RATE);
  // How loud the player likes the game in their room has no bearing on a video.
  game.impose("mute", "off");
  game.impose("effects-volume", "10");
  if (game.option("music-volume") !== "0") game.impose("music-volume", "8");
  game.loadSounds({
    loadSample: (id, bytes) => mixer.receive({ kind: "sample", id, bytes }),
    loadSong: (id, bytes) => mixer.receive({ kind: "song", id, bytes }),
  });
  // A frame's sound can be longer than the mixer makes at once, but half of it cannot.
  const half = SAMPLE_RATE / fps / 2;
  return () => {
    const count = game.takeAudio();
    mixer.receive(new Float64Array(memory.buffer, game.audioAddress(), count));
    const samples = new Float32Array(4 * half);
    const quarter = (number: number) => samples.subarray(number * half, (number + 1) * half);
    mixer.render(quarter(0), quarter(2));
    mixer.render(quarter(1), quarter(3));
    return samples;
  };
}
