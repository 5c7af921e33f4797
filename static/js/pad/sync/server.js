/** Requests to the API, and whether the server is answering them. */

import { HAS_SCOREBOOK } from "./site.js";

/** @typedef {"online" | "offline" | "no-key"} Connection */

/** @type {{state: Connection}} */
export const connection = { state: "online" };

/** Returns whether there is a scorebook, and it answered the last request. */
export const isInTouch = () => HAS_SCOREBOOK && connection.state === "online";

const PATIENCE_MS = 10_000;

/** @typedef {{status: number, data: any, etag: string | null}} Reply */

/**
 * @param {string} path
 * @param {object} options
 * @param {string} [options.method]
 * @param {unknown} [options.body]
 * @param {string | null} [options.etag]
 * @param {number} [options.patience]
 * @param {boolean} [options.quiet] Leaves `connection` alone, for an address that needs no key.
 * @returns {Promise<Reply | null>} Null if our server is away, fails, or wants the key.
 */
export async function ask(path, { method, body, etag, patience = PATIENCE_MS, quiet } = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    const response = await fetch(path.startsWith("/") ? path : `/api/v1/${path}`, {
      method,
      body: JSON.stringify(body),
      headers: etag ? { "If-None-Match": etag } : { "Content-Type": "application/json" },
      cache: "no-store",
      signal: abort.signal,
    });
    // A captive portal answers anything with a page, which fails here as no JSON.
    const data = response.status === 304 ? null : await response.json();
    const { status } = response;
    if (status >= 400 && (!data.error.code || data.error.code === "server_error"))
      throw new Error("no verdict");
    if (!quiet) note(status === 401 ? "no-key" : "online");
    return status === 401 ? null : { status, data, etag: response.headers.get("ETag") };
  } catch {
    if (!quiet) note("offline");
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** Whether the server answers now. `connection` may be a few seconds behind. */
export async function isInReach() {
  const reply = await ask("/healthz", { patience: 4000, quiet: true });
  if (!reply) note("offline");
  return reply !== null;
}

/** @param {Connection} state */
function note(state) {
  if (connection.state === "offline" && state !== "offline") dispatchEvent(new Event("reconnect"));
  connection.state = state;
}
