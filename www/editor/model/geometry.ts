// Points and lines on the plan, where x runs east and z north.

import type { Point } from "#wasm/gloom-editor";

export interface Segment {
  left: Point;
  right: Point;
}

/** A cell's side, which is also a wall's height and a texture's width. */
export const CELL = 256;
export const WORLD = 32 * CELL;

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, z: a.z + b.z });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, z: a.z - b.z });
export const times = ({ x, z }: Point, factor: number): Point => ({ x: x * factor, z: z * factor });
export const dot = (a: Point, b: Point) => a.x * b.x + a.z * b.z;
export const cross = (a: Point, b: Point) => a.x * b.z - a.z * b.x;
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.z - b.z);
export const same = (a: Point, b: Point) => a.x === b.x && a.z === b.z;
export const keyOf = ({ x, z }: Point) => `${x} ${z}`;

export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

/** The nearest place that a map can hold. */
export const whole = ({ x, z }: Point, step = 1): Point => ({
  x: clamp(Math.round(x / step) * step, 0, WORLD),
  z: clamp(Math.round(z / step) * step, 0, WORLD),
});

export const runOf = ({ left, right }: Segment) => minus(right, left);
export const lengthOf = ({ left, right }: Segment) => distance(left, right);
export const along = (line: Segment, part: number) => plus(line.left, times(runOf(line), part));
export const middleOf = (line: Segment) => along(line, 0.5);
export const endsOf = ({ left, right }: Segment) => [left, right];
export const flipped = <Line extends Segment>(line: Line): Line => ({
  ...line,
  left: line.right,
  right: line.left,
});

/** One unit towards the side from which a wall is seen. */
export function frontOf(line: Segment): Point {
  const { x, z } = times(runOf(line), 1 / (lengthOf(line) || 1));
  return { x: z, z: -x };
}

export const shifted = ({ left, right }: Segment, by: Point): Segment => ({
  left: plus(left, by),
  right: plus(right, by),
});

/** The part of the way along a line that a point is beside: below 0 or above 1 past its ends. */
export const partBeside = (line: Segment, point: Point) =>
  dot(runOf(line), minus(point, line.left)) / (dot(runOf(line), runOf(line)) || 1);

export const nearestOn = (line: Segment, point: Point) => along(line, clamp(partBeside(line, point), 0, 1));
export const distanceTo = (line: Segment, point: Point) => distance(nearestOn(line, point), point);

/** How far along `line`, or its continuation, it meets `other`. */
export function crossing(line: Segment, other: Segment): number | undefined {
  const [run, otherRun, offset] = [runOf(line), runOf(other), minus(other.left, line.left)];
  const onOther = cross(offset, run) / cross(run, otherRun);
  return onOther > -1e-9 && onOther < 1 + 1e-9 ? cross(offset, otherRun) / cross(run, otherRun) : undefined;
}

/** A room's walls go once round a place in it, clockwise. A gap takes away only its share of that turn. */
export function encloses(walls: Segment[], point: Point): boolean {
  let turn = 0;
  for (const { left, right } of walls) {
    const [from, to] = [minus(left, point), minus(right, point)];
    turn += Math.atan2(cross(to, from), dot(from, to));
  }
  return turn > Math.PI;
}

/** The sides of a shape, facing inwards. */
export function sidesOf(corners: Point[]): Segment[] {
  const sides = corners.map((left, at) => ({ left, right: corners[(at + 1) % corners.length] ?? left }));
  const area = sides.reduce((sum, { left, right }) => sum + cross(left, right), 0);
  return area > 0 ? sides.map(flipped).reverse() : sides;
}

export const rectangle = (a: Point, b: Point): Point[] => [a, { x: a.x, z: b.z }, b, { x: b.x, z: a.z }];

/** The south-west and north-east corners of a box round some points. */
export function boundsOf(points: Point[]): [Point, Point] {
  const corner = (pick: (a: number, b: number) => number) =>
    points.reduce(
      (a, b) => ({ x: pick(a.x, b.x), z: pick(a.z, b.z) }),
      points[0] ?? { x: WORLD / 2, z: WORLD / 2 },
    );
  return [corner(Math.min), corner(Math.max)];
}

export function centreOf(points: Point[]): Point {
  const [left, right] = boundsOf(points);
  return middleOf({ left, right });
}

/** In 256ths of a turn, clockwise from north, as the game has it. */
export const headingOf = ({ x, z }: Point) => Math.round((Math.atan2(x, z) * 128) / Math.PI) & 255;

export const directionOf = (heading: number): Point => ({
  x: Math.sin((heading * Math.PI) / 128),
  z: Math.cos((heading * Math.PI) / 128),
});

/** The one that measures least, if that is under `limit`. */
export function nearest<Item>(
  items: Item[],
  measure: (item: Item) => number,
  limit = Infinity,
): Item | undefined {
  let found: Item | undefined;
  for (const item of items) {
    const size = measure(item);
    if (size < limit) [found, limit] = [item, size];
  }
  return found;
}
