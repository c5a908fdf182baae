// Frames and sound in, a video file out: WebCodecs and the muxers, through Mediabunny.

/*! This script includes Mediabunny, unchanged, under the MPL 2.0. Its source: https://github.com/Vanilagy/mediabunny */

import {
  type AudioCodec,
  AudioSample,
  AudioSampleSource,
  CanvasSource,
  getFirstEncodableAudioCodec,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  type OutputFormat,
  Quality,
  StreamTarget,
  type StreamTargetChunk,
  type VideoCodec,
  WebMOutputFormat,
} from "mediabunny";
import { GrowingFile } from "./growing-file";
import { type Format, type Picture, pictureBitrate, type Plan, SOUND_BITRATE } from "./plan";
import { CHANNELS, SAMPLE_RATE } from "./soundtrack";

/** How much is gathered before it goes into the file. */
const CHUNK_BYTES = 4 << 20;

/** Each format's codecs, with those that the most players have first. */
const FORMATS: Record<Format, { create: () => OutputFormat; video: VideoCodec[]; audio: AudioCodec[] }> = {
  // With its index at the start, the whole video would be held in memory.
  mp4: { create: () => new Mp4OutputFormat({ fastStart: false }), video: ["avc"], audio: ["aac", "opus"] },
  webm: { create: () => new WebMOutputFormat(), video: ["vp9", "vp8"], audio: ["opus"] },
};

const SOUND = { numberOfChannels: CHANNELS, sampleRate: SAMPLE_RATE };
const soundQuality = new Quality({ bitrate: SOUND_BITRATE });
const qualityOf = (picture: Picture) => new Quality({ bitrate: pictureBitrate(picture) });

export interface Codecs {
  video: VideoCodec;
  audio: AudioCodec;
}

/** What this browser can make such a video with, if anything. */
export async function findCodecs(format: Format, picture: Picture): Promise<Codecs | undefined> {
  const { width, height, fps } = picture;
  const [video, audio] = await Promise.all([
    getFirstEncodableVideoCodec(FORMATS[format].video, {
      width,
      height,
      frameRate: fps,
      quality: qualityOf(picture),
    }),
    getFirstEncodableAudioCodec(FORMATS[format].audio, { ...SOUND, quality: soundQuality }),
  ]);
  return video && audio ? { video, audio } : undefined;
}

export class Encoder {
  readonly #file = new GrowingFile();
  readonly #output: Output;
  readonly #picture: CanvasSource;
  readonly #sound: AudioSampleSource;
  readonly #fps: number;
  #frames = 0;

  constructor(plan: Plan, codecs: Codecs, frame: OffscreenCanvas) {
    const stream = new WritableStream<StreamTargetChunk>({
      write: ({ position, data }) => this.#file.write(position, data),
    });
    const target = new StreamTarget(stream, { chunked: true, chunkSize: CHUNK_BYTES });
    this.#output = new Output({ format: FORMATS[plan.format].create(), target });
    this.#picture = new CanvasSource(frame, { codec: codecs.video, quality: qualityOf(plan) });
    this.#sound = new AudioSampleSource({ codec: codecs.audio, quality: soundQuality });
    this.#fps = plan.fps;
    this.#output.addVideoTrack(this.#picture, { frameRate: plan.fps });
    this.#output.addAudioTrack(this.#sound);
  }

  /** Adds what the canvas shows, with its sound. It waits while the encoders are behind, so nothing piles up. */
  async add(samples: Float32Array): Promise<void> {
    if (this.#frames === 0) await this.#output.start();
    const timestamp = this.#frames++ / this.#fps;
    await this.#picture.add(timestamp, 1 / this.#fps);
    const sound = new AudioSample({ ...SOUND, format: "f32-planar", data: samples, timestamp });
    await this.#sound.add(sound).finally(() => sound.close());
  }

  async finish(): Promise<Blob> {
    if (this.#frames === 0) throw new Error("Nothing happens in this part of the replay.");
    await this.#output.finalize();
    return this.#file.finish(this.#output.format.mimeType);
  }

  /** Frees the encoders of a video that will not be finished. */
  async abandon(): Promise<void> {
    if (this.#output.state === "started") await this.#output.cancel().catch(console.warn);
  }
}
