/** Requests to the API, and whether the server is answering them. */

/** @typedef {"online" | "offline" | "no-key"} Connection */

/** @type {{state: Connection}} */
export const connection = { state: "online" };

const PATIENCE_MS = 10_000;

/**
 * @param {string} path
 * @param {{method?: string, body?: unknown, version?: number, patience?: number}} options
 * @returns {Promise<{status: number, data: any} | null>} Null if our server gave no verdict.
 */
export async function ask(path, { method = "GET", body, version, patience = PATIENCE_MS } = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    const response = await fetch(path.startsWith("/") ? path : `/api/v1/${path}`, {
      method,
      body: JSON.stringify(body),
      headers: version
        ? { "If-None-Match": `"${version}"` }
        : { "Content-Type": "application/json" },
      cache: "no-store",
      signal: abort.signal,
    });
    // A captive portal answers anything with a page, which fails here as no JSON.
    const data = response.status === 304 ? null : await response.json();
    const { status } = response;
    if (status >= 500 || (status >= 400 && !data.error.code)) throw new Error("no verdict");
    connection.state = status === 401 ? "no-key" : "online";
    return status === 401 ? null : { status, data };
  } catch {
    connection.state = "offline";
    return null;
  } finally {
    clearTimeout(timer);
  }
}
