// The choices of the tool in hand, or all about what is selected.

import { changing, EXIT, type Point, type Thing } from "../model/draft";
import { minus, WORLD } from "../model/geometry";
import { move, rotate, selected, selecting } from "../model/selection";
import { type Bench, COMMANDS } from "../plan/commands";
import type { Desk } from "../plan/desk";
import { TOOLS } from "../plan/tools";
import { Choice, CommandButton, eventName, eventOptions, NumberField, Section } from "./controls";
import { ObjectPicker, TexturePicker, thingName } from "./pickers";
import { WallFields } from "./wall-fields";

function ToolFields({ desk }: { desk: Desk }) {
  const [{ art, draft }, tool] = [desk.session, desk.tool.value];
  const texture = tool === "door" ? desk.doorTexture : TOOLS[tool].finish && desk.wallTexture;
  const { object, event, triggerEvent } = desk;
  return (
    <>
      {texture && (
        <div class="row">
          <TexturePicker
            art={art}
            label="Texture"
            value={texture.value}
            onChange={(chosen) => (texture.value = chosen)}
          />
          <span class="hint">The texture of what you draw</span>
        </div>
      )}
      {tool === "object" && (
        <>
          <Choice
            label="Appears"
            value={event.value}
            options={eventOptions(draft.value, event.value)}
            onChange={(chosen) => (event.value = chosen)}
          />
          <ObjectPicker art={art} value={object.value} onChange={(kind) => (object.value = kind)} />
        </>
      )}
      {tool === "trigger" && (
        <Choice
          label="Fires"
          value={triggerEvent.value}
          options={eventOptions(draft.value, triggerEvent.value, [[0, "An event that has no trigger yet"]])}
          onChange={(chosen) => (triggerEvent.value = chosen)}
        />
      )}
    </>
  );
}

function PlaceFields({ desk: { session }, at }: { desk: Desk; at: Point }) {
  const moveTo = (place: Point) =>
    session.edit((draft, selection) => move(draft, selection, minus(place, at)));
  return (
    <div class="row">
      <NumberField label="East" min={0} max={WORLD} value={at.x} onChange={(x) => moveTo({ ...at, x })} />
      <NumberField label="North" min={0} max={WORLD} value={at.z} onChange={(z) => moveTo({ ...at, z })} />
    </div>
  );
}

function ThingFields({ desk, things, first }: { desk: Desk; things: Thing[]; first: Thing }) {
  const { session } = desk;
  const set = (change: Partial<Thing>) =>
    session.edit((draft) => ({
      draft: { ...draft, things: changing(draft.things, selecting(things).ids, () => change) },
    }));
  const degrees = Math.round((first.heading * 360) / 256);
  return (
    <>
      <div class="row">
        <Choice
          label="Appears"
          value={first.event}
          options={eventOptions(session.draft.value, first.event)}
          onChange={(event) => set({ event })}
        />
        <NumberField
          label="Faces, in degrees"
          min={0}
          max={360}
          value={degrees}
          onChange={(to) => set({ heading: Math.round((to * 256) / 360) & 255 })}
        />
      </div>
      {things.length === 1 && <PlaceFields desk={desk} at={first.at} />}
      {things.every(({ kind }) => kind !== "teleport" && kind !== "cabinet") && (
        <ObjectPicker art={session.art} value={first.kind} onChange={(kind) => set({ kind })} />
      )}
    </>
  );
}

const counted = (count: number, name: string) =>
  count === 0 ? [] : [count === 1 ? `1 ${name}` : `${count} ${name}s`];

function SelectionFields({ bench }: { bench: Bench }) {
  const { desk } = bench;
  const { session } = desk;
  const [draft, selection] = [session.draft.value, session.selection.value];
  const { lines, things } = selected(draft, selection);
  const [walls = [], triggers = [], shapes = []] = ["wall", "trigger", "shape"].map((kind) =>
    lines.filter((line) => line.kind === kind),
  );
  const [[thing], [trigger]] = [things, triggers];
  const names = [
    ...counted(Number(Boolean(selection.corner)), "corner"),
    ...counted(walls.length, "wall"),
    ...counted(triggers.length, "trigger"),
    ...counted(shapes.length, "side of a morph's shape").map((name) =>
      name.replace(/side( .*)s$/, "sides$1"),
    ),
    ...(things.length === 1 && thing ? [thingName(thing.kind)] : counted(things.length, "object")),
  ];
  const setEvent = (event: number) =>
    session.edit(() => ({
      draft: { ...draft, lines: changing(draft.lines, selecting(triggers).ids, () => ({ event })) },
    }));
  const { copy, paste, remove, flip, split } = COMMANDS;
  const hasItems = lines.length + things.length > 0;
  return (
    <>
      <p role="status">{names.join(", ") || "Nothing is selected."}</p>
      <div class="row">
        {[
          ...(hasItems ? [copy] : []),
          paste,
          ...(names.length > 0 ? [remove] : []),
          ...(walls.length > 0 ? [flip, split] : []),
        ].map((command) => (
          <CommandButton key={command.label} bench={bench} command={command} />
        ))}
        {hasItems &&
          [-90, -15, 15, 90].map((degrees) => (
            <button
              key={degrees}
              aria-label={`Rotate ${Math.abs(degrees)}° ${degrees < 0 ? "left" : "right"}`}
              onClick={() => session.edit(() => rotate(draft, selection, degrees))}
            >
              {degrees < 0 ? "↺" : "↻"} {Math.abs(degrees)}°
            </button>
          ))}
      </div>
      {selection.corner && <PlaceFields desk={desk} at={selection.corner.at} />}
      {trigger && (
        <Choice
          label="Fires"
          value={trigger.event}
          options={eventOptions(draft, trigger.event, [[EXIT, eventName(EXIT)]])}
          onChange={setEvent}
        />
      )}
      <WallFields desk={desk} walls={walls} />
      {thing && <ThingFields desk={desk} things={things} first={thing} />}
    </>
  );
}

export function Inspector({ bench }: { bench: Bench }) {
  const { desk, hand } = bench;
  const tool = desk.tool.value;
  if (tool === "select") {
    return (
      <Section title="Selection">
        <SelectionFields bench={bench} />
      </Section>
    );
  }
  return (
    <Section title={TOOLS[tool].label}>
      <ToolFields desk={desk} />
      {desk.points.value.length > 0 && (
        <div class="row">
          {TOOLS[tool].finish && <button onClick={() => hand.finish()}>Finish</button>}
          <button onClick={() => desk.take(tool)}>Cancel</button>
        </div>
      )}
    </Section>
  );
}
