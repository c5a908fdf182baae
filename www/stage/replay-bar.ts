// Pause, seek and speed, for a replay that is being watched.

import type { Context } from "../shared/context";
import { add, adopt, find, styleSheet, treeOf } from "../shared/dom";
import styles from "./replay-bar.css";
import markup from "./replay-bar.html";

const sheet = styleSheet(styles);
const TICKS_A_SECOND = 25;

function clock(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_A_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function attachReplayBar(context: Context): void {
  const { root, game, signal } = context;
  adopt(root, sheet);
  const bar = add(root, "div", "replay-bar");
  bar.setAttribute("role", "group");
  bar.setAttribute("aria-label", "Replay");
  bar.innerHTML = markup;
  const [button, time] = [find(bar, "button"), find(bar, "span")];
  const [slider, speed] = [find(bar, "input") as HTMLInputElement, find(bar, "select") as HTMLSelectElement];
  /** What the bar shows. It is written to only when that changes. */
  const shown = { second: -1, length: -1, speed: -1, paused: false };
  /** While the slider is dragged the replay stands still, and this says whether it did before. */
  let drag: { wasPaused: boolean } | undefined;
  /** A seek can take a while, so of those between two frames only the last is made. */
  let wanted: number | undefined;

  function show(): void {
    const tick = game.replayTick();
    const second = Math.floor(tick / TICKS_A_SECOND);
    const length = game.replayLength();
    const paused = drag?.wasPaused ?? game.isPaused();
    if (second === shown.second && length === shown.length && paused === shown.paused) {
      if (game.replaySpeed() === shown.speed) return;
    }
    Object.assign(shown, { second, length, paused, speed: game.replaySpeed() });
    button.setAttribute("aria-label", paused ? "Play" : "Pause");
    slider.max = String(length);
    if (!drag) slider.valueAsNumber = tick;
    slider.setAttribute("aria-valuetext", `${clock(tick)} of ${clock(length)}`);
    time.textContent = `${clock(tick)} / ${clock(length)}`;
    speed.value = String(shown.speed);
  }

  function seek(): void {
    if (wanted !== undefined) game.seekReplay(wanted);
    wanted = undefined;
  }

  function endDrag(): void {
    if (!drag) return;
    game.holdReplay(drag.wasPaused);
    drag = undefined;
    context.wake();
  }

  button.onclick = () => game.holdReplay(!game.isPaused());
  speed.onchange = () => game.setReplaySpeed(Number(speed.value));
  slider.oninput = () => (wanted = slider.valueAsNumber);
  slider.onpointerdown = () => {
    drag ??= { wasPaused: game.isPaused() };
    game.holdReplay(true);
  };
  // The pointer may be let go of anywhere.
  for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, endDrag, { signal });
  bar.onclick = bar.oninput = bar.onchange = () => context.wake();
  // A key goes on from where the slider was put.
  bar.onkeydown = seek;

  context.beforeFrame.push(seek);
  context.afterFrame.push(() => context.phase === "watching" && show());
  // The bar is about to vanish, and would take the focus with it.
  context.onPhase.push(() => bar.contains(treeOf(root).activeElement) && root.focus({ preventScroll: true }));
  show();
}
