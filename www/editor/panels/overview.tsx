// The level as a whole: its problems, its events, its limits and its settings.

import { eventsInUse, type Problem, targetsOf, triggersOf } from "../model/draft";
import { middleOf, whole } from "../model/geometry";
import type { Desk } from "../plan/desk";
import { Checkbox, Choice, eventName, Picture, Section } from "./controls";

export function Checks({ desk }: { desk: Desk }) {
  const problems = desk.session.review.value?.problems;
  function show({ place }: Problem): void {
    if (!place) return;
    const centre = { x: place[0], z: place[1] };
    desk.view.value = { centre, scale: Math.max(desk.view.value.scale, 0.3) };
    desk.cursor.value = centre;
  }
  return (
    <Section title={`Checks${problems?.length ? ` (${problems.length})` : ""}`}>
      {problems?.length === 0 && <p class="sound">The level can be played to its end.</p>}
      <ul class="list">
        {problems?.map((problem, at) => {
          const words = (
            <>
              <b class={problem.severity}>{problem.severity === "error" ? "Error" : "Warning"}</b>{" "}
              {problem.message}
            </>
          );
          return (
            <li key={at}>
              {problem.place ? <button onClick={() => show(problem)}>{words}</button> : <p>{words}</p>}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

export function Events({ desk }: { desk: Desk }) {
  const draft = desk.session.draft.value;
  const events = [...eventsInUse(draft)].filter(Boolean).sort((a, b) => a - b);
  function select(event: number): void {
    const [triggers, targets] = [triggersOf(draft, event), targetsOf(draft, event)];
    desk.take("select");
    desk.session.selection.value = {
      ids: new Set([...triggers.map(({ id }) => id), ...targets.flatMap(({ ids }) => ids)]),
    };
    desk.goTo(whole(triggers.map(middleOf)[0] ?? targets[0]?.at ?? desk.cursor.value));
  }
  const count = (items: { event: number }[], event: number, name: string) => {
    const { length } = items.filter((item) => item.event === event);
    return length === 0 ? [] : [`${length} ${name}${length === 1 ? "" : "s"}`];
  };
  return (
    <Section title="Events" isOpen={false}>
      <ul class="list">
        {events.map((event) => (
          <li key={event}>
            <button onClick={() => select(event)}>
              <b>{eventName(event)}</b>{" "}
              {[
                ...count(draft.lines, event, "trigger"),
                ...count(draft.things, event, "object"),
                ...count(draft.effects, event, "effect"),
              ].join(", ")}
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Limits({ desk }: { desk: Desk }) {
  return (
    <Section title="Limits" isOpen={false}>
      {desk.session.review.value?.meters.map(({ name, used, most }) => (
        <label key={name} class="meter">
          {name}
          <span>
            {used} of {most}
          </span>
          <meter value={used} max={most} low={most * 0.8} high={most - 0.5} optimum={0} />
        </label>
      ))}
    </Section>
  );
}

export function LevelFields({ desk: { session } }: { desk: Desk }) {
  const [{ art }, { tile, isArena, game }] = [session, session.level.value];
  return (
    <Section title="Level" isOpen={false}>
      <p class="hint">For {game.name}</p>
      <div class="row">
        <Choice
          label="Floor and ceiling"
          value={tile}
          options={art.catalogue.tiles.map((name): [string, string] => [name, name])}
          onChange={(chosen) => session.change({ tile: chosen })}
        />
        <span class="swatch">
          <Picture of={art.texturesIn(`floor${tile}`)[0]} />
        </span>
      </div>
      <Checkbox
        label="It is a combat arena, with no exit"
        value={isArena}
        onChange={(isOn) => session.change({ isArena: isOn })}
      />
    </Section>
  );
}
