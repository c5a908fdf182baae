// Keeps the options between visits.

import type { Context } from "../context";
import { type Store, VERSION, type Versioned } from "./store";

/** This is a stored format. src/shell/settings.rs has the text's. */
interface StoredOptions extends Versioned {
  text: string;
}

const KEY = "options";

const linesOf = (text: string) => text.split("\n").filter(Boolean);
/** What a line sets: `view`, or `key fire`. */
const subjectOf = (line: string) => /^(key )?\S*/.exec(line)?.[0];

/** Restores them, and resolves to whether there has been a visit before. */
export async function keepOptions({ player, onEvent }: Context, store: Store): Promise<boolean> {
  const stored = await store.get<StoredOptions>(KEY);
  if (typeof stored?.text === "string") player.restoreSettings(stored.text);
  let known = linesOf(player.settings());

  /** Writes only these lines, so that what another tab has changed meanwhile stays. */
  function write(lines: string[]): void {
    void store.update<StoredOptions>(KEY, (old) => {
      const all = [...linesOf(typeof old?.text === "string" ? old.text : ""), ...lines];
      const latest = new Map(all.map((line) => [subjectOf(line), line]));
      return { version: VERSION, text: [...latest.values()].join("\n") };
    });
  }

  onEvent.push(({ type }) => {
    if (type !== "settings") return;
    const lines = linesOf(player.settings());
    write(lines.filter((line) => !known.includes(line)));
    known = lines;
  });
  // The first line names the format.
  if (!stored) write(known.slice(0, 1));
  return stored !== undefined;
}
