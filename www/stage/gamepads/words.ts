// What a player is told of a gamepad's controls and of what they do.

import type { Rebinding } from "../../shared/engine";

// prettier-ignore
const STANDARD_BUTTONS = [
  "A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "Left stick pressed", "Right stick pressed",
  "D-pad up", "D-pad down", "D-pad left", "D-pad right",
];
const HAT = ["Hat up", "Hat right", "Hat down", "Hat left"];
/** Each half of each axis. */
// prettier-ignore
const STANDARD_STICKS = [
  "Left stick left", "Left stick right", "Left stick up", "Left stick down",
  "Right stick left", "Right stick right", "Right stick up", "Right stick down",
];
const STICK = ["Stick left", "Stick right", "Stick up", "Stick down"];

/** By their names in src/ui/controls/gamepads/role.rs. */
const ROWS: Record<string, string> = {
  forward: "Forward",
  "turn-left": "Turn left",
  "turn-right": "Turn right",
  fire: "Fire",
  menu: "Menu",
  map: "Map",
  rewind: "Rewind",
  "switch-view": "Switch view",
  "zoom-in": "Zoom in",
  "zoom-out": "Zoom out",
  "look-up": "Look up",
  "look-down": "Look down",
  back: "Backward",
  strafe: "Side-step while held",
  "step-left": "Side-step left",
  "step-right": "Side-step right",
  "look-left": "Turn left smoothly",
  "look-right": "Turn right smoothly",
};

export const rowLabel = (name: string) => ROWS[name] ?? name;

/** `control` is as the engine stores it: `b3`, `a1-` or `h9.2`. */
export function controlLabel(control: string, isStandard: boolean): string {
  const [kind, number, last] = [control.charAt(0), parseInt(control.slice(1)), control.slice(-1)];
  if (kind === "b") return (isStandard ? STANDARD_BUTTONS[number] : undefined) ?? `Button ${number + 1}`;
  if (kind === "h") return HAT[Number(last)] ?? "";
  const stick = (isStandard ? STANDARD_STICKS : STICK)[2 * number + Number(last === "+")];
  return stick ?? `Axis ${number + 1} ${last === "+" ? "+" : "−"}`;
}

export function describe({ control, before, after, heir }: Rebinding, isStandard: boolean): string {
  const [label, old] = [controlLabel(control, isStandard), rowLabel(before ?? "")];
  if (!after) return `${label} is no longer ${old}.`;
  if (after === before) return `${label} stays as ${old}, which needs another control first.`;
  if (!heir) return `${label} is now ${rowLabel(after)}.`;
  return `${label} is now ${rowLabel(after)}, and ${controlLabel(heir, isStandard)} is ${old}.`;
}
