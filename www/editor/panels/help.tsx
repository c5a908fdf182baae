// The first visit's hints, and the list of keys.

import { useEffect, useState } from "preact/hooks";
import type { Draft } from "../model/draft";
import { type Bench, COMMANDS } from "../plan/commands";
import { ROLES } from "../plan/picture";
import { TOOLS } from "../plan/tools";
import { Dialog, keyLabel } from "./controls";

/** Each goes by itself once its count has changed. */
const HINTS: { text: string; count: (draft: Draft, plays: number) => number }[] = [
  {
    text: "This is a whole level, seen from above. Press Play to try it, and Esc to come back.",
    count: (_, plays) => plays,
  },
  {
    text: "Take the Room tool, and drag a rectangle that overlaps a wall. It opens into the room beside it.",
    count: ({ lines }) => lines.length,
  },
  {
    text: "Take the Object tool, choose a monster or a weapon, and click in your new room.",
    count: ({ things }) => things.length,
  },
  {
    text: "Point anywhere in a room: the view shows it. Press P to play from that very spot.",
    count: (_, plays) => plays,
  },
  {
    text: "That is all it takes. Share makes a link that a friend can play, and Levels starts another.",
    count: () => 0,
  },
];

export function Hints({ bench: { desk }, plays, onEnd }: { bench: Bench; plays: number; onEnd: () => void }) {
  const [step, setStep] = useState(0);
  const hint = HINTS[step];
  const count = hint?.count(desk.session.draft.value, plays);
  const [before, setBefore] = useState({ step, count });
  useEffect(() => {
    if (before.step !== step) setBefore({ step, count });
    else if (before.count !== count) setStep(step + 1);
  }, [step, count]);
  const isLast = step >= HINTS.length - 1;
  return (
    <section class="hints" aria-label="Hints">
      <p role="status">
        <b>
          {step + 1} of {HINTS.length}.
        </b>{" "}
        {hint?.text}
      </p>
      {!isLast && <button onClick={() => setStep(step + 1)}>Next</button>}
      <button onClick={onEnd}>{isLast ? "Done" : "Skip"}</button>
    </section>
  );
}

const OTHER_KEYS = [
  ["Move the cursor", "Arrows"],
  ["Move the selection", "Shift+Arrows"],
  ["Add to the selection", "Shift+click"],
  ["Select a whole ring of walls", "Double-click"],
  ["Slide the plan", "Right-drag, Space+drag or two fingers"],
  ["Zoom", "Wheel or pinch"],
];

export function KeysDialog({ onClose, onHints }: { onClose: () => void; onHints: () => void }) {
  const rows = [
    ...Object.values(TOOLS).map(({ label, key }) => [label, keyLabel(key)]),
    ...Object.values(COMMANDS).map(({ label, keys }) => [label, keys.map(keyLabel).join(" or ")]),
    ...OTHER_KEYS,
  ];
  return (
    <Dialog title="Help" onClose={onClose}>
      <div class="fields">
        <div class="row">
          <button onClick={onHints}>Show the hints</button>
        </div>
        <p>
          A wall is seen only from the side that its tick is on. An arrow leads from a trigger to each thing
          that its event affects.
        </p>
        <ul class="row legend">
          {Object.values(ROLES).map(({ label, colour, isDashed }) => (
            <li key={label}>
              <span style={{ borderTop: `3px ${isDashed ? "dashed" : "solid"} ${colour}` }} /> {label}
            </li>
          ))}
        </ul>
        <div class="keys" tabIndex={0} aria-label="Keys" role="group">
          {rows.map(([label, keys]) => (
            <div key={label}>
              <span>{label}</span>
              <kbd>{keys}</kbd>
            </div>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
