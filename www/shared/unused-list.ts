// The list in a dialog of the files that were given and are not used.

import { say } from "./words";

/** Each reason for leaving files out, with the paths that it applies to. */
export type Unused = [reason: string, paths: string[]][];

export function lineFor([reason, paths]: Unused[number]): string {
  return `${paths.join(", ")}: ${reason}.`;
}

/** Fills the element, or hides it if every file is used. */
export function listUnused(details: HTMLDetailsElement, unused: Unused): void {
  const said = (text: string) => say(details, text);
  const items = unused.map(([reason, paths]) =>
    Object.assign(document.createElement("p"), { textContent: lineFor([said(reason), paths.map(said)]) }),
  );
  details.replaceChildren(
    Object.assign(document.createElement("summary"), { textContent: said("Not used") }),
    ...items,
  );
  details.hidden = unused.length === 0;
}
