/**
 * Sends the outbox, and fetches what others have changed.
 *
 * @import { Summary } from "../types.js"
 */

import { forgetGame, remember, serverGame } from "./games.js";
import { put, remove, writes } from "./outbox.js";
import { ask } from "./server.js";
import { keep, read, readAll } from "./storage.js";

const MOST_AHEAD = 5;

/** @type {Set<string>} The work under way. One request per game keeps its answers in order. */
const busy = new Set();

/** @type {Map<string, string>} The error code of each game that the server is denying us. */
export const denials = new Map();

/** @param {string[]} open Games to fetch even with nothing to send. */
export async function sync(open = []) {
  const games = new Set([...writes().map((write) => write.game), ...open]);
  await Promise.all([...games].map((id) => alone(id, () => syncGame(id))));
}

/**
 * @param {string} name
 * @param {() => Promise<void>} work Skipped while other work of this name is under way.
 */
async function alone(name, work) {
  if (busy.has(name)) return;
  busy.add(name);
  try {
    await work();
  } finally {
    busy.delete(name);
  }
}

/** @param {string} id */
async function syncGame(id) {
  const first = writes(id)[0];
  if (!first || first.refusal) await fetchGame(id);
  for (let write = writes(id)[0]; write && !write.refusal; write = writes(id)[0]) {
    const path = ["games", id, write.path].filter(Boolean).join("/");
    const body = { ...write.body, op: write.op, by: write.by };
    const reply = await ask(`${path}?brief`, { method: "PUT", body });
    const error = reply?.data?.error;
    if (reply?.data?.id === id) {
      denials.delete(id);
      remember(reply);
      remove(write);
    } else if (!error) return;
    else {
      await fetchGame(id);
      // Access can come back by itself, with a new link or a restore; anything else takes a decision.
      if (reply.status === 403 || error.code === "in_bin") return void denials.set(id, error.code);
      if (writes(id)[0]?.op === write.op) put({ ...write, refusal: error });
    }
  }
}

/** @param {string} id */
async function fetchGame(id) {
  const known = serverGame(id);
  const reply = await ask(`games/${id}?brief`, { etag: known?.etag });
  const code = reply?.data?.error?.code;
  if (code) denials.set(id, code);
  else if (reply && !writes(id).length) denials.delete(id);
  if (code === "revoked" || code === "in_bin") forgetGame(id);
  // Accept an older version, as after a restore, unless another tab has just stored a new one.
  if (reply?.data?.id === id) remember(reply, serverGame(id)?.version === known?.version);
}

/** Fetches the lists of games, players and house rules. A guest only syncs the games it holds. */
export function fetchLists() {
  return alone("lists", async () => {
    const reply = await ask("pad", { etag: read("book")?.etag });
    if (reply?.data?.games) keep("book", { ...reply.data, etag: reply.etag });
    if (reply?.status === 403 || (!reply && !read("book"))) {
      return sync(readAll("game").map((game) => game.id));
    }
    // Games in play are fetched ahead, so that they open with no signal.
    /** @type {(Summary & {version: number})[]} */
    const inPlay = (reply ? (read("book")?.games ?? []) : []).filter(
      (/** @type {Summary} */ game) => !game.finished,
    );
    const stale = inPlay
      .slice(0, MOST_AHEAD)
      .filter(({ id, version }) => serverGame(id)?.version !== version);
    await sync(stale.map(({ id }) => id));
  });
}
