// Gamepads, which have no events and must be asked.

import type { Context } from "../shared/context";
import { treeOf } from "../shared/dom";
import { takesPadPress } from "../shared/open-dialog";
import { notePress } from "../shared/presses";

const PADS = 4;
const BUTTONS = 16;
/** How often a pad is asked in a menu, or wherever else the loop sleeps. */
const POLL_MS = 40;
/** A resting stick trembles by less than this. */
const TREMOR = 0.12;

const [CONFIRM, CANCEL] = [1 << 0, 1 << 1];
const [UP, DOWN, LEFT, RIGHT] = [1 << 12, 1 << 13, 1 << 14, 1 << 15];

const steady = (lean = 0) => (Math.abs(lean) < TREMOR ? 0 : lean);

/** One of the game's four pads, as it was last read. */
class Pad {
  buttons = 0;
  readonly axes = new Float64Array(4);
  /** Buttons that a panel has taken, which are not the game's until they are let go of. */
  taken = 0;

  /** Returns whether anything has changed. */
  read(device: Gamepad | undefined): boolean {
    let buttons = 0;
    for (let number = 0; number < BUTTONS; number++)
      if (device?.buttons[number]?.pressed) buttons |= 1 << number;
    let changed = buttons !== this.buttons;
    this.buttons = buttons;
    for (let axis = 0; axis < 4; axis++) {
      // Of a joystick in an unknown layout only the first two axes can be trusted, so they turn and walk.
      const source = device?.mapping === "standard" || axis === 1 ? axis : axis === 2 ? 0 : undefined;
      const lean = source === undefined ? 0 : steady(device?.axes[source]);
      changed ||= lean !== this.axes[axis];
      this.axes[axis] = lean;
    }
    return changed;
  }

  /** The buttons, with the left stick as one more cross. */
  get forPanel(): number {
    const lean = this.axes[1] ?? 0;
    return this.buttons | (lean < -0.5 ? UP : 0) | (lean > 0.5 ? DOWN : 0);
  }
}

/** A script cannot work an open list, so a list goes on to its next choice instead. */
function press(control: HTMLElement | undefined): void {
  if (!(control instanceof HTMLSelectElement)) return control?.click();
  const choices = [...control.options].filter(({ disabled }) => !disabled);
  const next = choices.find(({ index }) => index > control.selectedIndex) ?? choices[0];
  if (next) next.selected = true;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Moves through an HTML panel's controls, presses one, or closes the panel. */
function operate(panel: HTMLDialogElement, pressed: number): void {
  const candidates = panel.querySelectorAll<HTMLElement>("button, input, select, textarea, a[href]");
  const controls = [...candidates].filter((control) => control.offsetParent && !control.matches(":disabled"));
  const place = controls.findIndex((control) => control === treeOf(panel).activeElement);
  const step = pressed & (UP | LEFT) ? -1 : pressed & (DOWN | RIGHT) ? 1 : 0;
  // A browser shows its focus ring only to the keyboard.
  panel.dataset.pad = "";
  if (step) controls.at((Math.max(place, -1 - Math.min(step, 0)) + step) % controls.length)?.focus();
  else if (pressed & CONFIRM) press(controls[place]);
  // As with Escape, the panel may have a question to ask first.
  else if (pressed & CANCEL && panel.dispatchEvent(new Event("cancel", { cancelable: true }))) panel.close();
}

export function attachGamepads(context: Context): void {
  const { root, game, options, signal } = context;
  const pads = Array.from({ length: PADS }, () => new Pad());
  let connected = 0;
  let timer: number | undefined;
  /** An embed that the player has left must not answer a pad that is meant for something else. */
  let left = false;

  function devices(): (Gamepad | null)[] {
    try {
      return navigator.getGamepads();
    } catch {
      // A frame may not be allowed them, and an insecure page may lack them.
      return [];
    }
  }

  function update(number: number, device: Gamepad | undefined): void {
    const pad = pads[number] as Pad;
    const before = pad.forPanel;
    if (!pad.read(device)) return;
    const { buttons, axes, forPanel } = pad;
    const panel = openPanel();
    pad.taken = panel ? buttons : pad.taken & buttons;
    const pressed = forPanel & ~before;
    if (panel) {
      if (pressed && takesPadPress(panel)) operate(panel, pressed);
    } else if (!left) {
      if (pressed) notePress("pad", performance.now());
      game.pad(number, buttons & ~pad.taken, axes[0] ?? 0, axes[1] ?? 0, axes[2] ?? 0, axes[3] ?? 0);
      context.used("pad");
    }
  }

  const openPanel = () =>
    context.phase === "steering" ? undefined : treeOf(root).activeElement?.closest("dialog");

  const isStill = () => game.isIdle() || context.phase === "menu";

  function poll(): void {
    let number = 0;
    for (const device of devices()) if (device?.connected && number < PADS) update(number++, device);
    while (number < PADS) update(number++, undefined);
  }

  function review(): void {
    const before = connected;
    connected = devices().filter((device) => device?.connected).length;
    poll();
    clearInterval(timer);
    if (connected > 0 && !document.hidden) timer = setInterval(() => isStill() && poll(), POLL_MS);
    if (connected > before) context.notify("Gamepad connected.");
    if (connected >= before) return;
    context.notify("Gamepad disconnected.");
    if (root.dataset.device === "pad" && context.phase === "steering") game.pause();
    context.wake();
  }

  context.beforeFrame.push(() => connected > 0 && poll());
  for (const type of ["gamepadconnected", "gamepaddisconnected"])
    window.addEventListener(type, review, { signal });
  document.addEventListener("visibilitychange", review, { signal });
  root.addEventListener("focusin", () => (left = false), { signal });
  root.addEventListener("focusout", () => (left = options.embedded), { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
  review();
}
