// Feeds the speaker, and rests it whenever there is nothing to hear.

import { Speaker } from "./audio/speaker";
import type { Context } from "../shared/context";
import { add } from "../shared/dom";
import { write } from "../shared/words";

/** What a browser may take as leave to make sound. */
const GESTURES = ["keydown", "mousedown", "pointerup", "touchend", "click"];

/** `isPaused` says whether the game is standing still. Returns a way to the speaker, which is made when it is needed. */
export function attachSound(context: Context, isPaused: () => boolean): () => Speaker | undefined {
  const { options, game, root, signal } = context;
  const badge = add(root, "p", "stage-muted");
  badge.setAttribute("role", "status");
  let speaker: Speaker | undefined;
  let muted = game.option("mute") === "on";
  let opening = false;

  function showBadge(): void {
    const advice =
      root.dataset.device === "touch" ? "Muted: tap for sound" : "Muted: press a key or click for sound";
    write(badge, !muted && speaker?.blocked ? advice : "");
  }

  function open(): void {
    if (signal.aborted) return;
    speaker = new Speaker(showBadge);
    game.loadSounds(speaker);
    context.wake();
  }

  context.afterFrame.push(() => {
    // Unpacking the sounds waits until the first picture is up, and a muted game never needs them.
    if (!opening && !muted) opening = setTimeout(open) > 0;
    if (!speaker) return;
    const count = game.takeAudio();
    if (muted || document.hidden || isPaused()) speaker.suspend();
    else speaker.resume();
    if (count > 0) speaker.send(new Float64Array(options.engine.memory.buffer, game.audioAddress(), count));
  });

  context.onEvent.push((event) => {
    if (event.type !== "settings" || muted === (game.option("mute") === "on")) return;
    muted = !muted;
    showBadge();
    if (context.phase !== "menu") context.notify(muted ? "Sound off." : "Sound on.");
  });

  const unlock = () => speaker?.unlock();
  for (const type of GESTURES) window.addEventListener(type, unlock, { signal, capture: true });
  context.onDevice.push(unlock, showBadge);
  signal.addEventListener("abort", () => speaker?.close());
  return () => speaker;
}
