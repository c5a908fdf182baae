// The list in a dialog of the files that were given and are not used.

/** Each reason for leaving files out, with the paths that it applies to. */
export type Unused = [reason: string, paths: string[]][];

export function lineFor([reason, paths]: Unused[number]): string {
  return `${paths.join(", ")}: ${reason}.`;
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
