/**
 * The games on this phone. Each is its confirmed log, and then its unsent writes.
 *
 * @import { Write } from "../scoring/writes.js"
 * @import { Game, Summary } from "../types.js"
 * @import { GameRecord, OwnSummary } from "./records.js"
 */

import { nameKey } from "../../words.js";
import { applyAsNamedNow, opsIn, replay } from "../scoring/log.js";
import { summarise } from "../scoring/summary.js";
import { isAboutSlip } from "../scoring/writes.js";
import { outboxEvents, unsentIn } from "./outbox.js";
import { forgetSavedCopies } from "./own-slips.js";
import { loadRecord, ownSummaries, recordOf, storeRecord, storeSummary } from "./records.js";
import { listedSeries, seriesNamed, withPresentSeries } from "./series.js";
import { HAS_SCOREBOOK } from "./site.js";
import { forget, keysIn, read } from "./storage.js";

const MOST_KEPT = 30;

/** @type {Map<string, {sources: unknown[], game: Game | null}>} Each game as it was last shown. */
const shown = new Map();

outboxEvents.addEventListener("change", (event) =>
  loadGame(/** @type {CustomEvent} */ (event).detail),
);

/**
 * Reads a game from the disk if need be, and brings its summary up to date. `currentGame` and
 * `logOf` know only the games that have been loaded.
 * @param {string} id
 */
export async function loadGame(id) {
  await loadRecord(id);
  updateSummary(id);
  return currentGame(id);
}

/**
 * Returns the game as the players should see it.
 * @param {string} id
 */
export function currentGame(id) {
  const sources = [recordOf(id), read("book"), ...unsentIn(id)];
  const last = shown.get(id);
  if (
    last?.sources.length === sources.length &&
    last.sources.every((one, at) => one === sources[at])
  ) {
    return last.game;
  }
  const game = withUnsent(id);
  shown.set(id, { sources, game: game && withPresentSeries(game) });
  return shown.get(id)?.game ?? null;
}

/**
 * Returns a game as it is now, for a dialog that was opened on an earlier state of it.
 * @type {(game: Game) => Game}
 */
export const latest = (game) => currentGame(game.id) ?? game;

/** @type {(id: string) => Game | null} */
function withUnsent(id) {
  const [record, unsent] = [recordOf(id), unconfirmedIn(id)];
  if (record?.is_in_bin) return null;
  // A refused write holds back all those behind it.
  const refusedAt = unsent.findIndex(({ refusal }) => refusal);
  const writes = unsent.filter(
    (write, at) => !write.is_from_file && (refusedAt < 0 || at < refusedAt),
  );
  if (record) return writes.reduce(applyAsNamedNow, record.game);
  const game = replay(id, refusedAt === 0 && !unsent[0].is_from_file ? [unsent[0]] : writes);
  return game && { ...game, access: isOwner() ? "book" : "score" };
}

/**
 * Returns the unsent writes, less any that a killed browser left in the outbox once they were sent.
 * @param {string} id
 */
function unconfirmedIn(id) {
  const confirmed = opsIn(recordOf(id)?.log ?? []);
  return unsentIn(id).filter(({ op }) => !confirmed.has(op));
}

/**
 * Returns all of a game's log that this phone has, whether confirmed or not.
 * @type {(id: string) => Write[]}
 */
export const logOf = (id) =>
  [...(recordOf(id)?.log ?? []), ...unconfirmedIn(id)].filter((write) => !isAboutSlip(write));

/**
 * Makes this the phone's copy of its game, on which the unsent writes build.
 * @param {GameRecord} record
 * @returns {Promise<boolean>} Whether it is on the disk.
 */
export function remember(record) {
  const { id, log, game } = record;
  const started_at = log?.[0]?.made_at ?? game.started_at;
  if (HAS_SCOREBOOK && !recordOf(id)) forgetOldGames();
  const stored = storeRecord(id, { ...record, game: { ...game, started_at } });
  updateSummary(id);
  forgetSavedCopies(game);
  return stored;
}

/**
 * Forgets a game, but not its unsent writes and drafts.
 * @param {string} id
 */
export function forgetGame(id) {
  storeRecord(id, null);
  updateSummary(id);
  for (const kind of ["me", "conflict", "rejoining", "twins"]) forget(`${kind}.${id}`);
}

function forgetOldGames() {
  /** @param {string} id */
  const isIdle = (id) =>
    !keysIn(`unsent.${id}`).length && !keysIn(`drafts.${id}`).length && !read(`conflict.${id}`);
  const idle = [...ownSummaries.values()].filter(({ id, version }) => version > 0 && isIdle(id));
  for (const { id } of idle.sort((a, b) => b.seen - a.seen).slice(MOST_KEPT)) forgetGame(id);
}

/** @param {string} id */
function updateSummary(id) {
  const record = recordOf(id);
  const game = record?.is_in_bin ? { ...record.game, binned: true } : currentGame(id);
  const [old, summary] = [ownSummaries.get(id), game && ownSummaryOf(game, logOf(id).length)];
  const isSame = JSON.stringify({ ...summary, seen: 0 }) === JSON.stringify({ ...old, seen: 0 });
  if (!isSame) storeSummary(id, summary);
}

/** @type {(game: Game, writes: number) => OwnSummary} */
export const ownSummaryOf = (game, writes) => ({ ...summarise(game), writes, seen: Date.now() });

export const isOwner = () => !HAS_SCOREBOOK || (read("book") !== null && !read("book").is_guest);

/**
 * Returns whether this phone may start a game. A guest may only in a series that they may score.
 * @param {string | null} [series]
 */
export function mayStart(series) {
  if (isOwner()) return true;
  if (series === undefined) return listedSeries().some(({ may_score }) => may_score);
  return Boolean(seriesNamed(series)?.may_score);
}

/** Returns the players' names, beginning with those in games that only this phone has. */
export function knownPlayers() {
  const own = summaries().flatMap(({ version, players }) => (version ? [] : players));
  /** @type {Map<string, string>} */
  const byKey = new Map();
  for (const name of new Set([...own, ...(read("book")?.players ?? [])])) {
    if (!byKey.has(nameKey(name))) byKey.set(nameKey(name), name);
  }
  return [...byKey.values()];
}

/**
 * Returns what the scorebook last listed, with this phone's own copies where those are newer. The
 * latest game comes first.
 * @returns {Summary[]}
 */
export function summaries({ binned = false } = {}) {
  /** @type {Summary[]} */
  const listed = read("book")?.games ?? [];
  const byId = new Map(listed.map((summary) => [summary.id, summary]));
  for (const own of ownSummaries.values()) {
    const theirs = byId.get(own.id);
    if (theirs && theirs.version >= own.version && !keysIn(`unsent.${own.id}`).length) continue;
    byId.set(
      own.id,
      withPresentSeries({ ...own, started_at: theirs?.started_at ?? own.started_at }),
    );
  }
  return latestFirst([...byId.values()].filter((game) => Boolean(game.binned) === binned));
}

/**
 * Returns the games that this phone can open by itself, with the latest first.
 * @returns {Summary[]}
 */
export const heldGames = ({ binned = false } = {}) =>
  latestFirst(
    [...ownSummaries.values()]
      .filter((game) => Boolean(game.binned) === binned)
      .map(withPresentSeries),
  );

/** @param {Summary[]} games */
function latestFirst(games) {
  const keyed = games.map((game) => ({
    game,
    date: game.date ?? "",
    began: Date.parse(game.started_at ?? "") || 0,
  }));
  keyed.sort((one, other) => {
    if (one.date === other.date) return other.began - one.began;
    return one.date < other.date ? 1 : -1;
  });
  return keyed.map(({ game }) => game);
}
