// Reads out to a screen reader what the canvas says.

import type { Context } from "../shared/context";
import { add } from "../shared/dom";
import { say } from "../shared/words";

export function attachNarrator(context: Context): void {
  const { root, game } = context;
  const region = add(root, "p", "stage-narrator");
  region.setAttribute("aria-live", "polite");
  let [lastText, lastItem, lastHint, lastMessage] = ["", "", "", 0];
  let lastSituation = game.situation();

  function narrate(): void {
    const { screen, text: words, menu, chosen, help, hint } = game.state();
    // An option's help is read after its name, and without the menu's heading again.
    const text = words.slice(0, words.length - help.length).trimEnd();
    const item =
      chosen === null ? "" : `${menu[chosen] ?? ""}, ${say(root, `${chosen + 1} of ${menu.length}`)}`;
    if (text === lastText && item === lastItem && [lastHint, ""].includes(hint)) return;
    const lines = [
      text === lastText ? "" : text,
      hint === lastHint ? "" : hint,
      item,
      help,
      screen === "title" ? say(root, "Press Enter to start") : "",
    ];
    [lastText, lastItem, lastHint] = [text, item, hint];
    // Capitals would be spelt out.
    region.textContent = lines.filter(Boolean).join("\n").replaceAll("\n", ". ").toLowerCase();
  }

  context.onPhase.push(narrate);
  // In play only a new message is worth a look at the state, which would otherwise be garbage on every frame.
  context.afterDraw.push(() => {
    const message = game.messageNumber();
    const situation = game.situation();
    const isStill = game.isIdle() || context.phase === "menu";
    if (message !== lastMessage || situation !== lastSituation || isStill) narrate();
    lastMessage = message;
    lastSituation = situation;
  });
}
