// One gamepad that is plugged in.

import type { Rumble } from "../../shared/engine";
import { withStick } from "./operate";

/** The arguments of the game's `pad`. */
export type Reading = [place: number, buttons: number, x: number, y: number, lookX: number, lookY: number];

export class Pad {
  readonly port: number;
  readonly id: string;
  readonly isStandard: boolean;
  /** As it was last read, in the standard layout. */
  reading: Reading;
  /** Buttons that a panel has taken, which are not the game's until they are let go of. */
  taken = 0;
  #shakesUntil = 0;

  constructor(port: number, { id, mapping }: Gamepad, place: number) {
    [this.port, this.id, this.isStandard] = [port, id, mapping === "standard"];
    this.reading = [place, 0, 0, 0, 0, 0];
  }

  get forPanel(): number {
    return withStick(this.reading[1], this.reading[3]);
  }

  /** Without the maker's and the model's numbers, which each browser adds in a way of its own. */
  get name(): string {
    const name = this.id.replace(/^([\da-f]{1,4}-){2}|\([^()]*(Vendor:|STANDARD GAMEPAD)[^()]*\)$/g, "");
    return name.trim() || "Gamepad";
  }

  /** Not every browser or gamepad has motors. */
  shake(device: Partial<Gamepad>, { strong, weak, milliseconds }: Rumble): void {
    const end = performance.now() + milliseconds;
    if (end < this.#shakesUntil) return;
    this.#shakesUntil = end;
    const effect = { duration: milliseconds, strongMagnitude: strong, weakMagnitude: weak };
    const motors: Partial<GamepadHapticActuator> | undefined = device.vibrationActuator;
    motors?.playEffect?.("dual-rumble", effect).catch(() => undefined);
  }
}
