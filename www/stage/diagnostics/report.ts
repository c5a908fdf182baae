// What a player's report needs, as lines of text. It has no address, no file's name and no save.

import { assetUrl } from "../../shared/assets";
import type { Context } from "../../shared/context";
import { sentence } from "../../shared/dom";
import type { Speaker } from "../audio/speaker";
import type { Saves } from "../saves";
import { isInForeignFrame, isPersisted } from "../saves/safety";

export interface Sources {
  frameTimes: Float32Array;
  speaker: Speaker | undefined;
  saves: Saves;
}

const list = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(", ");
const milliseconds = (time: number) => `${time.toFixed(1)} ms`;
const megabytes = (bytes = 0) => `${(bytes / 1e6).toFixed(1)} MB`;

function placement({ options, root }: Context): string {
  const frame = isInForeignFrame() ? "in another site's frame" : "in a frame";
  return list(
    window.top !== window ? frame : options.embedded ? "in an element" : "on its own page",
    isSecureContext ? "secure" : "not secure",
    matchMedia("(display-mode: standalone)").matches && "installed",
    root.matches(":fullscreen") && "full screen",
    !navigator.onLine && "offline",
  );
}

function graphics(): string {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return "no WebGL 2";
  // Firefox gives the true name without the extension, and warns of its use.
  const plain = String(gl.getParameter(gl.RENDERER));
  const names = plain.startsWith("WebKit") ? gl.getExtension("WEBGL_debug_renderer_info") : null;
  const text = list(
    "WebGL 2",
    names ? String(gl.getParameter(names.UNMASKED_RENDERER_WEBGL)) : plain,
    `textures up to ${String(gl.getParameter(gl.MAX_TEXTURE_SIZE))}`,
  );
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return text;
}

function picture({ game, root }: Context): string {
  const rebirth = root.dataset.view === "rebirth" && root.querySelector<HTMLCanvasElement>(".stage-rebirth");
  const size = rebirth
    ? `${rebirth.width}×${rebirth.height}`
    : `${game.pictureWidth()}×${game.pictureHeight()}`;
  return `${game.state().view}, ${size}, in ${root.clientWidth}×${root.clientHeight}`;
}

function frames(frameTimes: Float32Array): string {
  const times = frameTimes.filter((time) => time > 0).sort();
  if (times.length === 0) return "none yet; play for a few seconds first";
  const at = (share: number) => milliseconds(times[Math.ceil(share * times.length) - 1] ?? 0);
  const rate = (1000 * times.length) / times.reduce((sum, time) => sum + time);
  return `${rate.toFixed(0)} a second over the last ${times.length}; median ${at(0.5)}, 99% within ${at(0.99)}, longest ${at(1)}`;
}

function sound({ game }: Context, speaker: Speaker | undefined): string {
  const isMuted = game.option("mute") === "on";
  const audio = speaker?.context;
  if (!audio) return isMuted ? "switched off" : "not available";
  const { audioSession } = navigator as { audioSession?: { type: string } };
  return list(
    isMuted && "switched off",
    audio.state === "suspended" && game.isPaused() ? "suspended for the pause" : audio.state,
    speaker.blocked && "waiting for a touch or a key",
    `clock at ${audio.currentTime.toFixed(1)} s`,
    `${audio.sampleRate} Hz`,
    `latency ${milliseconds(1000 * (audio.baseLatency + (audio.outputLatency || 0)))}`,
    !("audioWorklet" in audio) && "no AudioWorklet",
    audioSession && `${audioSession.type} session`,
  );
}

async function storage(saves: Saves): Promise<string> {
  const { records, slots } = await saves.list();
  // Safari 16 has no estimate.
  const room = await (navigator as { storage?: Partial<StorageManager> }).storage
    ?.estimate?.()
    .catch(() => undefined);
  return list(
    records.isWhole && saves.store.lasting ? "working" : "failing",
    (await isPersisted()) ? "persistent" : "not persistent",
    room && `${megabytes(room.usage)} of ${megabytes(room.quota)} used`,
    `saved games: ${slots.length}`,
  );
}

function gamepads(): string {
  const pads = navigator.getGamepads().flatMap((pad) => pad ?? []);
  return list(...pads.map(({ id, mapping }) => `${id} (${mapping || "no"} mapping)`)) || "none";
}

export async function writeReport(
  context: Context,
  { frameTimes, speaker, saves }: Sources,
): Promise<string> {
  const { game, options } = context;
  const topics: Record<string, () => string | Promise<string>> = {
    Game: () =>
      list(
        assetUrl("gloom-engine.wasm").split("/").pop(),
        `data ${game.dataDigest()}`,
        `own files: ${options.ownFiles?.length ?? 0}`,
        game.state().level ?? undefined,
      ),
    Browser: () => navigator.userAgent,
    Page: () => placement(context),
    Device: () =>
      list(
        `screen ${screen.width}×${screen.height} at ${devicePixelRatio}×`,
        `${navigator.hardwareConcurrency} cores`,
        navigator.maxTouchPoints > 0 && "touch",
      ),
    Graphics: graphics,
    Picture: () => picture(context),
    Frames: () => frames(frameTimes),
    Sound: () => sound(context, speaker),
    Storage: () => storage(saves),
    Gamepads: gamepads,
  };
  // The report is for when things go wrong, so one topic's failure is only a line of it.
  const lines = Object.entries(topics).map(async ([topic, read]) => {
    try {
      return `${topic}: ${await read()}`;
    } catch (error) {
      return `${topic}: unknown. ${sentence(error)}`;
    }
  });
  return (await Promise.all(lines)).join("\n");
}
