/**
 * A list of games, each of which opens.
 *
 * @import { Summary } from "../types.js"
 */

import { h, tag } from "../../dom.js";
import { counted, dayInWords, figure, listed, titleOr, today } from "../../words.js";
import { sideTotal } from "../scoring/leaderboard.js";
import { needsDecision } from "../sync/conflict.js";
import { ownSummaries } from "../sync/records.js";
import { connection } from "../sync/server.js";
import { WHAT_IS_NEEDED } from "../sync/site.js";

/** @param {Summary[]} games */
export const gameList = (games) => h("ul", { class: "panel lines" }, games.map(gameLine));

/** @param {Summary} game */
function stateOf(game) {
  const { winners, leaders = [], rounds_counted: rounds, teams = [] } = game;
  if (game.finished) return `${listed(winners)} won with ${figure(sideTotal(game, winners[0]))}`;
  if (!rounds) return "No round yet";
  const after = `after ${counted(rounds, "round")}`;
  const isOneSide = leaders.length === 1 || teams.some((team) => String(team) === String(leaders));
  if (!isOneSide) return leaders.length ? `A tie ${after}` : `Being played, ${after}`;
  return `${listed(leaders)} ${leaders.length > 1 ? "lead" : "leads"} ${after}`;
}

/** @param {Summary} game */
function gameLine(game) {
  const { id, title, players } = game;
  const isOutOfReach = connection.state === "offline" && !ownSummaries.has(id);
  const about = title ? stateOf(game) : `${game.rules_name} · ${titleOr("", players)}`;
  const link = h(
    "a",
    isOutOfReach ? { role: "link", "aria-disabled": "true" } : { href: `#${id}` },
    h("b", {}, title || stateOf(game)),
    h(
      "span",
      { class: "muted small" },
      about,
      game.provisional && tag("provisional", "bad"),
      needsDecision(id) && tag("to decide", "bad"),
    ),
    h(
      "span",
      { class: "muted small when" },
      when(game),
      isOutOfReach && `\nneeds ${WHAT_IS_NEEDED}`,
    ),
  );
  return h("li", { "data-key": id }, link);
}

/**
 * Today's games are told apart by their time, and others by their day.
 * @param {Summary} game
 */
function when({ date, started_at }) {
  if (date !== today() || !started_at) return date && dayInWords(date);
  return new Date(started_at).toLocaleTimeString([], { timeStyle: "short" });
}
