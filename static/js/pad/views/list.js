/**
 * The games on this phone.
 *
 * @import { Summary } from "../types.js"
 */

import { clipped, h } from "../../dom.js";
import { counted, figure, titleOr } from "../../words.js";
import { summaries } from "../games.js";
import { connection } from "../server.js";
import { unknownGames } from "../sync.js";
import { band, connectionNotice, unsent } from "./frame.js";
import { fan } from "./win.js";

const MOST_FINISHED = 6;

export function listView() {
  const games = summaries();
  const open = games.filter((game) => !game.finished || unsent(game.id));
  const finished = games.filter((game) => !open.includes(game)).slice(0, MOST_FINISHED);
  const start = h("a", { class: "button primary large", href: "/games/new" }, "Start a game");
  const welcome = h(
    "section",
    { class: "panel win" },
    fan(),
    h("h2", {}, "Deal the cards"),
    h("p", { class: "muted" }, "Tap in the table and each hand. Scorekeeper does the sums."),
  );
  const main = h(
    "main",
    { class: "page narrow stack" },
    connectionNotice(),
    !games.length && welcome,
    section("Being played", open),
    start,
    section("Lately finished", finished),
  );
  return [band({ title: "Scorekeeper", back: "/" }), main];
}

/**
 * @param {string} heading
 * @param {Summary[]} games
 */
function section(heading, games) {
  const list = h("ul", { class: "game-list" }, games.map(gameLink));
  return games.length > 0 && [h("h2", {}, heading), list];
}

/** @param {Summary} game */
function gameLink(game) {
  const day = new Date(`${game.date}T12:00`).toLocaleDateString([], { dateStyle: "medium" });
  const totals = game.players.map((name) =>
    h(
      "span",
      { class: game.winners.includes(name) && "won" },
      clipped(name),
      h("b", {}, figure(game.totals[name])),
    ),
  );
  const about = [game.rules_name, counted(game.rounds_counted, "round"), day].join(" · ");
  const link = h(
    "a",
    { class: "panel game-link stack tight", href: `#${game.id}` },
    h(
      "div",
      {},
      h(
        "h3",
        {},
        titleOr(game.title, game.players),
        game.provisional && [" ", h("span", { class: "tag bad" }, "provisional")],
      ),
      h("p", { class: "muted small" }, about),
    ),
    h("div", { class: "totals" }, totals),
    unsent(game.id) && h("p", { class: "notice small" }, unsent(game.id)),
  );
  return h("li", {}, link);
}

/** @param {string} id A game that this phone does not hold. */
export function missingGameView(id) {
  const waiting =
    connection.state === "online" ? "Fetching the game…" : "This phone has not seen this game yet.";
  const text = unknownGames.has(id) ? "There is no such game in this scorebook." : waiting;
  const main = h("main", { class: "page narrow stack" }, connectionNotice(), h("p", {}, text));
  return [band({ title: "Scorekeeper", back: "#" }), main];
}
