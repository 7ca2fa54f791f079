// Keeps the site usable offline. Only hashed assets are answered from the cache first: a page always comes from the
// network when there is one, so a visitor is never stuck on an old release.

export {};

/** The site builder fills this in. `files` is what the first visit stores. */
declare const HAPLAB_RELEASE: { id: string; files: string[] };

// TypeScript's DOM and worker libraries cannot be mixed in one project, so the little that is needed is declared here.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** How long a page may take before the stored one is shown, for a network that is there but does not answer. */
const PATIENCE_MS = 5000;

const scope = self.registration.scope;
const home = `${scope}index.html`;
// One origin may host several releases under different paths, and each has its own caches.
const prefix = `haplab ${scope} `;
const current = prefix + HAPLAB_RELEASE.id;

const isAsset = (url: string) => url.startsWith(`${scope}assets/`);

async function install(): Promise<void> {
  const cache = await caches.open(current);
  const assets = HAPLAB_RELEASE.files.map((name) => scope + name).filter(isAsset);
  await Promise.all(
    assets.map(async (url) => {
      const kept = await caches.match(url, { ignoreVary: true });
      return kept ? cache.put(url, kept) : cache.add(url);
    }),
  );
  // Pages are stored last, so that none is ever there without its assets.
  const unhashed = HAPLAB_RELEASE.files.map((name) => scope + name).filter((url) => !isAsset(url));
  await Promise.all(
    unhashed.map(async (url) => {
      const response = await fetch(url === home ? scope : url, { cache: "no-cache" });
      if (!response.ok) throw new Error(`${url} answered ${response.status}`);
      // A browser shows no page from a response that was redirected, so a copy is kept.
      await cache.put(url, new Response(response.body, response));
    }),
  );
  await self.skipWaiting();
}

/** The release before this one stays, because an open tab may still load its parts. */
async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== current);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function fetchAndStore(event: WorkerEvent, key: string): Promise<Response> {
  const response = await fetch(event.request);
  // A page of a later release would name assets that are not stored.
  if (response.status === 200 && !HAPLAB_RELEASE.files.some((name) => name.endsWith(".html") && scope + name === key)) {
    const copy = response.clone();
    event.waitUntil(caches.open(current).then((cache) => cache.put(key, copy).catch(() => {})));
  }
  return response;
}

/** The file that an address names. Hosts give a folder its index.html, and some serve a page without its extension. */
function fileAt({ origin, pathname }: URL): string {
  if (pathname.endsWith("/")) return `${origin}${pathname}index.html`;
  return origin + pathname + (/\.\w+$/.test(pathname) ? "" : ".html");
}

async function respond(event: WorkerEvent): Promise<Response> {
  const key = fileAt(new URL(event.request.url));
  if (isAsset(key)) return (await caches.match(key, { ignoreVary: true })) ?? fetchAndStore(event, key);
  const stored = await caches.match(key, { cacheName: current, ignoreVary: true });
  const fresh = fetchAndStore(event, key);
  if (!stored) return fresh;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, stored));
  // A proxy that cannot reach the site answers in its place, with an error of its own.
  const served = fresh.then((response) => (response.status >= 500 ? stored : response));
  return Promise.race([served.catch(() => stored), late]);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { method, url, cache } = event.request;
  // A followed project is asked for with no-store: it may hold secrets, and a stored copy would pass for current.
  if (method === "GET" && url.startsWith(scope) && cache !== "no-store") event.respondWith(respond(event));
});
