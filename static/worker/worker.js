/** The service worker, where the browser allows one. RELEASE is written in front of it. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PATIENCE_MS = 8000;

/** @param {string} address */
const pathOf = (address) => new URL(address, location.href).pathname;

const PAD = pathOf(RELEASE.pad);
const PAGES = RELEASE.away ? [PAD, pathOf(RELEASE.away)] : [PAD];
const FILES = RELEASE.files.map(pathOf);
// Copies of the stand-alone pad that share a host each have caches of their own.
const CACHE_PREFIX = RELEASE.away ? "scorekeeper-" : `scorekeeper@${PAD}@`;
const CACHE = CACHE_PREFIX + RELEASE.build;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => {
  const answer = () => event.ports[0].postMessage("done");
  event.waitUntil(fillCache().then(answer, answer));
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  if (path === PAD || path === `${PAD}index.html`) event.respondWith(kept(request, PAD));
  else if (FILES.includes(path)) event.respondWith(kept(request, path));
  else if (RELEASE.away && request.mode === "navigate") event.respondWith(pageOrAway(request));
});

async function install() {
  await fillCache();
  // An open pad has all its files loaded, so taking over does not disturb it.
  await worker.skipWaiting();
}

/** Caches all the release's files or none, checking each: a captive portal answers anything. */
async function fillCache() {
  const files = await Promise.all(
    [...PAGES, ...FILES].map(async (path) => {
      const isPage = PAGES.includes(path);
      const response = await fetch(path, { cache: isPage ? "reload" : "default" });
      const text = await response.clone().text();
      const isOurs = isPage
        ? text.includes(RELEASE.build)
        : !/html/.test(response.headers.get("Content-Type") ?? "html");
      if (!response.ok || !isOurs) throw new Error(`${path} is not of this release`);
      return { path, response };
    }),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(({ path, response }) => cache.put(path, response)));
}

async function activate() {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(CACHE_PREFIX) && name !== CACHE,
  );
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @type {(request: Request, path: string) => Promise<Response>} */
async function kept(request, path) {
  return (await caches.match(path, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

/** @param {Request} request */
async function pageOrAway(request) {
  // Only a GET times out, since a posted form may yet be saved.
  /** @type {Promise<never>} */
  const impatience = new Promise((_, reject) => {
    if (request.method === "GET") setTimeout(reject, PATIENCE_MS);
  });
  try {
    return await Promise.race([fetch(request), impatience]);
  } catch {
    return pathOf(request.url) === "/" ? Response.redirect(PAD) : kept(request, PAGES[1]);
  }
}
