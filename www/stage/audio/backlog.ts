import { COMMAND_WORDS } from "../../../worklet/mixer.ts";

/** The kind of `Command::Effect`. A command's first number is its kind. */
const EFFECT = 0;

/**
 * The commands that came while nothing could be heard. Old shots are dropped; of every other kind the
 * latest is kept, in order, which leaves the mixer in the state that all of them would have.
 */
export class Backlog {
  readonly #latest = new Map<number, number[]>();

  add(commands: Float64Array): void {
    for (let start = 0; start + COMMAND_WORDS <= commands.length; start += COMMAND_WORDS) {
      const [kind = EFFECT, ...operands] = commands.subarray(start, start + COMMAND_WORDS);
      this.#latest.delete(kind);
      if (kind !== EFFECT) this.#latest.set(kind, [kind, ...operands]);
    }
  }

  take(): Float64Array {
    const commands = new Float64Array([...this.#latest.values()].flat());
    this.#latest.clear();
    return commands;
  }
}
