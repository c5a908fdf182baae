// Asks the gamepads, which have no events, and passes on what the engine makes of them.

import type { Context } from "../../shared/context";
import { sentence, treeOf } from "../../shared/dom";
import type { Gamepads } from "../../shared/engine";
import { takesPadPress } from "../../shared/open-dialog";
import { notePress } from "../../shared/presses";
import { devices } from "./devices";
import { operate } from "./operate";
import { Pad, type Reading } from "./pad";
import { controlLabel } from "./words";

/** How often a pad is asked in a menu, or wherever else the loop sleeps. */
const POLL_MS = 40;
const UNKNOWN_LAYOUT = "Gamepad connected. To see or change its buttons, choose Options, Controls, Gamepads.";

export class Pads {
  readonly #context: Context;
  readonly #engine: Gamepads;
  /** By port. */
  readonly #plugged = new Map<number, Pad>();
  #lastUsed: Pad | undefined;
  #lastPoll = 0;
  #timer: number | undefined;
  readonly #isLeft: () => boolean;
  #hasPanel = false;
  /** The panel's, while it is open. */
  #afterPoll: (() => void) | undefined;

  /** While `isLeft` says so, the game hears nothing of the gamepads. */
  constructor(context: Context, isLeft: () => boolean) {
    const { options, signal } = context;
    this.#context = context;
    this.#engine = new options.engine.Gamepads();
    this.#isLeft = isLeft;
    context.beforeFrame.push(() => this.#plugged.size > 0 && this.#poll());
    context.afterFrame.push(() => this.#shake());
    context.padControl = (action) => this.#controlFor(action);
    for (const type of ["gamepadconnected", "gamepaddisconnected"])
      window.addEventListener(type, () => this.#review(), { signal });
    document.addEventListener("visibilitychange", () => this.#review(), { signal });
    signal.addEventListener("abort", () => clearInterval(this.#timer));
    this.#review();
  }

  async showPanel(): Promise<void> {
    if (this.#hasPanel) return;
    this.#hasPanel = true;
    try {
      const { PadsPanel } = await import("./panel").catch((cause: unknown) => {
        throw new Error("The panel could not be downloaded. Check the connection, and reload the page.", {
          cause,
        });
      });
      if (this.#context.signal.aborted) return;
      const panel = new PadsPanel(this.#context, this.#engine, this.#plugged, this.#lastUsed);
      this.#afterPoll = () => panel.update();
      await panel.show();
    } catch (error) {
      this.#context.notify(sentence(error));
    }
    [this.#hasPanel, this.#afterPoll] = [false, undefined];
  }

  #controlFor(action: string): string | undefined {
    const pad = this.#lastUsed;
    const sheet = pad && this.#engine.sheet(this.#context.game, pad.port);
    if (!sheet || sheet.is_usual) return undefined;
    const control = sheet.rows.find(({ name }) => name === action)?.controls[0];
    return control ? controlLabel(control, pad.isStandard) : "";
  }

  #review(): void {
    const context = this.#context;
    const all = devices();
    for (const pad of this.#plugged.values())
      if (!all[pad.port]?.connected || all[pad.port]?.id !== pad.id) this.#unplug(pad);
    for (const [port, device] of all.entries())
      if (device?.connected && !this.#plugged.has(port)) this.#plug(port, device);
    this.#poll();
    clearInterval(this.#timer);
    const isStill = () => context.game.isIdle() || context.phase === "menu";
    if (this.#plugged.size > 0 && !document.hidden)
      this.#timer = setInterval(() => isStill() && this.#poll(), POLL_MS);
  }

  #plug(port: number, device: Gamepad): void {
    const { game, notify } = this.#context;
    const isStandard = device.mapping === "standard";
    if (!this.#engine.plug(port, device.id, isStandard)) {
      notify("Only four gamepads can be used.");
      return;
    }
    this.#plugged.set(port, new Pad(port, device, this.#engine.sheet(game, port)?.place ?? 0));
    notify(isStandard ? "Gamepad connected." : UNKNOWN_LAYOUT);
  }

  #unplug(pad: Pad): void {
    const context = this.#context;
    this.#plugged.delete(pad.port);
    this.#engine.unplug(pad.port);
    context.game.pad(pad.reading[0], 0, 0, 0, 0, 0);
    context.notify("Gamepad disconnected.");
    if (context.root.dataset.device === "pad" && context.phase === "steering") context.game.pause();
    context.wake();
  }

  #poll(): void {
    const [all, now] = [devices(), performance.now()];
    // After a stall, nothing is known of what the sticks did in it.
    const elapsed = Math.round(Math.min(now - this.#lastPoll, 2 * POLL_MS));
    this.#lastPoll = now;
    for (const pad of this.#plugged.values()) {
      const device = all[pad.port];
      if (!device?.connected) continue;
      const buttons = Uint8Array.from(device.buttons, ({ pressed }) => Number(pressed));
      const reading = this.#engine.read(
        this.#context.game,
        pad.port,
        buttons,
        Float32Array.from(device.axes),
        elapsed,
      );
      if (reading.some((value, place) => value !== pad.reading[place]))
        this.#pass(pad, [...reading] as Reading);
    }
    this.#afterPoll?.();
  }

  #pass(pad: Pad, reading: Reading): void {
    const context = this.#context;
    const { game, root } = context;
    const [[place, buttons, ...axes], before] = [reading, pad.forPanel];
    if (place !== pad.reading[0]) game.pad(pad.reading[0], 0, 0, 0, 0, 0);
    pad.reading = reading;
    const panel = context.phase === "steering" ? undefined : treeOf(root).activeElement?.closest("dialog");
    pad.taken = panel ? buttons : pad.taken & buttons;
    const pressed = pad.forPanel & ~before;
    if (panel) {
      if (pressed && takesPadPress(panel)) operate(panel, pressed);
    } else if (!this.#isLeft()) {
      if (pressed) notePress("pad", performance.now());
      this.#lastUsed = pad;
      game.pad(place, buttons & ~pad.taken, ...axes);
      context.used("pad");
    }
  }

  #shake(): void {
    for (const pad of this.#plugged.values()) {
      const rumble = this.#engine.rumble(this.#context.game, pad.port);
      if (rumble) pad.shake(devices()[pad.port] ?? {}, rumble);
    }
  }
}
