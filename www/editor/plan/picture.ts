// Draws the plan.

import { type Draft, EXIT, type Point, START, type Thing } from "../model/draft";
import {
  CELL,
  clamp,
  directionOf,
  endsOf,
  frontOf,
  headingOf,
  lengthOf,
  middleOf,
  plus,
  runOf,
  type Segment,
  times,
  WORLD,
} from "../model/geometry";
import type { Selection } from "../model/selection";
import type { Desk } from "./desk";
import { arrowsOf, outlinesOf, type Role, rolesOf } from "./outlines";

/** Triggers and shapes are dashed too, so that colour is not all that tells them from walls. */
export const ROLES: Record<Role, { colour: string; isDashed?: boolean; label: string }> = {
  wall: { colour: "#ddd6c8", label: "Wall" },
  door: { colour: "#ffa02e", label: "Door" },
  switch: { colour: "#f2e266", label: "Changes texture" },
  moving: { colour: "#d08cff", label: "Turns or morphs" },
  shape: { colour: "#d08cff", isDashed: true, label: "Morphs to" },
  trigger: { colour: "#63a8ff", isDashed: true, label: "Trigger" },
  exit: { colour: "#55e67a", isDashed: true, label: "Exit" },
};
const [OUTSIDE, ROCK, FLOOR, SELECTED] = ["#060608", "#111014", "#2b2926", "#4ff0e6"];

class Picture {
  readonly #scale: number;

  constructor(
    readonly pen: CanvasRenderingContext2D,
    readonly desk: Desk,
    readonly draft: Draft,
    readonly selection: Selection,
  ) {
    this.#scale = desk.view.value.scale;
  }

  #path(runs: Point[][]): void {
    this.pen.beginPath();
    for (const run of runs) {
      for (const [at, point] of run.entries())
        this.pen[at ? "lineTo" : "moveTo"](...this.desk.pixelOf(point));
    }
  }

  #stroke(runs: Point[][], colour: string, width: number, isDashed = false): void {
    this.#path(runs);
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width });
    this.pen.setLineDash(isDashed ? [6, 4] : []);
    this.pen.stroke();
  }

  #fill(runs: Point[][], colour: string): void {
    this.#path(runs);
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  #dots(places: Point[], colour: string, radius: number): void {
    this.pen.fillStyle = colour;
    for (const [x, y] of places.map((place) => this.desk.pixelOf(place)))
      this.pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  #ring(place: Point, colour: string, radius: number): void {
    this.pen.beginPath();
    this.pen.arc(...this.desk.pixelOf(place), radius, 0, 2 * Math.PI);
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: 2 });
    this.pen.setLineDash([]);
    this.pen.stroke();
  }

  #tag(place: Point, text: string, colour: string, [right, down] = [0, 0]): void {
    const [[x, y], width] = [this.desk.pixelOf(place), 7 * text.length + 6];
    this.pen.fillStyle = OUTSIDE;
    this.pen.fillRect(x + right - width / 2, y + down - 7, width, 14);
    this.pen.fillStyle = colour;
    this.pen.fillText(text, x + right, y + down + 4);
  }

  /** The place that is some pixels from another, towards a heading. */
  #towards(place: Point, heading: number, pixels: number): Point {
    return plus(place, times(directionOf(heading), pixels / this.#scale));
  }

  ground(): void {
    const { pen, desk } = this;
    const { width, height } = desk.size.value;
    Object.assign(pen, { fillStyle: OUTSIDE, font: "600 11px system-ui, sans-serif", textAlign: "center" });
    pen.fillRect(0, 0, width, height);
    const corners = [
      { x: 0, z: 0 },
      { x: 0, z: WORLD },
      { x: WORLD, z: WORLD },
      { x: WORLD, z: 0 },
    ];
    this.#fill([corners], ROCK);
    this.#fill(outlinesOf(this.draft), FLOOR);
    if (!desk.hasGrid.value) return;
    const [[west, south], [east, north]] = [
      desk.pixelOf({ x: 0, z: 0 }),
      desk.pixelOf({ x: WORLD, z: WORLD }),
    ];
    const [left, top] = [Math.max(west, 0), Math.max(north, 0)];
    pen.fillStyle = "#ffffff12";
    for (const step of new Set([desk.step, CELL])) {
      for (let at = 0; at <= WORLD && step * this.#scale >= 7; at += step) {
        const [x, y] = desk.pixelOf({ x: at, z: at });
        if (x >= 0 && x < width) pen.fillRect(Math.floor(x), top, 1, Math.min(south, height) - top);
        if (y >= 0 && y < height) pen.fillRect(left, Math.floor(y), Math.min(east, width) - left, 1);
      }
    }
  }

  arrows(): void {
    const runs = (arrow: Segment) => {
      const back = headingOf(runOf(arrow)) + 128;
      const tip = this.#towards(arrow.right, back, Math.min(12, (lengthOf(arrow) * this.#scale) / 4));
      return [
        [arrow.left, tip],
        [this.#towards(tip, back - 18, 9), tip, this.#towards(tip, back + 18, 9)],
      ];
    };
    const arrows = arrowsOf(this.draft);
    this.#stroke(arrows.flatMap(runs), arrows.length > 24 ? "#63a8ff48" : "#63a8ff99", 1);
    this.#stroke(
      arrows.filter(({ ids }) => ids.some((id) => this.selection.ids.has(id))).flatMap(runs),
      "#a9d0ff",
      2,
    );
  }

  lines(): void {
    const [{ lines }, { ids, corner }, roleOf] = [this.draft, this.selection, rolesOf(this.draft)];
    const tick = (line: Segment) => [
      middleOf(line),
      plus(middleOf(line), times(frontOf(line), Math.min(6 / this.#scale, 48))),
    ];
    this.#stroke(lines.filter(({ id }) => ids.has(id)).map(endsOf), `${SELECTED}90`, 9);
    for (const [role, { colour, isDashed }] of Object.entries(ROLES)) {
      const own = lines.filter((line) => roleOf(line) === role);
      this.#stroke(
        [...own.map(endsOf), ...(isDashed ? [] : own.map(tick))],
        colour,
        role === "door" ? 4 : 2,
        isDashed,
      );
    }
    if (this.#scale > 0.07) {
      this.#dots(
        lines.flatMap(({ kind, left, right }) => (kind === "wall" ? [left] : [left, right])),
        "#fff",
        2,
      );
      for (const line of lines.filter(({ kind }) => kind === "trigger")) {
        const label = line.event === EXIT ? "EXIT" : String(line.event);
        this.#tag(
          plus(line.left, times(runOf(line), line.event === EXIT ? 0.5 : 0.25)),
          label,
          ROLES[roleOf(line)].colour,
        );
      }
    }
    if (corner) this.#dots([corner.at], SELECTED, 6);
  }

  #thing({ id, kind, at, heading, event }: Thing): void {
    const sprite = this.desk.session.art.sprites.get(kind);
    const radius = clamp(64 * this.#scale, 8, 48);
    const isStart = kind.startsWith("player");
    if (sprite) {
      const [[x, y], zoom] = [
        this.desk.pixelOf(at),
        Math.min((2 * radius) / Math.max(sprite.width, sprite.height), 3),
      ];
      this.pen.drawImage(
        sprite,
        x - (sprite.width * zoom) / 2,
        y - (sprite.height * zoom) / 2,
        sprite.width * zoom,
        sprite.height * zoom,
      );
    }
    const colour = this.selection.ids.has(id)
      ? SELECTED
      : isStart
        ? "#fff"
        : sprite
          ? undefined
          : ROLES.trigger.colour;
    if (colour) this.#ring(at, colour, radius);
    const nose = [-10, 0, 10].map((turn) => this.#towards(at, heading + turn, radius + (turn ? 1 : 7)));
    this.#fill([nose], colour ?? "#b3aa9d");
    if (isStart) this.#tag(at, `P${kind.slice(-1)}`, "#fff", [0, radius + 9]);
    else if (event !== START && this.#scale > 0.1)
      this.#tag(at, String(event), ROLES.trigger.colour, [radius, -radius]);
  }

  things(): void {
    for (const thing of this.draft.things) this.#thing(thing);
  }

  /** The problems' places, the gesture in progress and the cursor. */
  marks(): void {
    const { desk } = this;
    for (const { severity, place } of desk.session.review.value?.problems ?? []) {
      if (place) this.#ring({ x: place[0], z: place[1] }, severity === "error" ? "#ff6b5e" : "#ffd34e", 17);
    }
    const [cursor, points, box] = [desk.cursor.value, desk.points.value, desk.box.value];
    this.#stroke([[...points, cursor]], SELECTED, 2);
    this.#dots(points, SELECTED, 4);
    if (box)
      this.#fill(
        [[box[0], { x: box[0].x, z: box[1].z }, box[1], { x: box[1].x, z: box[0].z }]],
        `${SELECTED}28`,
      );
    const sight = [-36, 36].map((turn) => this.#towards(cursor, desk.heading.value + turn, 44));
    this.#fill([[cursor, ...sight]], "#ffb34730");
    this.#ring(cursor, "#ffb347", 4);
  }
}

export function drawPlan(pen: CanvasRenderingContext2D, desk: Desk): void {
  const { ghost, draft, selection } = desk.session;
  const picture = new Picture(
    pen,
    desk,
    ghost.value?.draft ?? draft.value,
    ghost.value?.selection ?? selection.value,
  );
  picture.ground();
  picture.arrows();
  picture.lines();
  picture.things();
  picture.marks();
}
