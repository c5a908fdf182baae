// A program's input for one tick, as the one number that crates/web/src/program.rs takes.

import type { GloomInput } from "../../api";

const LARGEST_TURN = 32767;

function axis(value: unknown, name: string): number {
  if (value === -1 || value === 0 || value === 1) return value + 1;
  throw new RangeError(`An input's "${name}" must be -1, 0 or 1.`);
}

export function pack(input: GloomInput): number {
  if (!(input instanceof Object) || Array.isArray(input)) {
    throw new TypeError("step() takes an object for each player, such as { forward: 1 }.");
  }
  const { forward = 0, steer = 0, sidestep = 0, fire = false, turn = 0 } = input;
  if (!Number.isInteger(turn) || Math.abs(turn) > LARGEST_TURN) {
    throw new RangeError(
      `An input's "turn" must be a whole number from -${LARGEST_TURN} to ${LARGEST_TURN}.`,
    );
  }
  const axes = axis(forward, "forward") | (axis(steer, "steer") << 2) | (axis(sidestep, "sidestep") << 4);
  return axes | (fire ? 64 : 0) | (turn << 16);
}
