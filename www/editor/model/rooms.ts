// Draws rooms, blocks and walls. A room that meets another opens into it, and a block fills what it covers.

import {
  adding,
  type Draft,
  fixedWalls,
  idsAfter,
  newWall,
  type Point,
  Refusal,
  type Texture,
  tidy,
} from "./draft";
import {
  along,
  cross,
  crossing,
  distance,
  distanceTo,
  keyOf,
  nearest,
  encloses,
  endsOf,
  flipped,
  frontOf,
  lengthOf,
  middleOf,
  partBeside,
  plus,
  type Segment,
  sidesOf,
  times,
  whole,
} from "./geometry";

/** As in the original editor. */
const LONGEST_WALL = 1024;
/** Corners are rounded to whole units, so lines that are this close are the same line. */
const SLACK = 1.5;
const HAIR = 1e-3;
const THINNEST = 8;
/** Where lines meet at a very sharp angle, rounding can leave a crack as long as this. */
const WIDEST_CRACK = 128;

/** Far enough from a gap in a room's walls to be plainly on one side of it. */
const PROBE = 64;

const part = (line: Segment, from: number, to: number) => ({
  left: whole(along(line, from)),
  right: whole(along(line, to)),
});

/** The stretches of a line, between the places where others meet it, that are wanted. Neighbours stay as one. */
function stretches(
  line: Segment,
  others: Segment[],
  isWanted: (side: (front: number) => Point) => boolean,
): Segment[] {
  const margin = SLACK / lengthOf(line);
  const touches = (other: Segment) => endsOf(other).filter((end) => distanceTo(line, end) < SLACK);
  const cuts = others
    .flatMap((other) => [crossing(line, other) ?? 0, ...touches(other).map((end) => partBeside(line, end))])
    .filter((cut) => cut > margin && cut < 1 - margin)
    .sort((a, b) => a - b);
  const kept: [number, number][] = [];
  let from = 0;
  for (const to of [...cuts, 1]) {
    if (to - from < margin) continue;
    const piece = { left: along(line, from), right: along(line, to) };
    const liesOnOther = others.some((other) => endsOf(piece).every((end) => distanceTo(other, end) < SLACK));
    const [middle, aside] = [middleOf(piece), liesOnOther ? SLACK : HAIR];
    const last = kept.at(-1);
    if (isWanted((front) => plus(middle, times(frontOf(line), front * aside)))) {
      if (last?.[1] === from) last[1] = to;
      else kept.push([from, to]);
    }
    from = to;
  }
  return kept.map(([start, end]) => part(line, start, end));
}

function inPieces(line: Segment): Segment[] {
  const count = Math.ceil(lengthOf(line) / LONGEST_WALL);
  return Array.from({ length: count }, (_, at) => part(line, at / count, (at + 1) / count));
}

/** The places at which more walls arrive than leave, and those at which more leave, once for each. */
function looseEnds(walls: Segment[]): [Point[], Point[]] {
  const without = (ends: Point[], others: Point[]) => {
    const counts = new Map<string, number>();
    for (const key of others.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
    return ends.filter(
      (end) => (counts.set(keyOf(end), (counts.get(keyOf(end)) ?? 0) - 1).get(keyOf(end)) ?? 0) < 0,
    );
  };
  const [lefts, rights] = [walls.map(({ left }) => left), walls.map(({ right }) => right)];
  return [without(rights, lefts), without(lefts, rights)];
}

/** The short walls that close the cracks which an edit has opened. */
function patches(before: Segment[], after: Segment[]): Segment[] {
  const wasLoose = new Set(looseEnds(before).flat().map(keyOf));
  const [arriving = [], leaving = []] = looseEnds(after).map((ends) =>
    ends.filter((end) => !wasLoose.has(keyOf(end))),
  );
  return arriving.flatMap((left) => {
    const right = nearest(leaving, (end) => distance(end, left), WIDEST_CRACK);
    return right ? leaving.splice(leaving.indexOf(right), 1).map(() => ({ left, right })) : [];
  });
}

function checkShape(sides: Segment[]): void {
  const sum = (measure: (side: Segment) => number) => sides.reduce((total, side) => total + measure(side), 0);
  const isInside = (part = 0) => part > HAIR && part < 1 - HAIR;
  if (
    sides.some((side) =>
      sides.some((other) => isInside(crossing(side, other)) && isInside(crossing(other, side))),
    )
  )
    throw new Refusal("A shape's sides may not cross each other.");
  if (sum(({ left, right }) => cross(right, left)) <= THINNEST * sum(lengthOf))
    throw new Refusal("That shape is too thin.");
}

/** Makes all of a shape open floor, or all of it solid. */
export function paint(draft: Draft, corners: Point[], isOpen: boolean, texture: Texture): Draft {
  const [inwards, walls, nextId] = [sidesOf(corners), fixedWalls(draft), idsAfter(draft)];
  checkShape(inwards);
  const isFixed = new Set(walls);
  // A wall goes once the floor is on both its sides, or on neither.
  const lines = draft.lines.flatMap((line) => {
    if (!isFixed.has(line)) return [line];
    const kept = stretches(line, inwards, (side) => !encloses(inwards, side(isOpen ? -1 : 1)));
    const isWhole = kept.length === 1 && kept.every((piece) => lengthOf(piece) === lengthOf(line));
    return isWhole
      ? [line]
      : kept.map((piece, at) => ({ ...line, ...piece, id: at ? nextId() : line.id, repeats: 0 }));
  });
  const added = (isOpen ? inwards : inwards.map(flipped).reverse())
    .flatMap((edge) =>
      stretches(edge, walls, (side) => [1, -1].every((front) => encloses(walls, side(front)) !== isOpen)),
    )
    .flatMap(inPieces);
  const withWalls = (base: Draft, all: Segment[]) =>
    adding(base, { lines: all.map((ends) => newWall(nextId(), ends, texture)) });
  const painted = withWalls({ ...draft, lines }, added);
  return tidy(withWalls(painted, patches(walls, fixedWalls(painted))));
}

/** Walls from corner to corner. Each faces the floor: both ways in a room, and inwards where it closes a gap. */
export function drawWalls(draft: Draft, corners: Point[], texture: Texture): Draft {
  const [walls, nextId] = [fixedWalls(draft), idsAfter(draft)];
  const runs = corners.slice(1).map((right, at) => ({ left: corners[at] ?? right, right }));
  const faces = runs.flatMap(inPieces).flatMap((line) => {
    const probe = (face: Segment) => plus(middleOf(face), times(frontOf(face), PROBE));
    const facingFloor = [line, flipped(line)].filter((face) => encloses(walls, probe(face)));
    return facingFloor.length > 0 ? facingFloor : [line];
  });
  return tidy(adding(draft, { lines: faces.map((ends) => newWall(nextId(), ends, texture)) }));
}
