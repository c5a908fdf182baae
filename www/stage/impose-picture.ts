// What the `view` and `size` settings ask for. None of it is stored, and the player can still change it.

import type { Context } from "../shared/context";
import { sentence } from "../shared/dom";

/** As much of a wrong value as a notice repeats. */
const quote = (text: string) => `“${text.slice(0, 40)}”`;

export function imposePicture(context: Context): void {
  const { view, size } = context.options;
  if (size !== undefined) imposeSize(context, size);
  if (view !== undefined) imposeView(context, view.toLowerCase());
}

function imposeSize({ game, notify }: Context, size: string): void {
  try {
    game.setSize(size);
    game.impose("renderer", "classic");
  } catch (error) {
    notify(`The size ${quote(size)} cannot be used. ${sentence(error)}`);
  }
}

function imposeView({ game, options, notify }: Context, view: string): void {
  const { isOptionValue } = options.engine;
  if (isOptionValue("renderer", view)) {
    game.impose("renderer", view);
    return;
  }
  const isSharp = view === "sharp";
  if (isOptionValue("view", view)) game.impose("view", view);
  else if (!isSharp) {
    notify(
      `There is no view ${quote(view)}. Try classic, sharp, rebirth, deluxe, wide, amiga or amiga-full.`,
    );
    return;
  }
  game.impose("renderer", "classic");
  game.impose("resolution", isSharp ? "auto" : "320x240");
  game.impose("shape", isSharp ? "fill" : "4:3");
}
