/**
 * The games on this phone: the server's last word on each, plus the outbox.
 *
 * @import { Game, Ruleset, Summary } from "../types.js"
 */

import { sameName } from "../../words.js";
import { PRESETS } from "../presets.js";
import { applyWrite } from "../scoring/changes.js";
import { names } from "../scoring/deal.js";
import { summarise } from "../scoring/league.js";
import { withPresentNames } from "../scoring/renames.js";
import { writes } from "./outbox.js";
import { listedSeries, seriesNamed, withPresentSeries } from "./series.js";
import { forgetSavedCopies } from "./slips.js";
import { forget, keep, read, readAll } from "./storage.js";

const MOST_KEPT = 30;

/**
 * @param {string} id
 * @returns {Game | null}
 */
export const serverGame = (id) => read(`game.${id}`);

/**
 * The game as the players should see it. A refused write holds back all those behind it.
 * @param {string} id
 */
export function currentGame(id) {
  const queue = writes(id);
  let game = serverGame(id) ?? queue[0]?.opening;
  if (!game) return null;
  for (const write of queue) {
    if (write.refusal) break;
    if (!write.foreign) game = applyWrite(game, withPresentNames(game, write));
  }
  return withPresentSeries(game);
}

/** @param {Game} game It becomes this phone's copy, on which the unsent writes build. */
export function remember(game) {
  const known = serverGame(game.id) ?? writes(game.id)[0]?.opening;
  if (!serverGame(game.id)) forgetOldGames();
  keep(`game.${game.id}`, { ...game, started_at: known?.started_at, seen: Date.now() });
  forgetSavedCopies(game);
}

/** @param {string} id The game to forget. Its unsent writes and drafts stay. */
export function forgetGame(id) {
  for (const kind of ["game", "me", "meeting", "rejoining", "rematch", "twins"])
    forget(`${kind}.${id}`);
}

function forgetOldGames() {
  const idle = readAll("game").filter(
    ({ id }) =>
      !writes(id).length &&
      !["draft", "correction", "meeting"].some((kind) => read(`${kind}.${id}`)),
  );
  for (const { id } of idle.sort((a, b) => b.seen - a.seen).slice(MOST_KEPT)) forgetGame(id);
}

export const isOwner = () => read("book") !== null && !read("book").is_guest;

/** @param {string | null} [series] A guest may start games only in a series that they may score. */
export function mayStart(series) {
  if (isOwner()) return true;
  if (series === undefined) return listedSeries().some(({ may_score }) => may_score);
  return Boolean(seriesNamed(series)?.may_score);
}

/** @returns {Ruleset[]} */
export const rulesOnOffer = () => [...PRESETS, ...(read("book")?.rulesets ?? [])];

/** @returns {string[]} Players' names, beginning with those in games that are not sent yet. */
export function knownPlayers() {
  const unsent = writes().flatMap(({ opening, game }) =>
    opening && !currentGame(game)?.binned ? names(opening) : [],
  );
  return [...unsent, ...(read("book")?.players ?? [])].filter(
    (name, index, all) => all.findIndex((other) => sameName(name, other)) === index,
  );
}

/**
 * What the server last listed, with this phone's own games in place of theirs where newer.
 * @returns {Summary[]}
 */
export function summaries() {
  /** @type {(Summary & {version: number})[]} */
  const listed = read("book")?.games ?? [];
  const byId = new Map(listed.map((summary) => [summary.id, summary]));
  const newer = readAll("game").filter(({ id, version }) => version > (byId.get(id)?.version ?? 0));
  const own = [...writes().map((write) => write.game), ...newer.map((game) => game.id)];
  for (const id of new Set(own)) {
    const game = currentGame(id);
    if (game)
      byId.set(id, { started_at: byId.get(id)?.started_at ?? startOf(game), ...summarise(game) });
  }
  /** @param {Summary} game */
  const began = (game) => Date.parse(game.started_at ?? "") || 0;
  return [...byId.values()]
    .filter((game) => !game.binned)
    .sort(
      (one, other) => (other.date ?? "").localeCompare(one.date ?? "") || began(other) - began(one),
    );
}

/** @param {Game} game It is known only for a game that was started or changed on this phone. */
function startOf(game) {
  const began = game.started_at ?? writes(game.id)[0]?.order;
  return began ? new Date(began).toISOString() : undefined;
}
