// What is put into rooms in one go: doors, triggers, teleports, objects and the Defender cabinet.

import {
  adding,
  type Draft,
  eventsInUse,
  fixedWalls,
  freeEvent,
  idsAfter,
  newTrigger,
  newWall,
  ONCE,
  type Point,
  Refusal,
  REPEATING,
  START,
  type Texture,
  type Thing,
  tidy,
  triggersOf,
} from "./draft";
import {
  along,
  CELL,
  clamp,
  crossing,
  distanceTo,
  flipped,
  frontOf,
  headingOf,
  lengthOf,
  middleOf,
  nearest,
  partBeside,
  plus,
  runOf,
  type Segment,
  shifted,
  times,
  whole,
} from "./geometry";
import { remoteness } from "./walking";

/** The game's own file for the cabinet: two pictures that it draws with, and then the cabinet at rest. */
export const CABINET_FILE = "txt1_0";

const WIDEST_SPAN = 8 * CELL;

/** The line through a place in one direction, from wall to wall. */
function chord(walls: Segment[], through: Point, direction: Point): Segment | undefined {
  const line = { left: through, right: plus(through, direction) };
  const parts = walls.flatMap((wall) => crossing(line, wall) ?? []);
  const [from, to] = [-1, 1].map((way) =>
    nearest(
      parts.filter((part) => part * way >= 0),
      Math.abs,
    ),
  );
  return from && to ? { left: along(line, from), right: along(line, to) } : undefined;
}

/** The shortest line from wall to wall through a place, which nobody can pass that place without crossing. */
export function spanAt(draft: Draft, place: Point): Segment {
  const walls = fixedWalls(draft);
  const closest = [...walls].sort((a, b) => distanceTo(a, place) - distanceTo(b, place)).slice(0, 4);
  const directions = [{ x: 1, z: 0 }, { x: 0, z: 1 }, ...closest.map(frontOf)];
  const span = nearest(
    directions.flatMap((way) => chord(walls, place, way) ?? []),
    lengthOf,
    WIDEST_SPAN + 1,
  );
  if (!span) throw new Refusal("Click between two walls, or drag a line.");
  return span;
}

/** A door that faces the way from which a player comes, with the trigger that opens it. */
export function addDoor(draft: Draft, across: Segment, texture: Texture): Draft {
  const before = (face: Segment, units: number) => shifted(face, times(frontOf(face), units));
  const face =
    nearest([across, flipped(across)], (side) => remoteness(draft, middleOf(before(side, 48)))) ?? across;
  // In a room, a player could walk round a line that is further off.
  const far = chord(fixedWalls(draft), middleOf(before(face, 192)), runOf(face));
  const line = far && lengthOf(far) < lengthOf(face) + 2 ? far : before(face, 64);
  const [nextId, event] = [idsAfter(draft), freeEvent(draft)];
  const door = newWall(nextId(), face, texture);
  return adding(draft, {
    lines: [door, newTrigger(nextId(), line, event)],
    effects: [{ id: nextId(), event, walls: [door.id], change: { kind: "open" } }],
  });
}

/** An event that has something to do and no trigger, or else a free one. */
export function eventForTrigger(draft: Draft): number {
  const used = eventsInUse(draft);
  const waiting = [...ONCE, ...REPEATING].find(
    (event) => used.has(event) && triggersOf(draft, event).length === 0,
  );
  return waiting ?? freeEvent(draft);
}

export const addTrigger = (draft: Draft, line: Segment, event: number) =>
  adding(draft, { lines: [newTrigger(idsAfter(draft)(), line, event)] });

/** A player has only one start, which is there from the first. */
export function addThing(draft: Draft, thing: Omit<Thing, "id">): Draft {
  const isStart = thing.kind.startsWith("player");
  const things = draft.things.filter(({ kind }) => !isStart || kind !== thing.kind);
  return {
    ...draft,
    things: [...things, { ...thing, id: idsAfter(draft)(), event: isStart ? START : thing.event }],
  };
}

/** A cross of triggers, and the place that it leads to. */
export function addTeleport(draft: Draft, pad: Point, arrival: Point): Draft {
  const event = freeEvent(draft, REPEATING);
  const arms = [
    { x: 64, z: 0 },
    { x: 0, z: 64 },
  ].map((arm) => ({ left: plus(pad, times(arm, -1)), right: plus(pad, arm) }));
  const withPad = arms.reduce((result, arm) => addTrigger(result, arm, event), draft);
  return addThing(withPad, { kind: "teleport", at: arrival, heading: 0, event });
}

/** Makes a stretch of the nearest wall a cabinet, laid out as the game's own are. */
export function addCabinet(draft: Draft, place: Point): Draft {
  const wall = nearest(fixedWalls(draft), (line) => distanceTo(line, place), CELL / 2);
  if (!wall || lengthOf(wall) < CELL - 1)
    throw new Refusal("Click on a wall that is at least one cell long.");
  const [nextId, event, half] = [idsAfter(draft), freeEvent(draft), CELL / 2 / lengthOf(wall)];
  const middle = clamp(partBeside(wall, place), half, 1 - half);
  const [left, right] = [whole(along(wall, middle - half)), whole(along(wall, middle + half))];
  const screen = newWall(nextId(), { left, right }, `${CABINET_FILE} 2`);
  const before = (units: number) => shifted(screen, times(frontOf(screen), units));
  const rest = [{ right: left }, { left: right }].map((end) => ({
    ...wall,
    ...end,
    id: nextId(),
    repeats: 0,
  }));
  const trigger = newTrigger(
    nextId(),
    { left: along(before(32), 3 / 8), right: along(before(32), 5 / 8) },
    event,
  );
  const heading = headingOf(times(frontOf(screen), -1));
  return tidy(
    adding(
      { ...draft, lines: draft.lines.filter((line) => line !== wall) },
      {
        lines: [...rest, screen, trigger],
        things: [{ id: nextId(), kind: "cabinet", at: whole(middleOf(before(160))), heading, event }],
        effects: [
          {
            id: nextId(),
            event,
            walls: [screen.id],
            change: { kind: "texture", texture: `${CABINET_FILE} 0` },
          },
        ],
      },
    ),
  );
}
