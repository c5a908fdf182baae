// Words for the files that were given and are not used.

/** Each reason, with the paths of the files that it applies to. */
export type Unused = [reason: string, paths: string[]][];

/** A note over the game has room for no more than this. */
const MOST_IN_NOTE = 3;

export function lineFor([reason, paths]: Unused[number]): string {
  return `${paths.join(", ")}: ${reason}.`;
}

/** The first few, and where to find the rest. */
export function notesFor(unused: Unused): string[] {
  const shown = unused.slice(0, MOST_IN_NOTE);
  const notes = shown.map(
    ([reason, paths]) => `Not used: ${lineFor([reason, paths.slice(0, MOST_IN_NOTE)])}`,
  );
  const hasMore = unused.length > shown.length || shown.some(([, paths]) => paths.length > MOST_IN_NOTE);
  return hasMore ? [...notes, "“Use your own files” lists the rest."] : notes;
}

/** Fills the element, or hides it if every file is used. */
export function listUnused(details: HTMLDetailsElement, unused: Unused): void {
  const items = unused.map((group) =>
    Object.assign(document.createElement("p"), { textContent: lineFor(group) }),
  );
  details.replaceChildren(
    Object.assign(document.createElement("summary"), { textContent: "Not used" }),
    ...items,
  );
  details.hidden = unused.length === 0;
}
