// The slider and the clock of the replay's bar, and the button that pauses it.

import { clock, TICKS_A_SECOND } from "../../shared/clock";
import type { Context } from "../../shared/context";
import { find } from "../../shared/dom";
import { say, write } from "../../shared/words";

/** Returns the function that brings them up to date. */
export function attachPosition(context: Context, bar: HTMLElement): () => void {
  const { game, signal } = context;
  const [button, time, exact] = [find(bar, ".hold"), find(bar, ".time"), find(bar, ".tick")];
  const slider = find(bar, "input") as HTMLInputElement;
  /** What is shown. It is written to only when that changes: each second in play, and each tick in a pause. */
  const shown = { moment: -1, length: -1, paused: false };
  /** While the slider is dragged the replay stands still, and this says whether it did before. */
  let drag: { wasPaused: boolean } | undefined;
  /** A seek can take many frames, and a newer one takes its place. */
  let wanted: { tick: number; replay: number | undefined } | undefined;

  function seek(): void {
    if (!wanted) return;
    const isStale = wanted.replay !== game.replayNumber() || game.phase() !== "watching";
    if (isStale || game.seekReplayTowards(wanted.tick)) wanted = undefined;
    context.wake();
  }

  function endDrag(): void {
    if (!drag) return;
    game.holdReplay(drag.wasPaused);
    drag = undefined;
    context.wake();
  }

  button.onclick = () => game.holdReplay(!game.isPaused());
  slider.oninput = () => (wanted = { tick: slider.valueAsNumber, replay: game.replayNumber() });
  slider.onpointerdown = () => {
    drag ??= { wasPaused: game.isPaused() };
    game.holdReplay(true);
  };
  // The pointer may be let go of anywhere.
  for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, endDrag, { signal });
  // A key goes on from where the slider was put.
  bar.onkeydown = seek;
  context.beforeFrame.push(seek);

  return () => {
    const tick = game.replayTick();
    const length = game.replayLength();
    const paused = drag?.wasPaused ?? game.isPaused();
    const moment = paused ? tick : Math.floor(tick / TICKS_A_SECOND);
    if (moment === shown.moment && length === shown.length && paused === shown.paused) return;
    Object.assign(shown, { moment, length, paused });
    button.ariaLabel = say(bar, paused ? "Play" : "Pause");
    slider.max = String(length);
    if (!drag && !wanted) slider.valueAsNumber = tick;
    const place = say(bar, `${clock(tick)} of ${clock(length)}`);
    slider.ariaValueText = paused ? `${place}, ${say(bar, `tick ${tick}`)}` : place;
    time.textContent = `${clock(tick)} / ${clock(length)}`;
    write(exact, paused ? `tick ${tick}` : "");
  };
}
