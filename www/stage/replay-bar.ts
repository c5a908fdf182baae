// Pause, seek and speed, for a replay that is being watched.

import type { Context } from "./context";
import { add, adopt, find, styleSheet, treeOf } from "./dom";
import styles from "./replay-bar.css";
import markup from "./replay-bar.html";

const sheet = styleSheet(styles);
const TICKS_A_SECOND = 25;

function clock(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_A_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function attachReplayBar(context: Context): void {
  const { root, player } = context;
  adopt(root, sheet);
  const bar = add(root, "div", "replay-bar");
  bar.setAttribute("role", "group");
  bar.setAttribute("aria-label", "Replay");
  bar.innerHTML = markup;
  const [button, time] = [find(bar, "button"), find(bar, "span")];
  const [slider, speed] = [find(bar, "input") as HTMLInputElement, find(bar, "select") as HTMLSelectElement];
  /** What the bar shows. It is written to only when that changes. */
  const shown = { second: -1, length: -1, speed: -1, paused: false };
  let dragging = false;
  /** A seek can take a while, so of those between two frames only the last is made. */
  let wanted: number | undefined;

  function show(): void {
    const tick = player.replayTick();
    const second = Math.floor(tick / TICKS_A_SECOND);
    const length = player.replayLength();
    const paused = player.isPaused();
    if (second === shown.second && length === shown.length && paused === shown.paused) {
      if (player.replaySpeed() === shown.speed) return;
    }
    Object.assign(shown, { second, length, paused, speed: player.replaySpeed() });
    button.setAttribute("aria-label", paused ? "Play" : "Pause");
    slider.max = String(length);
    if (!dragging) slider.valueAsNumber = tick;
    slider.setAttribute("aria-valuetext", `${clock(tick)} of ${clock(length)}`);
    time.textContent = `${clock(tick)} / ${clock(length)}`;
    speed.value = String(shown.speed);
  }

  button.onclick = () => player.holdReplay(!player.isPaused());
  speed.onchange = () => player.setReplaySpeed(Number(speed.value));
  slider.oninput = () => (wanted = slider.valueAsNumber);
  slider.onpointerdown = () => (dragging = true);
  slider.onpointerup = slider.onpointercancel = () => (dragging = false);
  bar.onclick = bar.oninput = bar.onchange = () => context.wake();
  bar.onkeydown = (event) => {
    // A tick at a time is too slow a step for the arrow keys.
    const isSeek = event.target === slider && (event.code === "ArrowLeft" || event.code === "ArrowRight");
    if (!isSeek && event.code !== "Escape") return;
    event.preventDefault();
    for (const down of [true, false]) player.key(event.code, down);
    context.wake();
  };

  context.beforeFrame.push(() => {
    if (wanted !== undefined) player.seekReplay(wanted);
    wanted = undefined;
  });
  context.afterFrame.push(() => context.phase === "watching" && show());
  // The bar is about to vanish, and would take the focus with it.
  context.onPhase.push(() => bar.contains(treeOf(root).activeElement) && root.focus({ preventScroll: true }));
  show();
}
