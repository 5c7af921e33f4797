/**
 * Keeps the pad on the phone, up to date, and says truthfully whether it is there.
 * Where the browser allows a service worker, that keeps it; on plain http the HTTP cache does.
 */

import { ask } from "./server.js";
import { isAtRisk, keep } from "./storage.js";

const page = /** @type {HTMLElement} */ (document.getElementById("pad")).dataset;
const [PAD, WORKER, RELEASE] = [page.address, page.worker, page.release].map(
  (address = "") => new URL(address, location.href).pathname,
);

export const hasWorker = "serviceWorker" in navigator;

/** @type {{state: "checking" | "ready" | "not-kept" | "no-storage", upgraded: boolean}} */
export const readiness = { state: "checking", upgraded: false };

let release = { build: page.build ?? "", files: page.files?.split(" ") ?? [] };

let lastCheck = Promise.resolve();

/** Checks take turns, so that no file is fetched twice and an old verdict never follows a new one. */
export function stayReady() {
  lastCheck = lastCheck.then(check, check);
  return lastCheck;
}

async function check() {
  keep("seen", true);
  const reply = await ask(RELEASE, { etag: `"${page.build}"`, quiet: true });
  const latest = reply?.data?.files ? reply.data : release;
  try {
    if (hasWorker) await keepByWorker();
    else if (reply) await keepInHttpCache(latest);
    if (latest !== release && (await isKept(latest))) release = latest;
  } catch {
    // The server went away meanwhile. What is kept is checked below all the same.
  }
  readiness.upgraded = release.build !== page.build;
  const kept = (await isKept(release)) ? "ready" : "not-kept";
  readiness.state = isAtRisk("seen") ? "no-storage" : kept;
}

async function keepByWorker() {
  const registration = await navigator.serviceWorker.register(WORKER);
  if (registration.active) await registration.update();
  const arriving = registration.installing ?? registration.waiting;
  while (arriving && !["activated", "redundant"].includes(arriving.state)) {
    await new Promise((resolve) =>
      arriving.addEventListener("statechange", resolve, { once: true }),
    );
  }
  if (arriving || !registration.active || (await isKept(release))) return;
  // A browser may clear the worker's cache and keep the worker, which then has to fill it again.
  const { port1, port2 } = new MessageChannel();
  registration.active.postMessage("refill", [port2]);
  await new Promise((resolve) => (port1.onmessage = resolve));
}

/**
 * Fetches whatever the phone lacks of a release.
 * @param {typeof release} wanted
 */
async function keepInHttpCache(wanted) {
  if (await isKept(wanted)) return;
  const areKept = await Promise.all(wanted.files.map(fetchUnlessKept));
  if (!areKept.every(Boolean)) return;
  // A failed reload destroys the cached page, so the page comes last, and only if the server is up.
  const reply = await ask(RELEASE, { quiet: true });
  if (reply?.data?.build === wanted.build) await (await fetch(PAD, { cache: "reload" })).blob();
}

/**
 * Resolves to whether the phone now has the file.
 * @param {string} path
 */
async function fetchUnlessKept(path) {
  if (await keptFile(path)) return true;
  const response = await fetch(path, { cache: "reload" });
  await response.blob();
  return isOurs(response);
}

/** @param {typeof release} wanted */
async function isKept({ build, files }) {
  if (hasWorker && !(await navigator.serviceWorker.getRegistration())?.active) return false;
  const [pad, ...others] = await Promise.all([keptCopy(PAD), ...files.map(keptFile)]);
  return others.every(Boolean) && Boolean((await pad?.text())?.includes(build));
}

/** @param {string} path */
async function keptFile(path) {
  const response = await keptCopy(path);
  await response?.blob();
  return isOurs(response);
}

/** @param {string} path */
async function keptCopy(path) {
  try {
    return await (hasWorker
      ? caches.match(path, { ignoreVary: true })
      : fetch(path, { cache: "only-if-cached", mode: "same-origin" }));
  } catch {
    return undefined;
  }
}

/**
 * Returns whether a response is one of our files. HTML may be a captive portal's.
 * @param {Response | undefined} response
 */
const isOurs = (response) =>
  Boolean(response?.ok && !response.headers.get("Content-Type")?.includes("html"));
