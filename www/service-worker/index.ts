// Keeps the site for playing offline. The game's data and the saves are in IndexedDB, and not its business.
//
// Versions cannot mix: each index.html names its assets by their hashes. A new worker waits until the
// old one's pages have closed, and only then removes the files that they might still have asked for.

import { sha256Of } from "../shared/sha256";

declare const self: ServiceWorkerGlobalScope;

/** This version of the site, by path. The bundler fills it in. */
declare const SITE: {
  /** Each page's script, whose hash covers all its other scripts and its wasm. */
  scripts: { game: string; editor: string };
  /** The SHA-256 of each file in assets/. */
  assets: Record<string, string>;
};

/** How long to wait for a newer page on a poor connection, before using the kept one. */
const PATIENCE_MS = 1500;

const address = (path: string) => new URL(path, self.registration.scope).href;
const CACHE_NAME = `gloom ${self.registration.scope}`;
const openCache = () => caches.open(CACHE_NAME);

const ASSETS = new Map(Object.entries(SITE.assets).map(([path, digest]) => [address(path), digest]));

interface Page {
  script: string;
  /** A host may have no index for the folder, or redirect one of these to another or to another page. */
  addresses: string[];
  /** Under which it is kept. */
  key: string;
}

const pageAt = (script: string, ...paths: [string, ...string[]]): Page => ({
  script,
  addresses: paths.map(address),
  key: address(`${paths[0]}?${script}`),
});
const PAGES = [
  pageAt(SITE.scripts.game, "index.html", "./"),
  pageAt(SITE.scripts.editor, "editor.html", "editor"),
];
const KEYS = [...PAGES.map(({ key }) => key), ...ASSETS.keys()];

/** Many hosts answer for a missing file with a page of their own, and call it a success. */
async function hasDigest(response: Response, digest: string): Promise<boolean> {
  return (await sha256Of(await response.clone().arrayBuffer())) === digest;
}

async function keepAsset(cache: Cache, url: string, digest: string): Promise<void> {
  const kept = await cache.match(url);
  if (kept && (await hasDigest(kept, digest))) return;
  if (kept) await cache.delete(url);
  // The browser's own cache may hold a wrong answer too.
  for (const mode of ["default", "reload"] as const) {
    const response = await fetch(url, { cache: mode });
    if (await hasDigest(response, digest)) return cache.put(url, response);
  }
  throw new Error(`The host sends something else for ${url}.`);
}

async function downloadPage({ script, addresses }: Page): Promise<Response> {
  for (const url of addresses) {
    const response = await fetch(url, { cache: "no-cache" }).catch(() => undefined);
    if (!response?.ok || !(await response.clone().text()).includes(script)) continue;
    // A browser refuses to show an answer that came through a redirect, but not a copy of it.
    return new Response(await response.blob(), { headers: response.headers });
  }
  throw new Error("The site is being updated.");
}

async function install(): Promise<void> {
  const cache = await openCache();
  const pages = await Promise.all(PAGES.map(async (page) => [page.key, await downloadPage(page)] as const));
  await Promise.all([...ASSETS].map(([url, digest]) => keepAsset(cache, url, digest)));
  for (const [key, page] of pages) await cache.put(key, page);
}

/** The cache can be emptied while the worker lives on. */
async function refill(): Promise<void> {
  const kept = new Set((await (await openCache()).keys()).map(({ url }) => url));
  if (!KEYS.every((url) => kept.has(url))) await install();
}

/** Storage that fails must not take the site down with it. */
async function findKept(url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName: CACHE_NAME }).catch(() => undefined);
}

async function activate(): Promise<void> {
  const cache = await openCache();
  const stale = (await cache.keys()).filter(({ url }) => !KEYS.includes(url));
  await Promise.all(stale.map((request) => cache.delete(request)));
  await self.clients.claim();
}

/** The host's newest page, or the kept one if the host fails or is slow. */
async function page(request: Request, { key }: Page): Promise<Response> {
  const newest = fetch(request, { cache: "no-cache" });
  const kept = await findKept(key);
  if (!kept) return newest;
  return Promise.race([
    newest.then(
      (response) => (response.status >= 500 ? kept : response),
      () => kept,
    ),
    new Promise<Response>((resolve) => setTimeout(() => resolve(kept), PATIENCE_MS)),
  ]);
}

async function asset(request: Request): Promise<Response> {
  return (await findKept(request.url)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));

self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET") return;
  const [path = ""] = url.split(/[?#]/);
  // The editor reads the game's page too, to learn where the site keeps the data.
  const wanted = PAGES.find(({ addresses }) => addresses.includes(path));
  if (wanted) {
    event.respondWith(page(event.request, wanted));
    event.waitUntil(refill().catch(() => undefined));
  } else if (url.startsWith(address("assets/"))) {
    event.respondWith(asset(event.request));
  }
});
