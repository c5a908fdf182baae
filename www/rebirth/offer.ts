// Says that Rebirth is too slow here, and offers Classic. Play goes on meanwhile.

import type { Context } from "../shared/context";
import { add } from "../shared/dom";
import { say, write } from "../shared/words";

/** How long it stays if it is ignored. */
const OFFER_MS = 20_000;
/** Here, so that only those who see it download it. */
const BUTTON = {
  pointerEvents: "auto",
  cursor: "pointer",
  minHeight: "32px",
  padding: "0 0.8em",
  border: "0",
  borderRadius: "4px",
  background: "#ffb347",
  color: "#100e0c",
  font: "inherit",
};

/** Returns the function that takes the offer away. */
export function offerClassic(context: Context): () => void {
  const { root, game } = context;
  const offer = add(root.querySelector<HTMLElement>(".stage-notices") ?? root, "p", "");
  const withdraw = () => {
    if (offer.matches(":focus-within")) root.focus();
    offer.remove();
  };
  offer.append(say(root, "Rebirth cannot hold 25 frames a second on this device."), " ");
  const button = add(offer, "button", "");
  button.type = "button";
  write(button, "Switch to Classic");
  Object.assign(button.style, BUTTON);
  button.addEventListener("click", () => {
    game.impose("renderer", "classic");
    withdraw();
    context.wake();
  });
  // A finger on it must not also steer.
  button.addEventListener("pointerdown", (event) => event.stopPropagation());
  setTimeout(withdraw, OFFER_MS);
  return withdraw;
}
