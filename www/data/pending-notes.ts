/** Notes on what was left out of the files that were just added, by scope, until the next game shows them. */
export const pendingNotes = new Map<string, string[]>();
