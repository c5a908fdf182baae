// Small controls that the panels share.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../model/geometry";
import { openDialog } from "../../shared/open-dialog";
import { type Draft, eventsInUse, EXIT, ONCE, REPEATING, START } from "../model/draft";
import type { Bench, Command } from "../plan/commands";

/** `Ctrl+Shift+z` as it is printed. */
export const keyLabel = (key: string) => key.replace(/(?<=^|\+)[a-z]$/, (letter) => letter.toUpperCase());

interface CommandProps {
  bench: Bench;
  command: Command;
  children?: ComponentChildren;
  disabled?: boolean;
  class?: string;
}

/** With children, such as a sign, it has the command's label as its name. */
export function CommandButton({ bench, command, children, ...rest }: CommandProps) {
  const { label, keys } = command;
  return (
    <button
      {...rest}
      aria-label={children ? label : undefined}
      title={`${label} (${keyLabel(keys[0] ?? "")})`}
      onClick={() => command.run(bench)}
    >
      {children ?? label}
    </button>
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const element = dialog.current;
    if (element) openDialog(element);
    // Closing it gives the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <header>
        <h2 id={id}>{title}</h2>
        <button onClick={onClose}>Close</button>
      </header>
      <div class="body">{children}</div>
    </dialog>
  );
}

/** A copy of one of the game's pictures. A cross stands for one that is missing. */
export function Picture({ of }: { of?: HTMLCanvasElement | ImageData | undefined }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    pen?.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    if (of instanceof ImageData) pen?.putImageData(of, 0, 0);
    else if (of) pen?.drawImage(of, 0, 0);
  }, [of]);
  return (
    <canvas
      ref={canvas}
      class={of ? "picture" : "picture missing"}
      width={of?.width ?? 64}
      height={of?.height ?? 64}
      aria-hidden="true"
    />
  );
}

/** For a field that reports only when it is left. Given as `value`, this would undo the typing whenever the panel was redrawn. */
export function useFieldValue(value: string | number) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (field.current) field.current.value = String(value);
  }, [value]);
  return field;
}

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

export function NumberField({
  label,
  value,
  onChange,
  min,
  max,
}: FieldProps<number> & { min: number; max: number }) {
  function change({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const typed = Number.isFinite(input.valueAsNumber) ? input.valueAsNumber : value;
    input.valueAsNumber = clamp(Math.round(typed), min, max);
    onChange(input.valueAsNumber);
  }
  return (
    <label>
      {label}
      <input type="number" ref={useFieldValue(value)} min={min} max={max} onChange={change} />
    </label>
  );
}

export function Checkbox({ label, value, onChange }: FieldProps<boolean>) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={value}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export function Choice<Value extends string | number>({
  label,
  value,
  onChange,
  options,
}: FieldProps<Value> & { options: [Value, string][] }) {
  const all: [Value, string][] = options.some(([option]) => option === value)
    ? options
    : [[value, String(value)], ...options];
  return (
    <label>
      {label}
      <select
        value={value}
        onChange={({ currentTarget }) => onChange(all[currentTarget.selectedIndex]?.[0] ?? value)}
      >
        {all.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function eventName(event: number): string {
  if (event === START) return "At the start";
  if (event === EXIT) return "The exit";
  return `Event ${event}${REPEATING.includes(event) ? ", repeating" : ""}`;
}

/** The events that a draft has, and a new one of each kind. */
export function eventOptions(
  draft: Draft,
  chosen: number,
  first: [number, string][] = [[START, eventName(START)]],
): [number, string][] {
  const used = eventsInUse(draft).add(chosen);
  const ofKind = (kind: number[], label: string) =>
    kind.flatMap((event): [number, string][] => {
      if (used.has(event)) return [[event, eventName(event)]];
      return event === kind.find((other) => !used.has(other)) ? [[event, label]] : [];
    });
  return [...first, ...ofKind(ONCE, "A new event"), ...ofKind(REPEATING, "A new repeating event")];
}

export function Section({
  title,
  children,
  isOpen = true,
}: {
  title: string;
  children: ComponentChildren;
  isOpen?: boolean;
}) {
  return (
    <details open={isOpen}>
      <summary>{title}</summary>
      <div class="fields">{children}</div>
    </details>
  );
}
