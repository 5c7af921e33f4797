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

export async function stayReady() {
  keep("seen", true);
  const latest = (await ask(RELEASE, { etag: `"${page.build}"`, quiet: true }))?.data;
  try {
    await (hasWorker ? keepByWorker() : keepInHttpCache(latest?.build ? latest : null));
    if (latest?.files && (await isKept(latest))) release = latest;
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
 * Fetches the server's newer release if it has one, and otherwise whatever this one lacks.
 * @param {typeof release | null} latest
 */
async function keepInHttpCache(latest) {
  const wanted = latest ?? release;
  if (await isKept(wanted)) return;
  for (const file of wanted.files) {
    if (await keptFile(file)) continue;
    const response = await fetch(file, { cache: "reload" });
    await response.blob();
    if (!isOurs(response)) return;
  }
  // A failed reload destroys the cached page, so the page comes last, and only if the server is up.
  const reply = await ask(RELEASE, { quiet: true });
  if (reply?.data?.build === wanted.build) await (await fetch(PAD, { cache: "reload" })).blob();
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
