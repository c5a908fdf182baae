// Playing and editing offline.

/** Has the service worker keep the site. Call it once the game is up, so as not to slow its download. */
export function workOffline(): void {
  // Plain HTTP has no service workers.
  if (!("serviceWorker" in navigator)) return;
  keepSite().catch((error: unknown) => console.warn("Gloom will not work offline.", error));
}

async function keepSite(): Promise<void> {
  await navigator.serviceWorker.register("service-worker.js");
  const registration = await navigator.serviceWorker.ready;
  // A browser may put off its own look for a new version for as long as the page is open. Offline, this fails.
  await registration.update().catch(() => undefined);
}
