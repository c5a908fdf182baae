// What a player is told of a gamepad's controls and of what they do.

import type { Rebinding } from "../../shared/engine";

// prettier-ignore
const STANDARD_BUTTONS = [
  "A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "Left stick pressed", "Right stick pressed",
  "D-pad up", "D-pad down", "D-pad left", "D-pad right",
];
const HAT_DIRECTIONS = ["up", "right", "down", "left"];
const STICK_DIRECTIONS = ["left", "right", "up", "down"];

/** The rows whose own names would not do. */
const ROWS: Record<string, string> = {
  back: "Backward",
  strafe: "Side-step while held",
  "step-left": "Side-step left",
  "step-right": "Side-step right",
  "look-left": "Turn left smoothly",
  "look-right": "Turn right smoothly",
};

export const rowLabel = (name: string) =>
  ROWS[name] ?? name.charAt(0).toUpperCase() + name.slice(1).replace("-", " ");

/** `control` is as the engine stores it: `b3`, `a1-` or `h9.2`. */
export function controlLabel(control: string, isStandard: boolean): string {
  const [kind, number, last] = [control.charAt(0), parseInt(control.slice(1)), control.slice(-1)];
  if (kind === "b") return (isStandard ? STANDARD_BUTTONS[number] : undefined) ?? `Button ${number + 1}`;
  if (kind === "h") return `Hat ${HAT_DIRECTIONS[Number(last)] ?? ""}`;
  const stick = (isStandard ? ["Left stick", "Right stick"] : ["Stick"])[number >> 1];
  const direction = STICK_DIRECTIONS[(number % 2) * 2 + Number(last === "+")] ?? "";
  return stick ? `${stick} ${direction}` : `Axis ${number + 1} ${last === "+" ? "+" : "−"}`;
}

export function describe({ control, before, after, heir }: Rebinding, isStandard: boolean): string {
  const [label, old] = [controlLabel(control, isStandard), rowLabel(before ?? "")];
  if (!after) return `${label} is no longer ${old}.`;
  if (after === before) return `${label} stays as ${old}, which needs another control first.`;
  return `${label} is now ${rowLabel(after)}${heir ? `, and ${controlLabel(heir, isStandard)} is ${old}` : ""}.`;
}
