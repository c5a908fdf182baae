// The keys that each player of a replay holds.

import type { Context } from "../../shared/context";
import { find } from "../../shared/dom";
import type { HeldKey } from "../../shared/engine";
import { say } from "../../shared/words";

type KeyName = keyof typeof HeldKey;

/** For a screen reader. */
const WORDS: Record<KeyName, string> = {
  StepLeft: "side-step left",
  TurnLeft: "turn left",
  Forward: "forward",
  Back: "back",
  TurnRight: "turn right",
  StepRight: "side-step right",
  Fire: "fire",
};

/** Returns the function that brings them up to date. */
export function attachKeys({ game, options }: Context, bar: HTMLElement): () => void {
  const { content } = find(bar, "template") as HTMLTemplateElement;

  const [first, second] = [0, 1].map((seat) => {
    const row = find(bar, ".keys").appendChild(find(document.importNode(content, true), "p"));
    find(row, "b").textContent = String(seat + 1);
    /** `undefined` for a player whom the level lacks. */
    let shown: number | undefined = -1;
    return () => {
      const held = game.heldKeys(seat);
      if (held === shown) return;
      shown = held;
      row.hidden = held === undefined;
      const words = [];
      for (const key of row.querySelectorAll("kbd")) {
        const name = key.dataset.key as KeyName;
        const isHeld = ((held ?? 0) & options.engine.HeldKey[name]) !== 0;
        if (key.classList.toggle("held", isHeld)) words.push(say(bar, WORDS[name]));
      }
      row.ariaLabel = say(bar, `Player ${seat + 1} holds ${words.join(", ") || say(bar, "nothing")}`);
    };
  });
  return () => {
    first?.();
    second?.();
  };
}
