/** The service worker, where the browser allows one. The server puts RELEASE in front of it. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `scorekeeper-${RELEASE.build}`;
const [PAD, AWAY] = ["/pad", "/pad/away"];
const PATIENCE_MS = 8000;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (pathname === PAD || pathname.startsWith("/static/"))
    event.respondWith(kept(request, pathname));
  else if (request.mode === "navigate") event.respondWith(pageOrAway(request));
});

/** Caches all the release's files or none, checking each: a captive portal answers anything. */
async function install() {
  const files = await Promise.all(
    [PAD, AWAY, ...RELEASE.files].map(async (path) => {
      const isPage = !RELEASE.files.includes(path);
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
  // An open pad has all its files loaded, so taking over does not disturb it.
  await worker.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith("scorekeeper-") && name !== CACHE,
  );
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function kept(request, path) {
  return (await caches.match(path, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

/** @param {Request} request */
async function pageOrAway(request) {
  /** @type {Promise<never>} Only a GET times out, since a posted form may yet be saved. */
  const impatience = new Promise((_, reject) => {
    if (request.method === "GET") setTimeout(reject, PATIENCE_MS);
  });
  try {
    return await Promise.race([fetch(request), impatience]);
  } catch {
    return new URL(request.url).pathname === "/" ? Response.redirect(PAD) : kept(request, AWAY);
  }
}
