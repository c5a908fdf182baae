// Makes a video as fast as the machine can, and gives the page a turn between frames.

import type { Context } from "../shared/context";
import { type Codecs, Encoder } from "./encoder";
import { Footage, watchApart } from "./footage";
import { newSurface, type Painter, PAINTERS } from "./painters";
import type { Plan, Subject } from "./plan";
import { openSoundtrack } from "./soundtrack";

/** How long to work before the page gets a turn. */
const SLICE_MS = 10;

export interface Job {
  subject: Subject;
  plan: Plan;
  codecs: Codecs;
  signal: AbortSignal;
  /** From 0 to 1. */
  onProgress: (done: number) => void;
}

/** Unlike a timer, a message is not held back in a hidden tab. */
function giveWay(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/** Rejects with the signal's reason if it is cancelled. */
export async function record(
  context: Context,
  { subject, plan, codecs, signal, onProgress }: Job,
): Promise<Blob> {
  const frame = newSurface(plan.width, plan.height);
  const encoder = new Encoder(plan, codecs, frame.canvas);
  const game = watchApart(context.game, subject);
  let painter: Painter | undefined;
  try {
    const mix = await openSoundtrack(context.options.engine, game, plan.fps);
    painter = await PAINTERS[plan.look](context.options, game, frame);
    const footage = new Footage(game, plan);
    let restedAt = performance.now();
    const rest = async () => {
      if (performance.now() - restedAt > SLICE_MS) {
        onProgress(footage.progress);
        await giveWay();
        restedAt = performance.now();
      }
      signal.throwIfAborted();
    };

    while (!footage.seek()) await rest();
    for (let place; (place = footage.next()) !== "after";) {
      await rest();
      const samples = mix();
      if (place === "before") continue;
      await painter.paint();
      await encoder.add(samples);
    }
    const file = await encoder.finish();
    signal.throwIfAborted();
    return file;
  } finally {
    await encoder.abandon();
    painter?.free?.();
    game.free();
  }
}
