// Works any HTML panel with a gamepad.

import { treeOf } from "../../shared/dom";

/** Buttons of the standard layout. */
const [CONFIRM, CANCEL] = [1 << 0, (1 << 1) | (1 << 8)];
const [UP, DOWN, LEFT, RIGHT] = [1 << 12, 1 << 13, 1 << 14, 1 << 15];

/** The buttons, with the left stick's lean forwards or back as one more cross. */
export const withStick = (buttons: number, lean: number) =>
  buttons | (lean < -0.5 ? UP : 0) | (lean > 0.5 ? DOWN : 0);

/** A script cannot work an open list, so a list goes on to its next choice instead. */
function press(control: HTMLElement | undefined): void {
  if (!(control instanceof HTMLSelectElement)) return control?.click();
  const choices = [...control.options].filter(({ disabled }) => !disabled);
  const next = choices.find(({ index }) => index > control.selectedIndex) ?? choices[0];
  if (next) next.selected = true;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Moves through an HTML panel's controls, presses one, or closes the panel. */
export function operate(panel: HTMLDialogElement, pressed: number): void {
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
