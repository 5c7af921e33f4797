/**
 * Who is winning the series, or else the last seven days, as far as this phone knows their games.
 *
 * @import { Leaderboard } from "../scoring/leaderboard.js"
 * @import { Summary } from "../types.js"
 */

import { button, h, named, tag } from "../../dom.js";
import { counted, figure, gain, sameName, today, whoLeads } from "../../words.js";
import { leaderboard } from "../scoring/leaderboard.js";
import { isOwner, knownPlayers, summaries } from "../sync/games.js";
import { seriesNamed } from "../sync/series.js";
import { HAS_SCOREBOOK } from "../sync/site.js";
import { read } from "../sync/storage.js";
import { openDialog } from "../ui/dialog.js";
import { PROVISIONAL, sendStandings, whoPays } from "../ui/sending.js";
import { pageLink, smallTable } from "./frame.js";
import { renameSeriesButton } from "./rename-series.js";

const PARTIAL = "This phone has only some of its games.";

/** @typedef {{name: string, page: string, isPartial: boolean, table: Leaderboard}} Tally */

/** @returns {Tally} */
function weekTally() {
  const [since, until] = [today(6), today()];
  const games = summaries().filter(({ date }) => date !== null && date >= since && date <= until);
  return {
    name: "The last seven days",
    page: isOwner() ? `/players?since=${since}&until=${until}` : "",
    isPartial: HAS_SCOREBOOK && !read("book")?.has_whole_week,
    table: leaderboard(games, knownPlayers()),
  };
}

/** @type {(series: string) => Tally} */
function seriesTally(series) {
  /** @param {Summary} game */
  const isIn = (game) => Boolean(game.series) && sameName(game.series ?? "", series);
  const listed = seriesNamed(series);
  return {
    name: listed?.name ?? series,
    page: listed ? `/series/${listed.id}` : "",
    isPartial: listed ? read("book").games.filter(isIn).length < listed.games : !isOwner(),
    table: leaderboard(summaries().filter(isIn), knownPlayers()),
  };
}

/**
 * Returns one line, which opens the whole table.
 * @param {string | null | undefined} series
 */
export function leaderLine(series) {
  const tally = () => (series ? seriesTally(series) : weekTally());
  const { name, table, isPartial } = tally();
  if (!table.players.length || !(series || isOwner())) return null;
  const line = h(
    "span",
    {},
    whoLeads(table.players, series ? name : "the week"),
    table.provisional && tag("provisional", "bad"),
    isPartial && h("small", { class: "muted" }, ` ${PARTIAL}`),
  );
  const onclick = () => openDialog(name, () => [tallyView(tally()), renameSeriesButton(series)]);
  return h("button", { type: "button", class: "leader-line panel", onclick }, line);
}

/** @param {Tally} tally */
function tallyView({ name, table, page, isPartial }) {
  const caveats = isPartial ? [PARTIAL] : [];
  const send = button("Send the standings", () => sendStandings(name, table, caveats), "primary");
  return h(
    "div",
    { class: "stack tight" },
    leaderboardTable(table),
    isPartial && h("p", { class: "muted small" }, PARTIAL),
    h("div", { class: "row fill" }, send, page && pageLink(page, "See all its games")),
  );
}

/** @type {(table: Leaderboard, nameCell?: (name: string) => Node) => (Node | false)[]} */
export function leaderboardTable({ games: count, players, payments, provisional }, nameCell) {
  const [hasPoints, hasStakes] = [
    players.some(({ points }) => points !== null),
    payments.length > 0,
  ];
  const everyone = players.map(({ name }) => name);
  const rows = players.map(({ name, games, wins, points, balance }) => [
    nameCell?.(name) ?? named(name, everyone),
    games,
    h("b", {}, wins),
    hasPoints && figure(points ?? 0),
    hasStakes && gain(balance),
  ]);
  return [
    smallTable(
      "Standings",
      ["Player", "Games", "Wins", hasPoints && "Points", hasStakes && "Balance"],
      rows,
    ),
    h("p", { class: "muted small" }, `${counted(count, "finished game")}.`),
    provisional && h("p", { class: "notice small" }, `${PROVISIONAL}.`),
    ...payments.map((payment) => h("p", {}, whoPays(payment))),
  ];
}
