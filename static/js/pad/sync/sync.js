/**
 * Sends the outbox, and fetches what others have changed.
 *
 * @import { Write } from "../scoring/writes.js"
 * @import { Game, Summary } from "../types.js"
 * @import { TheirCopy } from "./conflict.js"
 * @import { Unsent } from "./outbox.js"
 * @import { GameRecord } from "./records.js"
 * @import { Reply } from "./server.js"
 */

import { applyAsNamedNow, opsIn, replay } from "../scoring/log.js";
import { isAboutSlip, parseWrite, toJson } from "../scoring/writes.js";
import { openConflict, takeTheirCopy } from "./conflict.js";
import { forgetGame, remember } from "./games.js";
import { keepHere } from "./keep-here.js";
import { gamesWithUnsent, put, remove, unsentIn } from "./outbox.js";
import { loadRecord, ownSummaries, recordOf } from "./records.js";
import { sendSavedRules } from "./saved-rules.js";
import { ask, connection } from "./server.js";
import { HAS_SCOREBOOK } from "./site.js";
import { forget, keep, read } from "./storage.js";

const MOST_AHEAD = 5;
const GAMES_AT_ONCE = 4;

/** @type {Set<string>} The work under way. One request per game keeps its answers in order. */
const busy = new Set();

/**
 * This holds why the server is turning each game away.
 * @type {Map<string, {code: string, message: string, cause?: string}>}
 */
export const denials = new Map();

/**
 * Sends what is waiting.
 * @param {string[]} open Games to fetch even if they have nothing to send.
 */
export async function sync(open = []) {
  const games = [...new Set([...open, ...gamesWithUnsent()])];
  async function takeTurns() {
    for (let id = games.shift(); id; id = games.shift()) {
      const own = id;
      await alone(own, () => (HAS_SCOREBOOK ? syncGame(own) : keepHere(own)));
      if (connection.state !== "online") return;
    }
  }
  await Promise.all(Array.from({ length: GAMES_AT_ONCE }, takeTurns));
}

/**
 * Does the work, unless other work of this name is under way.
 * @param {string} name
 * @param {() => Promise<void>} work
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
  await loadRecord(id);
  if (!nextToSend(id)) await fetchGame(id);
  let isFirst = true;
  for (let next = nextToSend(id); next; next = nextToSend(id)) {
    // The scorebook may have most of a file's writes already, and its log says which.
    const needsLiningUp = next.is_from_file && (isFirst || next.type === "start");
    isFirst = false;
    if (needsLiningUp && !(await fetchGame(id, { linesUp: true }))) return;
    const write = nextToSend(id);
    if (write && !(await send(id, write))) return;
  }
}

/**
 * Nothing is sent while the players have a decision to make.
 * @param {string} id
 */
function nextToSend(id) {
  const [first] = unsentIn(id);
  return first?.refusal || openConflict(id) ? undefined : first;
}

/**
 * The scorebook takes a write only if the game still has the stamp of this phone's copy. Otherwise
 * the game is fetched, and the outbox is lined up with it.
 * @param {string} id
 * @param {Unsent} write
 * @returns {Promise<boolean>} Whether to go on with the next.
 */
async function send(id, write) {
  const known = recordOf(id);
  // The scorebook settles a round's aces and whole hands for itself.
  const { path, body, settled: _, ...signature } = toJson(write);
  const query = new URLSearchParams({ brief: "" });
  if (known) query.set("stamp", known.game.stamp ?? "");
  if (write.is_given_back || write.is_from_file) query.set("from_log", "");
  if (write.type === "start" && query.has("from_log")) {
    for (const name of unsentIn(id).flatMap(newcomerIn)) query.append("joins_later", name);
  }
  const address = `${["games", id, path].filter(Boolean).join("/")}?${query}`;
  const reply = await ask(address, { method: "PUT", body: { ...body, ...signature } });
  const isUnchanged = () => JSON.stringify(unsentIn(id)[0]) === JSON.stringify(write);
  if (!isUnchanged()) return true; // Another tab has dealt with it.
  if (reply?.data?.id === id) {
    denials.delete(id);
    const record = afterArrival(write, known, reply);
    // The write leaves the outbox only once the log that holds it is on the disk.
    await remember(record);
    remove(id, write);
    if (!record.token && !unsentIn(id).length) await fetchGame(id);
    return true;
  }
  const error = reply?.data?.error;
  if (!error) return false;
  // These can end by themselves, with a new link, a restore or some space on the disk.
  if (reply.status === 403 || ["in_bin", "storage"].includes(error.code)) return deny(id, error);
  if (["conflict", "not_found"].includes(error.code)) {
    if (!(await fetchGame(id, { linesUp: true }))) return false;
    // A start that conflicts was sent by another phone, under another op id.
    if (write.type === "start" && recordOf(id)) remove(id, write);
    if (openConflict(id) || recordOf(id)?.game.stamp !== known?.game.stamp || !isUnchanged())
      return true;
  }
  put(id, { ...write, refusal: error.message });
  return false;
}

/** @type {(write: Write) => string[]} */
function newcomerIn(write) {
  if (write.type === "add_player") return [write.name];
  return write.type === "replace_player" ? [write.with] : [];
}

/**
 * Returns this phone's copy, moved past a write that has arrived. The answer to a repeat may hold
 * other phones' changes, which the rest of the outbox has yet to be lined up with. The copy then
 * gets no token, so that the whole log is fetched.
 * @type {(write: Unsent, known: GameRecord | null, reply: Reply) => GameRecord}
 */
function afterArrival(write, known, reply) {
  const answer = gameIn(reply);
  const { id } = answer;
  const before = known?.game ?? replay(id, [write]);
  if (!before) return { id, game: answer, log: null };
  const earlier = known ? known.log : [];
  const isLogged = isAboutSlip(write) || earlier?.some(({ op }) => op === write.op);
  const log = earlier && (isLogged ? earlier : [...earlier, parseWrite(toJson(write))]);
  const step = isAboutSlip(write) ? 0 : 1;
  // A log's token begins with its length.
  const isInStep = log
    ? Number.parseInt(reply.data.log_token, 10) === log.length
    : answer.version === before.version + step;
  if (answer.stamp !== before.stamp && !isInStep) {
    return { id, log, game: { ...applyAsNamedNow(before, write), access: answer.access } };
  }
  return { id, log, game: answer, token: known?.token && reply.data.log_token };
}

/** @type {(reply: Reply) => Game} */
function gameIn({ data: { log: _log, log_token: _token, ...game }, etag }) {
  return { ...game, etag };
}

/** @type {(id: string, error: {code: string, message: string}) => false} */
function deny(id, error) {
  const record = recordOf(id);
  denials.set(id, error);
  if (error.code === "revoked") forgetGame(id);
  // The log is kept, since a restored backup may have put the game back in the bin.
  if (error.code === "in_bin" && record && !record.is_in_bin)
    remember({ ...record, is_in_bin: true });
  return false;
}

/**
 * Fetches a game and the new part of its log. Resolves to whether the scorebook answered.
 * @param {string} id
 * @param {{linesUp?: boolean}} options With `linesUp`, the unsent writes are made to fit it.
 */
async function fetchGame(id, { linesUp = false } = {}) {
  const [known, conflict] = [recordOf(id), openConflict(id)];
  const token = known?.token ?? "";
  const ownCopy = token && !known?.is_in_bin ? known?.game : null;
  const latestCopy = conflict ? conflict.theirs.game : ownCopy;
  const etag = latestCopy && !linesUp ? latestCopy.etag : null;
  const reply = await ask(`games/${id}?brief&log_after=${token}`, { etag });
  if (!reply) return false;
  const error = reply.data?.error;
  // A series' link no longer opens a game that has been moved out of the series.
  if (error?.code === "forbidden" && known?.game.series && known.game.access !== "book")
    forgetGame(id);
  // A game that went with its import was deleted on purpose, so it is not offered back.
  const isTakenBack = error?.is_taken_back && !unsentIn(id).length;
  if (isTakenBack) forgetGame(id);
  const isLost = error?.code === "not_found" && known !== null && !isTakenBack;
  if (error && !isLost) {
    if (!unsentIn(id).length || error.code !== "not_found") deny(id, error);
    return error.code === "not_found";
  }
  denials.delete(id);
  // A write that was queued meanwhile goes first, and another tab may have newer news.
  const isOvertaken = recordOf(id) !== known || (unsentIn(id).length && !conflict && !linesUp);
  if (!reply.data || isOvertaken) return true;
  takeTheirCopy(id, isLost ? { game: null, log: [], withdrawn: [] } : theirCopy(known, reply));
  return true;
}

/** @type {(known: GameRecord | null, reply: Reply) => TheirCopy} */
function theirCopy(known, reply) {
  const { writes, is_whole, withdrawn } = reply.data.log;
  /** @type {Write[]} */
  const fresh = writes.map(parseWrite);
  const freshOps = opsIn(fresh);
  const earlier = is_whole ? [] : (known?.log ?? []).filter(({ op }) => !freshOps.has(op));
  return {
    game: gameIn(reply),
    log: [...earlier, ...fresh],
    token: reply.data.log_token,
    withdrawn,
  };
}

/** Fetches the lists of games, players and house rules. A guest of one game only syncs that. */
export async function fetchLists() {
  if (!HAS_SCOREBOOK) return;
  await alone("lists", async () => {
    await sendSavedRules();
    const reply = await ask("pad", { etag: read("book")?.etag });
    if (reply?.data?.games) keep("book", { ...reply.data, etag: reply.etag });
    if (reply?.data?.error?.code === "storage") return void denials.set("", reply.data.error);
    denials.delete("");
    const held = [...ownSummaries.values()].filter(({ version }) => version > 0);
    const isShutOut = reply?.status === 403 || connection.state === "no-key";
    if (isShutOut && read("book")?.is_guest) forget("book");
    if (reply?.status === 403 || (!reply && !read("book"))) return sync(held.map(({ id }) => id));

    /** @type {Summary[]} */
    const listed = reply ? (read("book")?.games ?? []) : [];
    // Games in play, and the latest, are fetched ahead so that they open with no signal.
    const stale = listed
      .filter((game, place) => !game.finished || place === 0)
      .slice(0, MOST_AHEAD)
      .filter(({ id, version }) => ownSummaries.get(id)?.version !== version);
    // A new list may show that the scorebook has lost something that this phone holds.
    const differing = (reply?.data ? held : []).filter(
      ({ id, version }) => !listed.some((game) => game.id === id && game.version === version),
    );
    await sync([...stale, ...differing].map(({ id }) => id));
  });
}
