// What the maker has in hand: the tool and its choices, the cursor, and the part of the plan that shows.

import { signal } from "@preact/signals";
import { type Point, pointsOf, START, startOf } from "../model/draft";
import {
  boundsOf,
  CELL,
  centreOf,
  clamp,
  distance,
  endsOf,
  minus,
  nearest,
  plus,
  times,
  whole,
  WORLD,
} from "../model/geometry";
import type { Session } from "../work/session";

export type ToolName =
  "select" | "room" | "block" | "wall" | "door" | "trigger" | "exit" | "teleport" | "object" | "cabinet";

export const GRID_STEPS = [32, 64, 128, 256];
/** In pixels for each unit. */
const [FURTHEST, CLOSEST] = [0.03, 4];

export class Desk {
  readonly tool = signal<ToolName>("select");
  /** Where the tool has been clicked so far. */
  readonly points = signal<Point[]>([]);
  /** The corners of a box that is being dragged round things. */
  readonly box = signal<[Point, Point] | undefined>(undefined);
  readonly wallTexture;
  readonly doorTexture;
  readonly object = signal("marine");
  /** The one that brings the objects that are placed. */
  readonly event = signal(START);
  /** The one that a new trigger fires; 0 leaves the choice to the editor. */
  readonly triggerEvent = signal(0);

  /** The view is from here, and so is a game. */
  readonly cursor;
  readonly heading;
  readonly hasGrid = signal(true);
  readonly gridStep = signal(128);

  readonly view = signal({ centre: { x: WORLD / 2, z: WORLD / 2 }, scale: 0.2 });
  /** In CSS pixels. */
  readonly size = signal({ width: 0, height: 0 });

  constructor(readonly session: Session) {
    const start = startOf(session.draft.value);
    this.wallTexture = signal(session.art.catalogue.wall);
    this.doorTexture = signal(session.art.catalogue.door);
    this.cursor = signal(start?.at ?? this.view.value.centre);
    this.heading = signal(start?.heading ?? 0);
  }

  take(tool: ToolName): void {
    [this.tool.value, this.points.value, this.session.ghost.value] = [tool, [], undefined];
  }

  get step(): number {
    return this.hasGrid.value ? this.gridStep.value : 1;
  }

  /** The corner that is within `reach` of a place, or else the nearest place on the grid. */
  snap(place: Point, reach: number, except?: Point): Point {
    const corners = this.session.draft.value.lines.filter(({ kind }) => kind === "wall").flatMap(endsOf);
    const others = [...this.points.value, ...corners].filter(
      (corner) => !except || distance(corner, except) > 0,
    );
    return (
      nearest(
        others,
        (corner) => distance(corner, place),
        Math.min(reach, this.hasGrid.value ? this.step / 3 : reach),
      ) ?? whole(place, this.step)
    );
  }

  /** The place under a pixel of the plan. */
  placeAt(x: number, y: number): Point {
    const [{ centre, scale }, { width, height }] = [this.view.value, this.size.value];
    return { x: centre.x + (x - width / 2) / scale, z: centre.z - (y - height / 2) / scale };
  }

  pixelOf({ x, z }: Point): [number, number] {
    const [{ centre, scale }, { width, height }] = [this.view.value, this.size.value];
    return [(x - centre.x) * scale + width / 2, (centre.z - z) * scale + height / 2];
  }

  /** Zooms about a place, which stays where it is, and then slides the plan by some pixels. */
  zoom(factor: number, about = this.view.value.centre, [right, down] = [0, 0]): void {
    const before = this.view.value;
    const scale = clamp(before.scale * factor, FURTHEST, CLOSEST);
    const { x, z } = plus(about, times(minus(before.centre, about), before.scale / scale));
    const inWorld = (part: number) => clamp(part, 0, WORLD);
    this.view.value = { centre: { x: inWorld(x - right / scale), z: inWorld(z + down / scale) }, scale };
  }

  /** Shows the whole level, with room to add to it. */
  fit(): void {
    const points = pointsOf(this.session.draft.value);
    const [[low, high], { width, height }] = [boundsOf(points), this.size.value];
    const scale = Math.min(width / (high.x - low.x + 4 * CELL), height / (high.z - low.z + 2 * CELL), 0.25);
    this.view.value = { centre: centreOf(points), scale: Math.max(scale, FURTHEST) };
  }

  /** Puts the cursor at a place, and slides the plan if that is out of sight. */
  goTo(place: Point): void {
    const [[x, y], { width, height }] = [this.pixelOf(place), this.size.value];
    const past = (at: number, length: number) => clamp(at, length / 8, length - length / 8) - at;
    this.cursor.value = place;
    this.zoom(1, undefined, [past(x, width), past(y, height)]);
  }
}
