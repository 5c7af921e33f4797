/**
 * Sends the outbox, and fetches what others have changed.
 *
 * @import { Game, Summary, Write } from "../types.js"
 * @import { Reply } from "./server.js"
 */

import { applyWrite } from "../scoring/changes.js";
import { forgetGame, remember, serverGame } from "./games.js";
import { meet, openMeeting } from "./meeting.js";
import { put, remove, writes } from "./outbox.js";
import { ask, connection } from "./server.js";
import { forget, keep, read, readAll } from "./storage.js";
import { isSlip } from "./writes.js";

const MOST_AHEAD = 5;

/** @type {Set<string>} The work under way. One request per game keeps its answers in order. */
const busy = new Set();

/** @type {Map<string, {code: string, message: string}>} Why the server is turning a game away. */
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
  if (!nextToSend(id)) await fetchGame(id);
  for (let write = nextToSend(id); write; write = nextToSend(id)) {
    if (!(await send(write))) return;
  }
}

/** @param {string} id Nothing is sent while the players have a decision to make. */
function nextToSend(id) {
  const [first] = writes(id);
  // An earlier release kept a conflict as a refusal. Sending it again lines it up.
  const isRefused = first?.refusal && first.refusal.code !== "conflict";
  return isRefused || openMeeting(id) ? undefined : first;
}

/**
 * The server takes a write only if the game still has the stamp of this phone's copy. Otherwise the
 * game is fetched, and the outbox is lined up with it.
 * @param {Write} write
 * @returns {Promise<boolean>} Whether to go on with the next.
 */
async function send(write) {
  const id = write.game;
  const known = serverGame(id);
  const path = ["games", id, write.path].filter(Boolean).join("/");
  const stamp = known && !write.foreign ? `&stamp=${known.stamp}` : "";
  const made_at = new Date(write.made_at ?? write.order).toISOString();
  const body = { ...write.body, op: write.op, by: write.by, made_at };
  const reply = await ask(`${path}?brief${stamp}`, { method: "PUT", body });
  const isUnchanged = () => JSON.stringify(writes(id)[0]) === JSON.stringify(write);
  if (!isUnchanged()) return true; // another tab has dealt with it
  if (reply?.data?.id === id) {
    denials.delete(id);
    const isUpToDate = noteArrival(write, known, gameIn(reply));
    remove(write);
    if (!isUpToDate && !writes(id).length) await fetchGame(id);
    return true;
  }
  const error = reply?.data?.error;
  if (!error) return false;
  // These can end by themselves, with a new link, a restore or some space on the disk.
  if (reply.status === 403 || ["in_bin", "storage"].includes(error.code)) return deny(id, error);
  if (write.opening && error.code === "conflict") {
    // Another phone has sent this lost game again, so the rest of the outbox is lined up with it.
    remember(write.opening);
    remove(write);
    return true;
  }
  if (write.path && ["conflict", "not_found"].includes(error.code)) {
    if (!(await fetchGame(id, true))) return false;
    if (openMeeting(id) || serverGame(id)?.stamp !== known?.stamp || !isUnchanged()) return true;
  }
  put({ ...write, refusal: { code: "refused", message: error.message } });
  return false;
}

/**
 * Moves this phone's copy past a write that has arrived, and returns whether it is up to date. The
 * answer to a repeat may hold other phones' changes, which the outbox has yet to be lined up with.
 * @param {Write} write
 * @param {Game | null} known
 * @param {Game} answer
 */
function noteArrival(write, known, answer) {
  const before = known ?? write.opening;
  const step = isSlip(write) ? 0 : 1;
  const isNext =
    !before || answer.stamp === before.stamp || answer.version === before.version + step;
  if (isNext) remember(answer);
  else if (!write.foreign) remember({ ...applyWrite(before, write), etag: undefined });
  return isNext;
}

/** @type {(reply: Reply) => Game} */
const gameIn = ({ data, etag }) => ({ ...data, etag });

/** @type {(id: string, error: {code: string, message: string}) => false} */
function deny(id, error) {
  denials.set(id, error);
  if (error.code === "revoked" || error.code === "in_bin") forgetGame(id);
  return false;
}

/**
 * @param {string} id
 * @param {boolean} [wasRefused] The first unsent write is known not to have arrived.
 * @returns {Promise<boolean>} Whether the server answered.
 */
async function fetchGame(id, wasRefused = false) {
  const [known, meeting] = [serverGame(id), openMeeting(id)];
  const etag = wasRefused ? null : (meeting ? meeting.theirs : known)?.etag;
  const knows = known?.last_op ? `&knows=${encodeURIComponent(known.last_op)}` : "";
  const reply = await ask(`games/${id}?brief${knows}`, { etag });
  if (!reply) return false;
  const error = reply.data?.error;
  const isLost = error?.code === "not_found" && known !== null;
  // A series' link no longer opens a game that has been moved out of the series.
  if (error?.code === "forbidden" && known?.series && known.access !== "book") forgetGame(id);
  if (error && !isLost) return deny(id, error) || error.code === "not_found";
  denials.delete(id);
  // A write that was queued meanwhile goes first, and another tab may have newer news.
  const isOvertaken = serverGame(id) !== known || (writes(id).length && !meeting && !wasRefused);
  if (!reply.data || isOvertaken) return true;
  try {
    meet(id, isLost ? null : gameIn(reply));
  } catch (fault) {
    // A damaged write from a file cannot be lined up, and is shown as refused instead.
    if (!writes(id).some((write) => write.foreign)) throw fault;
  }
  return true;
}

/** Fetches the lists of games, players and house rules. A guest of one game only syncs that. */
export function fetchLists() {
  return alone("lists", async () => {
    const reply = await ask("pad", { etag: read("book")?.etag });
    if (reply?.data?.games) keep("book", { ...reply.data, etag: reply.etag });
    if (reply?.data?.error?.code === "storage") return void denials.set("", reply.data.error);
    denials.delete("");
    const held = readAll("game");
    const isShutOut = reply?.status === 403 || connection.state === "no-key";
    if (isShutOut && read("book")?.is_guest) forget("book");
    if (reply?.status === 403 || (!reply && !read("book"))) return sync(held.map(({ id }) => id));

    /** @type {(Summary & {version: number})[]} */
    const listed = reply ? (read("book")?.games ?? []) : [];
    // Games in play, and the latest, are fetched ahead so that they open with no signal.
    const stale = listed
      .filter((game, place) => !game.finished || place === 0)
      .slice(0, MOST_AHEAD)
      .filter(({ id, version }) => serverGame(id)?.version !== version);
    // A new list may show that the scorebook has lost something that this phone holds.
    const differing = (reply?.data ? held : []).filter(
      ({ id, version }) => !listed.some((game) => game.id === id && game.version === version),
    );
    await sync([...stale, ...differing].map(({ id }) => id));
  });
}
