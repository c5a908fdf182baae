// Everything that has a key: one row each. The buttons and the list of keys come from these rows too.

import { plus, times, whole } from "../model/geometry";
import { copy, move, NOTHING, paste, remove, rotate, selecting } from "../model/selection";
import { flip, split } from "../model/walls";
import type { Editor } from "../work/editor";
import type { Pose } from "../work/trial";
import { type Desk, GRID_STEPS, type ToolName } from "./desk";
import type { Hand } from "./hand";
import { TOOLS } from "./tools";

/** What a command works on. */
export interface Bench {
  editor: Editor;
  desk: Desk;
  hand: Hand;
  play(pose?: Pose): void;
}

export interface Command {
  label: string;
  /** Such as `Ctrl+Shift+z`. A Mac's Command counts as Ctrl. */
  keys: string[];
  run(bench: Bench): unknown;
  /** Whether its key is the plan's only while that has the focus, being one that other controls use. */
  needsPlan?: boolean;
  /** Whether holding its key does it again. */
  repeats?: boolean;
}

const hasSelection = ({ session }: Desk) => session.selection.value.ids.size > 0;

function copySelection({ editor, desk }: Bench): void {
  if (hasSelection(desk)) editor.clipboard = copy(desk.session.draft.value, desk.session.selection.value);
}

function pasteAtCursor({ editor: { clipboard }, desk }: Bench): void {
  if (desk.session.edit((draft) => clipboard && paste(draft, clipboard, desk.cursor.value, desk.step)))
    desk.take("select");
}

function backOut({ desk }: Bench): void {
  if (desk.points.value.length > 0) desk.take(desk.tool.value);
  else if (desk.tool.value !== "select") desk.take("select");
  else desk.session.selection.value = NOTHING;
}

function undo({ desk }: Bench): void {
  const { session, points } = desk;
  if (points.value.length > 0) points.value = points.value.slice(0, -1);
  else session.travel(session.past, session.future);
  session.ghost.value = undefined;
}

function refineGrid({ desk: { gridStep, hasGrid } }: Bench): void {
  [gridStep.value, hasGrid.value] = [GRID_STEPS.at(GRID_STEPS.indexOf(gridStep.value) - 1) ?? 128, true];
}

const turning = (label: string, key: string, degrees: number): Command => ({
  label,
  keys: [key],
  run: ({ desk }) => desk.session.edit((draft, selection) => rotate(draft, selection, degrees)),
});

const looking = (label: string, key: string, turn: number): Command => ({
  label,
  keys: [key],
  repeats: true,
  run: ({ desk: { heading } }) => (heading.value = (heading.value + turn) & 255),
});

/** The keyboard's aim is the cursor itself. */
const aimOf = (desk: Desk, adds = false, at = desk.cursor.value) => ({
  at,
  reach: Math.max(desk.step / 4, 16),
  adds,
});

export const COMMANDS = {
  play: {
    label: "Play from the cursor",
    keys: ["p"],
    run: (bench) => bench.play({ at: bench.desk.cursor.value, heading: bench.desk.heading.value }),
  },
  playFromStart: { label: "Play from the start", keys: ["Shift+p"], run: (bench) => bench.play() },
  lookLeft: looking("Look left", "q", -16),
  lookRight: looking("Look right", "e", 16),
  undo: { label: "Undo", keys: ["Ctrl+z"], repeats: true, run: undo },
  redo: {
    label: "Redo",
    keys: ["Ctrl+Shift+z", "Ctrl+y"],
    repeats: true,
    run: ({ desk: { session } }) => session.travel(session.future, session.past),
  },
  copy: { label: "Copy", keys: ["Ctrl+c"], run: copySelection },
  cut: {
    label: "Cut",
    keys: ["Ctrl+x"],
    run: (bench) => (copySelection(bench), bench.desk.session.edit(remove)),
  },
  paste: { label: "Paste", keys: ["Ctrl+v"], run: pasteAtCursor },
  remove: { label: "Delete", keys: ["Delete", "Backspace"], run: ({ desk }) => desk.session.edit(remove) },
  all: {
    label: "Select all",
    keys: ["Ctrl+a"],
    run({ desk }) {
      const { lines, things } = desk.session.draft.value;
      desk.take("select");
      desk.session.selection.value = selecting([...lines, ...things]);
    },
  },
  rotateLeft: turning("Rotate left", ",", -15),
  rotateRight: turning("Rotate right", ".", 15),
  flip: { label: "Turn round", keys: ["f"], run: ({ desk }) => desk.session.edit(flip) },
  split: { label: "Split", keys: ["s"], run: ({ desk }) => desk.session.edit(split) },
  backOut: { label: "Cancel, or select nothing", keys: ["Escape"], run: backOut },
  click: {
    label: "Click at the cursor",
    keys: ["Enter"],
    needsPlan: true,
    run: ({ hand, desk }) => hand.click(aimOf(desk)),
  },
  add: {
    label: "Add what is at the cursor to the selection",
    keys: ["Shift+Enter"],
    needsPlan: true,
    run: ({ hand, desk }) => hand.click(aimOf(desk, true)),
  },
  grid: { label: "Grid", keys: ["g"], run: ({ desk: { hasGrid } }) => (hasGrid.value = !hasGrid.value) },
  gridStep: { label: "Change the grid's step", keys: ["Shift+g"], run: refineGrid },
  zoomIn: { label: "Zoom in", keys: ["+", "="], repeats: true, run: ({ desk }) => desk.zoom(1.4) },
  zoomOut: { label: "Zoom out", keys: ["-"], repeats: true, run: ({ desk }) => desk.zoom(1 / 1.4) },
  fit: { label: "Show all", keys: ["0"], run: ({ desk }) => desk.fit() },
  save: {
    label: "Save, which happens by itself",
    keys: ["Ctrl+s"],
    run: ({ editor }) => editor.say("Your work is saved as you go. Share has it as a file."),
  },
  keys: { label: "Keys", keys: ["?"], run: ({ editor }) => (editor.dialog.value = "keys") },
} satisfies Record<string, Command>;

const ARROWS = {
  ArrowUp: { x: 0, z: 1 },
  ArrowRight: { x: 1, z: 0 },
  ArrowDown: { x: 0, z: -1 },
  ArrowLeft: { x: -1, z: 0 },
};

const arrowCommands = Object.entries(ARROWS).flatMap(([key, way]): Command[] => {
  const stride = (desk: Desk) => (desk.hasGrid.value ? desk.step : 16);
  const walk = ({ desk, hand }: Bench) => {
    const step = stride(desk) / (TOOLS[desk.tool.value].finish ? 1 : 2);
    desk.goTo(whole(plus(desk.cursor.value, times(way, step)), desk.hasGrid.value ? step : 1));
    hand.hover(aimOf(desk));
  };
  const nudge = ({ desk }: Bench) =>
    desk.session.edit((draft, selection) => move(draft, selection, times(way, stride(desk))));
  return [walk, nudge].map((run, shifted) => ({
    label: "",
    keys: [shifted ? `Shift+${key}` : key],
    needsPlan: true,
    repeats: true,
    run,
  }));
});

const toolCommands = Object.entries(TOOLS).map(([name, { label, key }]): Command => ({
  label,
  keys: [key],
  run: ({ desk }) => desk.take(name as ToolName),
}));

/** Runs the command that a key is for, unless the key is being typed into something. */
export function handleKey(event: KeyboardEvent, bench: Bench): void {
  const { key, ctrlKey, metaKey, shiftKey, altKey, repeat } = event;
  const target = event.target as Element;
  if (
    altKey ||
    target.closest("dialog") ||
    (target.matches("input:not([type=checkbox], [type=radio]), textarea") && key !== "Escape")
  )
    return;
  // Which signs need Shift depends on the keyboard.
  const hasShift = shiftKey && /^[a-z]/i.test(key);
  const name = `${ctrlKey || metaKey ? "Ctrl+" : ""}${hasShift ? "Shift+" : ""}${key.length === 1 ? key.toLowerCase() : key}`;
  const all: Command[] = [...Object.values(COMMANDS), ...arrowCommands, ...toolCommands];
  const command = all.find(
    ({ keys, needsPlan }) => keys.includes(name) && (!needsPlan || target.id === "plan"),
  );
  if (!command) return;
  event.preventDefault();
  // An edit in the middle of a drag would change what is being dragged.
  if ((!repeat || command.repeats) && !bench.desk.session.isBusy.value) command.run(bench);
}
