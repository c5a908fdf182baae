// The bars round the plan.

import { CABINET_FILE } from "../model/fittings";
import { type Bench, COMMANDS } from "../plan/commands";
import { type Desk, GRID_STEPS, type ToolName } from "../plan/desk";
import { TOOLS } from "../plan/tools";
import type { DialogName } from "../work/editor";
import { gamePage } from "../work/files";
import { Checkbox, CommandButton, keyLabel, useFieldValue } from "./controls";

const STATES = { saved: "Saved", saving: "Saving…", failing: "Not saved: download it under Share" };

export function TopBar({ bench }: { bench: Bench }) {
  const { editor, desk } = bench;
  const { session } = desk;
  const opens = (label: string, name: DialogName) => (
    <button onClick={() => (editor.dialog.value = name)}>{label}</button>
  );
  const state = editor.library.state.value;
  return (
    <header class="top">
      <h1>
        <a href={gamePage(editor).href}>Gloom</a> editor
      </h1>
      {opens("Levels", "levels")}
      <input
        aria-label="The level's name"
        maxLength={40}
        ref={useFieldValue(session.level.value.name)}
        onChange={({ currentTarget: { value } }) => session.change({ name: value.trim() || "Level" })}
      />
      <span class={`state ${state}`}>{STATES[state]}</span>
      <CommandButton
        bench={bench}
        command={COMMANDS.undo}
        disabled={session.past.value.length + desk.points.value.length === 0}
      />
      <CommandButton bench={bench} command={COMMANDS.redo} disabled={session.future.value.length === 0} />
      {opens("Campaign", "campaign")}
      {opens("Share", "share")}
      {opens("Help", "keys")}
      <button class="primary" title="Play from the start (Shift+P)" onClick={() => bench.play()}>
        Play
      </button>
    </header>
  );
}

export function ToolBar({ desk }: { desk: Desk }) {
  const hasCabinet = desk.session.art.catalogue.textureFiles.includes(CABINET_FILE);
  const names = (Object.keys(TOOLS) as ToolName[]).filter((name) => hasCabinet || name !== "cabinet");
  return (
    <nav class="tools" aria-label="Tools">
      {names.map((name) => {
        const { label, key, icon } = TOOLS[name];
        return (
          <button
            key={name}
            aria-pressed={name === desk.tool.value}
            title={`${label} (${keyLabel(key)})`}
            onClick={() => desk.take(name)}
          >
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={icon} />
            </svg>
            {label}
          </button>
        );
      })}
    </nav>
  );
}

/** By itself, since it changes with every move of the pointer. */
function Position({ desk }: { desk: Desk }) {
  const { x, z } = desk.cursor.value;
  return (
    <span class="position">
      {x} east, {z} north
    </span>
  );
}

export function StatusBar({ bench }: { bench: Bench }) {
  const { desk } = bench;
  const { hasGrid, gridStep } = desk;
  return (
    <div class="status">
      <p id="tool-hint">{TOOLS[desk.tool.value].hint}</p>
      <Position desk={desk} />
      <Checkbox label="Grid" value={hasGrid.value} onChange={(isOn) => (hasGrid.value = isOn)} />
      <select
        aria-label="The grid's step"
        value={gridStep.value}
        onChange={({ currentTarget }) => (gridStep.value = Number(currentTarget.value))}
      >
        {GRID_STEPS.map((step) => (
          <option key={step}>{step}</option>
        ))}
      </select>
      <CommandButton bench={bench} command={COMMANDS.zoomOut}>
        −
      </CommandButton>
      <CommandButton bench={bench} command={COMMANDS.zoomIn}>
        +
      </CommandButton>
      <CommandButton bench={bench} command={COMMANDS.fit} />
    </div>
  );
}
