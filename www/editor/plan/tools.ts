// The tools that add to a level: one row each.

import { type Draft, EXIT, type Point } from "../model/draft";
import {
  addCabinet,
  addDoor,
  addTeleport,
  addThing,
  addTrigger,
  eventForTrigger,
  spanAt,
} from "../model/fittings";
import { headingOf, minus, rectangle, same, type Segment } from "../model/geometry";
import { drawWalls, paint } from "../model/rooms";
import type { Desk, ToolName } from "./desk";

export interface Tool {
  label: string;
  /** As `KeyboardEvent.key` names it. */
  key: string;
  hint: string;
  /** A path in a square of 24. */
  icon: string;
  /** Whether it snaps to half the grid's step, and so to the middle of a corridor. */
  isFine?: boolean;
  /** What some clicks make. `undefined` if it needs more. */
  click?(desk: Desk, draft: Draft, last: Point, earlier: Point[]): Draft | undefined;
  drag?(desk: Desk, draft: Draft, line: Segment): Draft;
  /** What the clicks so far make, for a tool that takes any number. */
  finish?(desk: Desk, draft: Draft, points: Point[]): Draft;
  /** Called once it has made something. */
  after?(desk: Desk, draft: Draft): void;
}

function shapeTool(isOpen: boolean): Partial<Tool> {
  const finish = (desk: Desk, draft: Draft, points: Point[]) =>
    paint(
      draft,
      points.length === 2 ? rectangle(...(points as [Point, Point])) : points,
      isOpen,
      desk.wallTexture.value,
    );
  return {
    finish,
    click: (desk, draft, last, earlier) =>
      earlier.length > 2 && earlier[0] && same(last, earlier[0]) ? finish(desk, draft, earlier) : undefined,
    drag: (desk, draft, { left, right }) => finish(desk, draft, [left, right]),
  };
}

function spanTool(drag: NonNullable<Tool["drag"]>): Partial<Tool> {
  return { isFine: true, drag, click: (desk, draft, place) => drag(desk, draft, spanAt(draft, place)) };
}

const place = (desk: Desk, draft: Draft, at: Point, heading: number) =>
  addThing(draft, { kind: desk.object.value, at, heading, event: desk.event.value });

export const TOOLS: Record<ToolName, Tool> = {
  select: {
    label: "Select",
    key: "v",
    hint: "Click a wall, a corner or an object, or drag a box round several. Drag to move them.",
    icon: "M6 3v16l4-4 3 6 3-1.500-3-6h6z",
  },
  room: {
    label: "Room",
    key: "r",
    hint: "Drag a rectangle, or click each corner and then the first. Rooms that touch open into each other.",
    icon: "M3 4h11v7h7v9H3z",
    ...shapeTool(true),
  },
  block: {
    label: "Block",
    key: "b",
    hint: "Drag a rectangle in a room, or click each corner, to make a pillar or to fill floor in.",
    icon: "M6 6h12v12H6zM6 12l6-6M6 18L18 6M12 18l6-6",
    ...shapeTool(false),
  },
  wall: {
    label: "Wall",
    key: "w",
    hint: "Drag a thin wall, or click each corner and the last one twice.",
    icon: "M4 19L11 6l9 5",
    drag: (desk, draft, { left, right }) => drawWalls(draft, [left, right], desk.wallTexture.value),
    click: (desk, draft, last, earlier) =>
      earlier.length > 2 && earlier[0] && same(last, earlier[0])
        ? drawWalls(draft, [...earlier, last], desk.wallTexture.value)
        : undefined,
    finish: (desk, draft, points) => drawWalls(draft, points, desk.wallTexture.value),
  },
  door: {
    label: "Door",
    key: "d",
    hint: "Click in a corridor. The door comes with the trigger that opens it.",
    icon: "M6 21V3h12v18M3 21h18M14 12v1",
    ...spanTool((desk, draft, line) => addDoor(draft, line, desk.doorTexture.value)),
  },
  trigger: {
    label: "Trigger",
    key: "t",
    hint: "Click in a corridor, or drag a line. Then place the ambush that crossing it brings.",
    icon: "M13 2L5 14h6l-1 8 9-12h-6z",
    ...spanTool((desk, draft, line) =>
      addTrigger(draft, line, desk.triggerEvent.value || eventForTrigger(draft)),
    ),
    after(desk, { lines, things, effects }) {
      const event = lines.at(-1)?.event ?? 0;
      if ([...things, ...effects].some((other) => other.event === event)) return;
      desk.event.value = event;
      desk.take("object");
      desk.session.say(`This trigger fires event ${event}. Click where its monsters should appear.`);
    },
  },
  object: {
    label: "Object",
    key: "o",
    hint: "Click to place it. Drag to say which way it faces.",
    icon: "M12 3a3 3 0 100 6 3 3 0 000-6zM6 21v-6a6 5 0 0112 0v6",
    isFine: true,
    click: (desk, draft, at) => place(desk, draft, at, desk.object.value.startsWith("player") ? 0 : 128),
    drag: (desk, draft, { left, right }) => place(desk, draft, left, headingOf(minus(right, left))),
  },
  exit: {
    label: "Exit",
    key: "x",
    hint: "Click in a corridor, or drag a line. Crossing it ends the level.",
    icon: "M5 21V3M5 4h14l-3 4 3 4H5",
    ...spanTool((_, draft, line) => addTrigger(draft, line, EXIT)),
  },
  teleport: {
    label: "Teleport",
    key: "l",
    hint: "Click where it is, and then where it leads.",
    icon: "M4 18a3 2 0 106 0 3 2 0 00-6 0M7 14C7 7 12 6 19 6M16 3l4 3-4 3",
    isFine: true,
    click: (_, draft, arrival, [pad]) => pad && addTeleport(draft, pad, arrival),
    drag: (_, draft, { left, right }) => addTeleport(draft, left, right),
  },
  cabinet: {
    label: "Defender",
    key: "c",
    hint: "Click on a wall to put the arcade cabinet there. Winning it gives a life.",
    icon: "M7 3h10v10l2 2v6H5v-6l2-2zM10 6h4v4h-4z",
    isFine: true,
    click: (_, draft, at) => addCabinet(draft, at),
  },
};
