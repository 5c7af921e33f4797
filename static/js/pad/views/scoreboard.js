/**
 * The totals alone, large enough to read from across the table.
 *
 * @import { Game } from "../types.js"
 */

import { button, h, named } from "../../dom.js";
import { figure, whoWins } from "../../words.js";
import { dealFor } from "../scoring/deal.js";
import { finalTotals, inFront, openDisputes, standings } from "../scoring/standings.js";
import { connection } from "../sync/server.js";
import { leaveScreen } from "../ui/navigation.js";
import { contractLine } from "./frame.js";

const ROWS_IN_ONE_COLUMN = 4;

/** @param {Game} game */
export function scoreboard(game) {
  const result = standings(game);
  const { rows, outcome } = result;
  const totals = finalTotals(game, result);
  const best = inFront(game, result);
  const tiles = [...totals].map(([name, total]) =>
    h(
      "li",
      { class: best.includes(name) && "leads" },
      named(name, [...totals.keys()]),
      h("b", {}, figure(total)),
    ),
  );
  const target = game.ruleset.target ? ` · to ${game.ruleset.target}` : "";
  const state = outcome
    ? whoWins(outcome.winners) + (openDisputes(game).length ? ", provisionally" : "")
    : `Round ${rows.length + 1} · ${dealFor(game).dealer} deals${target || contractLine(game, " · ")}`;
  const list = h(
    "ol",
    { class: tiles.length > ROWS_IN_ONE_COLUMN ? "tiles crowded" : "tiles" },
    tiles,
  );
  list.style.setProperty("--across", String(Math.ceil(tiles.length / Math.ceil(tiles.length / 4))));
  const longest = Math.max(7, ...[...totals.keys()].map((name) => name.length));
  list.style.setProperty("--letters", String(Math.min(11, longest)));
  list.style.setProperty(
    "--digits",
    String(Math.max(3, ...[...totals.values()].map((n) => String(n).length))),
  );
  const header = h(
    "header",
    {},
    h("h1", {}, state, connection.state !== "online" && " · no signal"),
    button("Close", leaveScreen),
  );
  return h("main", { class: "scoreboard" }, header, list);
}
