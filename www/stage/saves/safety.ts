// Asks the browser to keep the saves, and tells the player when it may not.

import type { Context } from "../../shared/context";
import type { Store } from "../../shared/store";

export const WARNINGS = {
  framed: "Inside another site's page, a browser may soon forget your saves.",
  evictable: "This browser may clear your saves if it runs short of space, or if you stay away.",
};

/** At "unstored", the browser is failing to store anything. */
export type Risk = keyof typeof WARNINGS | "unstored";

/** About a minute of play. Until then there is too little to lose for a warning. */
const AUTOSAVES_WORTH_KEEPING = 15;

/** What has been done on this visit. */
const done = new Set<string>();

function isFirstOfVisit(deed: string): boolean {
  const isFirst = !done.has(deed);
  done.add(deed);
  return isFirst;
}

/** Whether this browser has yet to see a deed, which counts as done from now on. */
function isFirstEver(deed: "asked" | "warned"): boolean {
  if (!isFirstOfVisit(deed)) return false;
  try {
    const key = `gloom-persist:${deed}`;
    if (localStorage.getItem(key)) return false;
    localStorage.setItem(key, "1");
    return true;
  } catch {
    return false;
  }
}

/** A frame from another origin cannot see its top page's address. */
export function isInForeignFrame(): boolean {
  try {
    return window.top?.location.origin !== location.origin;
  } catch {
    return true;
  }
}

/** An insecure page has none. */
const manager = () => (navigator as Partial<Navigator>).storage;

/** Firefox puts the question to the player. The others decide by themselves, and may think better of it later. */
export const browserPrompts = () => navigator.userAgent.includes("Firefox/") && manager() !== undefined;

export async function isPersisted(): Promise<boolean> {
  return (
    (await manager()
      ?.persisted()
      .catch(() => false)) ?? false
  );
}

/** Resolves when the browser, or the player, has answered. Only the player's own wish asks `again`. */
export async function askToPersist({ again = false } = {}): Promise<void> {
  if (await isPersisted()) return;
  if (again || (browserPrompts() ? isFirstEver("asked") : isFirstOfVisit("asked")))
    await manager()
      ?.persist()
      .catch(() => false);
}

export async function riskToSaves(store: Store): Promise<Risk | undefined> {
  if (!store.lasting) return "unstored";
  if (await isPersisted()) return undefined;
  return isInForeignFrame() ? "framed" : "evictable";
}

/** Call it when the game has saved itself in a break. `autosaves` counts this game's so far. */
export async function safeguard(context: Context, store: Store, autosaves: number): Promise<void> {
  const isBreak = () => !context.signal.aborted && context.game.phase() !== "steering";
  if (!isBreak()) return;
  await askToPersist();
  const risk = await riskToSaves(store);
  // The warnings point to Saves and replays, which a kiosk may lack.
  if (!isBreak() || document.hidden || context.options.hide?.includes("saves")) return;
  if (risk === "framed" && isFirstOfVisit("warned"))
    context.notify(`${WARNINGS.framed} Saves and replays has a backup, and the game's own tab.`);
  if (risk === "evictable" && autosaves >= AUTOSAVES_WORTH_KEEPING && isFirstEver("warned"))
    context.notify(`${WARNINGS.evictable} Back them up in Saves and replays.`);
}
