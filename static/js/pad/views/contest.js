/**
 * Who is winning the series, or else the week.
 *
 * @import { Contest } from "../sync/contest.js"
 */

import { button, h, named } from "../../dom.js";
import { counted, figure, gain, whoLeads } from "../../words.js";
import { contestOf } from "../sync/contest.js";
import { isOwner } from "../sync/games.js";
import { openDialog } from "../ui/dialog.js";
import { leagueResult, PROVISIONAL, whoPays } from "../ui/league-result.js";
import { openSending } from "../ui/sending.js";
import { pageLink } from "./frame.js";
import { renameSeriesButton } from "./rename-series.js";

const PARTIAL = "This phone has only some of its games.";

/**
 * One line, which opens the whole table.
 * @param {string | null | undefined} series
 */
export function contestLine(series) {
  const contest = contestOf(series);
  if (!contest.table.players.length || !(series || isOwner())) return null;
  const line = h(
    "span",
    {},
    whoLeads(contest.table.players, contest.called),
    contest.table.provisional && h("span", { class: "tag bad" }, "provisional"),
    contest.isPartial && h("small", { class: "muted" }, ` ${PARTIAL}`),
  );
  const onclick = () => openContest(contest, series);
  return h("button", { type: "button", class: "contest panel", onclick }, line);
}

/** @type {(contest: Contest, series: string | null | undefined) => void} */
function openContest({ name, table, page, isPartial }, series) {
  const caveats = isPartial ? [PARTIAL] : [];
  const send = () => openSending("Send the standings", leagueResult(name, table, caveats));
  openDialog(
    name,
    leagueTable(table),
    h(
      "p",
      { class: "muted small" },
      [`${counted(table.games, "finished game")}.`, ...caveats].join(" "),
    ),
    table.provisional && h("p", { class: "notice small" }, `${PROVISIONAL}.`),
    table.payments.map((payment) => h("p", {}, whoPays(payment))),
    h(
      "div",
      { class: "row fill" },
      button("Send the standings", send, "primary"),
      page && pageLink(page, "Its page"),
    ),
    renameSeriesButton(series),
  );
}

/** @param {Contest["table"]} table */
function leagueTable({ players, payments }) {
  const [hasPoints, hasStakes] = [players[0].points !== null, payments.length > 0];
  const headings = ["Player", "Games", "Wins", hasPoints && "Points", hasStakes && "Balance"];
  const rows = players.map(({ name, games, wins, points, balance }) => {
    const cells = [
      String(games),
      h("b", {}, wins),
      hasPoints && figure(points ?? 0),
      hasStakes && gain(balance),
    ];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, named(name)),
      cells.map((cell) => cell && h("td", {}, cell)),
    );
  });
  const head = h(
    "tr",
    {},
    headings.map((text) => text && h("th", { scope: "col" }, text)),
  );
  const frame = { class: "sheet-frame", tabindex: 0, role: "region", "aria-label": "Standings" };
  return h(
    "div",
    frame,
    h("table", { class: "moves tally" }, h("thead", {}, head), h("tbody", {}, rows)),
  );
}
