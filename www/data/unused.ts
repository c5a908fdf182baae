// Words for the files that were given and are not used.

import { lineFor, type Unused } from "../shared/unused-list";
import type { Bundle } from "./bundles";

/** A note over the game has room for no more than this. */
const MOST_IN_NOTE = 3;

/** What any installed game has beside it, which is no news to its player. */
const ROUTINE = /^(the game has no use for it$|it is an icon|it is in a subfolder|the script has no )/;

/** The first few, and where to find the rest. */
export function notesFor({ kind, unused: all = [] }: Bundle): string[] {
  const unused = all.filter(([reason]) => kind !== "game" || !ROUTINE.test(reason));
  if (unused.length === 0) return all.length > 0 ? ["Unused files are listed with your own files."] : [];
  const shown = unused.slice(0, MOST_IN_NOTE);
  const notes = shown.map(
    ([reason, paths]) => `Not used: ${lineFor([reason, paths.slice(0, MOST_IN_NOTE)])}`,
  );
  const hasMore = all.length > shown.length || shown.some(([, paths]) => paths.length > MOST_IN_NOTE);
  return hasMore ? [...notes, "The rest are listed with your own files."] : notes;
}

/** The files of a part that have namesakes in the parts above it. */
export function coveredIn(bundle: Bundle, all: Bundle[]): Unused {
  const isPartInUse = ({ kind, inUse }: Bundle) => kind === "part" && inUse;
  const above = all.filter(
    (other) => isPartInUse(bundle) && isPartInUse(other) && other.order > bundle.order,
  );
  const groups: Unused = above.map(({ name, files }) => [
    `its namesake in ${name} is used`,
    [...bundle.files.keys()].filter((file) => files.has(file)),
  ]);
  return groups.filter(([, paths]) => paths.length > 0);
}
