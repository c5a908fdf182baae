// The selected walls: their textures, and what events do to them.

import {
  type Animation,
  type Change,
  changing,
  type Effect,
  freeEvent,
  type Line,
  START,
} from "../model/draft";
import { lengthOf } from "../model/geometry";
import { selecting } from "../model/selection";
import { addEffect } from "../model/walls";
import type { Desk } from "../plan/desk";
import { Checkbox, Choice, eventOptions, NumberField } from "./controls";
import { TexturePicker } from "./pickers";

const MOST_TEXTURES = 8;
/** A zone counts half textures, and below that halvings. */
const REPEATS: [number, string][] = [
  [0, "Natural width"],
  [-2, "A quarter"],
  [-1, "A half"],
  ...Array.from({ length: 16 }, (_, at): [number, string] => [2 * at + 2, String(at + 1)]),
];
const TITLES: Record<Change["kind"], string> = {
  open: "Slides open",
  texture: "Changes texture",
  turn: "Turns",
  morph: "Morphs",
};
/** A morph's speed is in 16384ths of the way, and the original editor offers steps of this many. */
const MORPH_STEP = 128;

function Textures({ desk, walls, first }: { desk: Desk; walls: Line[]; first: Line }) {
  const { session } = desk;
  const { textures } = first;
  const set = (change: Partial<Line>) =>
    session.edit((draft) => ({
      draft: { ...draft, lines: changing(draft.lines, selecting(walls).ids, () => change) },
    }));
  return (
    <>
      <fieldset class="swatches">
        <legend>Textures, from the left</legend>
        {textures.map((texture, at) => (
          <TexturePicker
            key={at}
            art={session.art}
            label={`Texture ${at + 1}`}
            value={texture}
            onChange={(chosen) =>
              set({ textures: textures.map((other, place) => (place === at ? chosen : other)) })
            }
          />
        ))}
        <button
          aria-label="Add a texture"
          disabled={textures.length === MOST_TEXTURES}
          onClick={() => set({ textures: [...textures, ...textures.slice(-1)] })}
        >
          +
        </button>
        <button
          aria-label="Take off the last texture"
          disabled={textures.length < 2}
          onClick={() => set({ textures: textures.slice(0, -1) })}
        >
          −
        </button>
      </fieldset>
      <Choice
        label={`Textures along its ${Math.round(lengthOf(first))} units`}
        value={first.repeats}
        options={REPEATS}
        onChange={(repeats) => set({ repeats })}
      />
    </>
  );
}

/** An animation belongs to a texture, and so to every wall that has it. */
function AnimationFields({ desk: { session }, first }: { desk: Desk; first: string }) {
  const animation = session.draft.value.animations.find((other) => other.first === first);
  const following =
    session.art.texturesIn(first.replace(/ \d+$/, "")).length - Number(first.split(" ").at(-1));
  const set = (...own: Animation[]) =>
    session.edit((draft) => ({
      draft: { ...draft, animations: [...draft.animations.filter((other) => other.first !== first), ...own] },
    }));
  if (following < 2 && !animation) return null;
  return (
    <>
      <Checkbox
        label="Animate it with the textures after it"
        value={Boolean(animation)}
        onChange={(isOn) => (isOn ? set({ first, count: 2, period: 4 }) : set())}
      />
      {animation && (
        <div class="row">
          <NumberField
            label="Textures"
            min={2}
            max={Math.max(following, 2)}
            value={animation.count}
            onChange={(count) => set({ ...animation, count })}
          />
          <NumberField
            label="Ticks for each"
            min={1}
            max={1000}
            value={animation.period}
            onChange={(period) => set({ ...animation, period })}
          />
        </div>
      )}
    </>
  );
}

function EffectFields({ desk: { session }, effect }: { desk: Desk; effect: Effect }) {
  const { id, event, change } = effect;
  const set = (part: Partial<Effect>) =>
    session.edit((draft) => ({ draft: { ...draft, effects: changing(draft.effects, [id], () => part) } }));
  const remove = () =>
    session.edit((draft, { ids }) => {
      // A polygon goes as a whole.
      const walls =
        change.kind === "open" || change.kind === "texture"
          ? effect.walls.filter((wall) => !ids.has(wall))
          : [];
      const effects = changing(draft.effects, [id], () => ({ walls })).filter(
        (other) => other.walls.length > 0,
      );
      return { draft: { ...draft, effects } };
    });
  return (
    <fieldset class="effect">
      <legend>{TITLES[change.kind]}</legend>
      <Choice
        label="When"
        value={event}
        options={eventOptions(session.draft.value, event)}
        onChange={(chosen) => set({ event: chosen })}
      />
      {change.kind === "texture" && (
        <TexturePicker
          art={session.art}
          label="Changes to"
          value={change.texture}
          onChange={(texture) => set({ change: { ...change, texture } })}
        />
      )}
      {change.kind === "turn" && (
        <NumberField
          label="Speed"
          min={-64}
          max={64}
          value={change.speed}
          onChange={(speed) => set({ change: { ...change, speed } })}
        />
      )}
      {change.kind === "morph" && (
        <>
          <NumberField
            label="Speed"
            min={1}
            max={16}
            value={change.speed / MORPH_STEP}
            onChange={(speed) => set({ change: { ...change, speed: speed * MORPH_STEP } })}
          />
          <Checkbox
            label="Back and forth"
            value={change.repeats}
            onChange={(repeats) => set({ change: { ...change, repeats } })}
          />
        </>
      )}
      <button aria-label={`Remove: ${TITLES[change.kind]}`} onClick={remove}>
        Remove
      </button>
    </fieldset>
  );
}

export function WallFields({ desk, walls }: { desk: Desk; walls: Line[] }) {
  const { session } = desk;
  const [first] = walls;
  if (!first) return null;
  const texture = first.textures[0] ?? desk.wallTexture.value;
  const effects = session.draft.value.effects.filter((effect) =>
    walls.some(({ id }) => effect.walls.includes(id)),
  );
  const offers: [string, Change][] = [
    ["Slide open", { kind: "open" }],
    ["Change texture", { kind: "texture", texture }],
    ["Turn", { kind: "turn", speed: 3 }],
    ["Morph", { kind: "morph", speed: MORPH_STEP, repeats: true, shape: [] }],
  ];
  function add(change: Change): void {
    const needsTrigger = change.kind === "open" || change.kind === "texture";
    const isMade = session.edit((draft, selection) =>
      addEffect(draft, selection, needsTrigger ? freeEvent(draft) : START, change),
    );
    if (isMade && needsTrigger) session.say("Choose its event under When, or draw a trigger for it.");
    if (isMade && change.kind === "morph")
      session.say("Drag the dashed shape, or its corners, to where the walls should go.");
  }
  return (
    <>
      <Textures desk={desk} walls={walls} first={first} />
      <AnimationFields desk={desk} first={texture} />
      {effects.slice(0, 8).map((effect) => (
        <EffectFields key={effect.id} desk={desk} effect={effect} />
      ))}
      <fieldset class="row">
        <legend>Have an event make it</legend>
        {offers.map(([label, change]) => (
          <button key={label} onClick={() => add(change)}>
            {label}
          </button>
        ))}
      </fieldset>
    </>
  );
}
