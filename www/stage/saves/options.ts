// Keeps the options between visits.

import type { Context } from "../../shared/context";
import { update, VERSION, type Versioned } from "./records";
import type { Store } from "../../shared/store";

/** This is a stored format. src/ui/settings/mod.rs has the text's. */
export interface StoredOptions extends Versioned {
  text: string;
}

export const OPTIONS = "options";

export const linesOf = (text: string) => text.split("\n").filter(Boolean);
/** What a line sets: `view`, or `key fire`. */
export const subjectOf = (line: string) => /^(key )?\S*/.exec(line)?.[0];

/** Restores them, and resolves to whether there has been a visit before. */
export async function keepOptions({ game, onEvent }: Context, store: Store): Promise<boolean> {
  const stored = (await store.read(OPTIONS)).record<StoredOptions>(OPTIONS);
  if (typeof stored?.text === "string") game.restoreSettings(stored.text);
  let known = linesOf(game.settings());
  /** The lines that have changed on this visit. */
  const changed = new Map<string | undefined, string>();

  /** Writes only those, so that what another tab has changed meanwhile stays. */
  function write(lines: string[]): void {
    for (const line of lines) changed.set(subjectOf(line), line);
    void store.transact([OPTIONS], (records) =>
      update<StoredOptions>(records, OPTIONS, (old) => {
        const kept = linesOf(typeof old?.text === "string" ? old.text : "");
        const latest = new Map([...kept.map((line) => [subjectOf(line), line] as const), ...changed]);
        return { version: VERSION, text: [...latest.values()].join("\n") };
      }),
    );
  }

  onEvent.push(({ type }) => {
    if (type !== "settings") return;
    const lines = linesOf(game.settings());
    write(lines.filter((line) => !known.includes(line)));
    known = lines;
  });
  // The first line names the format.
  if (!stored) write(known.slice(0, 1));
  return stored !== undefined;
}
