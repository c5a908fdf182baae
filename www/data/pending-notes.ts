/** Notes on the files that were just added or downloaded, by scope, until the next game shows them. */
export const pendingNotes = new Map<string, string[]>();
