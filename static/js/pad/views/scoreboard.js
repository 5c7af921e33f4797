/**
 * The totals alone, large enough to read from across the table.
 *
 * @import { Game } from "../types.js"
 */

import { button, h, namedSide } from "../../dom.js";
import { figure } from "../../words.js";
import { names, sidesOf } from "../scoring/deal.js";
import { inFront, openDisputes, standings, totalFor, whoWins } from "../scoring/standings.js";
import { nextDeal } from "../sync/rejoins.js";
import { connection } from "../sync/server.js";
import { leaveScreen } from "../ui/navigation.js";
import { roundAnnouncement } from "./next-round.js";

const ROWS_IN_ONE_COLUMN = 4;

/** @param {Game} game */
export function scoreboard(game) {
  const result = standings(game);
  const { outcome } = result;
  const totals = new Map(sidesOf(game).map((side) => [side, totalFor(game, result, side[0])]));
  const best = inFront(result);
  const tiles = [...totals].map(([side, total]) =>
    h(
      "li",
      { class: best.includes(side[0]) ? "leads" : result.pool.out.has(side[0]) && "out" },
      namedSide(side, names(game)),
      h("b", {}, figure(total)),
    ),
  );
  const target = game.ruleset.target
    ? ` · ${game.ruleset.elimination ? "out at" : "to"} ${game.ruleset.target}`
    : "";
  const state = outcome
    ? whoWins(game, outcome.winners) + (openDisputes(game).length ? ", provisionally" : "")
    : `${roundAnnouncement(game)} · ${nextDeal(game).dealer} deals${target}`;
  const list = h(
    "ol",
    { class: tiles.length > ROWS_IN_ONE_COLUMN ? "tiles crowded" : "tiles" },
    tiles,
  );
  list.style.setProperty("--across", String(Math.ceil(tiles.length / Math.ceil(tiles.length / 4))));
  const longest = Math.max(7, ...names(game).map((name) => name.length));
  list.style.setProperty("--letters", String(Math.min(11, longest)));
  list.style.setProperty(
    "--digits",
    String(Math.max(3, ...[...totals.values()].map((n) => String(n).length))),
  );
  const header = h(
    "header",
    {},
    h("h1", {}, state, connection.state !== "online" && " · out of reach"),
    button("Close", leaveScreen),
  );
  return h("main", { class: "scoreboard" }, header, list);
}
