// Notices when the addresses in a code that is waiting to be used may no longer reach this page.

const CHECK_MS = 5000;
/** A hidden page's timers still run once a minute. After longer, a router or a relay may have forgotten the page. */
const SUSPENDED_MS = 2 * 60_000;

/** A code is "stale" for certain, or "doubtful" until a new one shows whether the public address has changed. */
export type Suspicion = "stale" | "doubtful";

/**
 * Calls `renew` while the page is in sight and there is a suspicion, until it answers that it has dealt with it.
 * A code is also stale when it is `lifetime` old.
 */
export function watchStaleness(
  renew: (suspicion: Suspicion) => Promise<"renewed" | "kept" | "offline">,
  lifetime: number,
  signal: AbortSignal,
): void {
  // By the calendar, since no other clock is sure to run while a phone sleeps.
  let [madeAt, checkedAt] = [Date.now(), Date.now()];
  let suspicion: Suspicion | undefined;
  let isRenewing = false;

  function suspect(found: Suspicion | undefined): void {
    if (found && suspicion !== "stale") suspicion = found;
  }
  async function check(found?: Suspicion): Promise<void> {
    const now = Date.now();
    suspect(now - madeAt >= lifetime || now - checkedAt > SUSPENDED_MS ? "stale" : found);
    checkedAt = now;
    if (!suspicion || isRenewing || document.hidden) return;
    const dealtWith = suspicion;
    [suspicion, isRenewing] = [undefined, true];
    const outcome = await renew(dealtWith);
    isRenewing = false;
    if (outcome === "offline") suspect(dealtWith);
    if (outcome !== "renewed") return;
    // Whatever came up meanwhile may have been about the old code.
    suspicion &&= "doubtful";
    madeAt = Date.now();
  }

  const timer = setInterval(() => void check(), CHECK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  window.addEventListener("online", () => void check("stale"), { signal });
  document.addEventListener("visibilitychange", () => void check("doubtful"), { signal });
}
