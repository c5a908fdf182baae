// The keyboard, by physical key.

import type { Context } from "./context";

export function attachKeyboard(context: Context): void {
  const { root, player, signal } = context;
  const forward = (event: KeyboardEvent): void => {
    const down = event.type === "keydown";
    if (down && (event.target !== root || event.code === "Tab")) return;
    if (player.usesKey(event.code)) event.preventDefault();
    player.learnKeyLabel(event.code, event.key);
    player.key(event.code, down);
    context.wake();
  };
  root.addEventListener("keydown", forward, { signal });
  root.addEventListener("keyup", forward, { signal });
  root.addEventListener("blur", () => player.releaseKeys(), { signal });
}
