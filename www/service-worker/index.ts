// Keeps the site for playing offline. The game's data and the saves are in IndexedDB, and not its business.
//
// Versions cannot mix: each index.html names its assets by their hashes. A new worker waits until the
// old one's pages have closed, and only then removes the files that they might still have asked for.

declare const self: ServiceWorkerGlobalScope;

/** This version of the site, by path. The bundler fills it in. */
declare const SITE: {
  /** The page's script, whose hash covers all the other scripts and the wasm. */
  script: string;
  /** What every player needs. */
  essential: string[];
  /** What is kept only once it has been asked for. */
  optional: string[];
};

/** How long to wait for a newer page on a poor connection, before using the kept one. */
const PATIENCE_MS = 1500;

const address = (path: string) => new URL(path, self.registration.scope).href;
const openCache = () => caches.open(`gloom ${self.registration.scope}`);
const PAGE = address(`index.html?${SITE.script}`);

async function keep(cache: Cache, url: string): Promise<void> {
  if (!(await cache.match(url))) await cache.add(url);
}

async function install(): Promise<void> {
  const cache = await openCache();
  const page = await fetch(address("./"), { cache: "no-cache" });
  if (!(await page.clone().text()).includes(SITE.script)) throw new Error("The site is being updated.");
  await Promise.all(SITE.essential.map((path) => keep(cache, address(path))));
  await cache.put(PAGE, page);
}

async function activate(): Promise<void> {
  const cache = await openCache();
  const wanted = new Set([PAGE, ...[...SITE.essential, ...SITE.optional].map(address)]);
  const stale = (await cache.keys()).filter(({ url }) => !wanted.has(url));
  await Promise.all(stale.map((request) => cache.delete(request)));
  await self.clients.claim();
}

/** The host's newest page, or the kept one if the host fails or is slow. */
async function page(request: Request): Promise<Response> {
  const newest = fetch(request, { cache: "no-cache" });
  const kept = await (await openCache()).match(PAGE);
  if (!kept) return newest;
  return Promise.race([
    newest.then(
      (response) => (response.status >= 500 ? kept : response),
      () => kept,
    ),
    new Promise<Response>((resolve) => setTimeout(() => resolve(kept), PATIENCE_MS)),
  ]);
}

async function asset(event: FetchEvent): Promise<Response> {
  const cache = await openCache();
  const kept = await cache.match(event.request.url);
  if (kept) return kept;
  const response = await fetch(event.request);
  if (response.status === 200) event.waitUntil(cache.put(event.request.url, response.clone()));
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));

// The page names an optional file that it got before this worker could see it pass.
self.addEventListener("message", (event) => {
  const url = SITE.optional.map(address).find((url) => url === event.data);
  if (url) event.waitUntil(openCache().then((cache) => keep(cache, url)));
});

self.addEventListener("fetch", (event) => {
  const { url, mode, method } = event.request;
  if (method !== "GET") return;
  const [path] = url.split(/[?#]/);
  if (mode === "navigate" && (path === address("./") || path === address("index.html"))) {
    event.respondWith(page(event.request));
  } else if (url.startsWith(address("assets/"))) {
    event.respondWith(asset(event));
  }
});

export {};
