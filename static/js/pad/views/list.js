/**
 * The home: the way to start a game, and the games that this phone knows.
 *
 * @import { Summary } from "../types.js"
 */

import { button, h } from "../../dom.js";
import { counted, dayInWords, figure, listed, titleOr, today } from "../../words.js";
import { sum } from "../scoring/formulas.js";
import { currentGame, isOwner, mayStart } from "../sync/games.js";
import { needsDecision, openMeeting } from "../sync/meeting.js";
import { writes } from "../sync/outbox.js";
import { connection } from "../sync/server.js";
import { denials } from "../sync/sync.js";
import { contestLine } from "./contest.js";
import { band, homeBand, pageLink } from "./frame.js";
import { openLoadFile } from "./load-file.js";
import { openNewGame } from "./new-game.js";
import { openReadiness, readinessNote } from "./readiness.js";
import { refusalPanel } from "./refusal.js";
import { openRules } from "./rulebook.js";
import { saveButton, savedLine, troubleNotice, unsent } from "./status.js";
import { fan } from "./win.js";

const MOST_FINISHED = 20;

/** @param {Summary[]} games */
export function listView(games) {
  const open = games.filter((game) => !game.finished);
  const finished = games
    .filter((game) => game.finished)
    .filter(({ id }, place) => place < MOST_FINISHED || openMeeting(id) || unsent(id));
  const unlisted = [...new Set(writes().map((write) => write.game))].filter(
    (id) => !games.some((game) => game.id === id) && !currentGame(id)?.binned,
  );
  const recent = games.find((game) => game.series && (game.date ?? "") >= today(6));
  const series = (recent ?? games[0])?.series;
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
    h("h1", { class: "unseen" }, "Games"),
    mayStart() && button("Start a game", () => openNewGame(), "primary large"),
    savedLine(),
    troubleNotice(),
    unlisted.map((id) =>
      h("a", { class: "notice", href: `#${id}` }, `${unsent(id)}, for another game`),
    ),
    !games.length && welcome,
    section("Being played", open),
    (series && contestLine(series)) || contestLine(null),
    readinessNote(),
    section("Finished", finished),
    h(
      "div",
      { class: "row centred" },
      button("Rules", () => openRules(), "quiet"),
      button("Playing with no signal", openReadiness, "quiet"),
      isOwner() && button("Load a file", openLoadFile, "quiet"),
      saveButton(),
    ),
  );
  return [homeBand(), main];
}

/** @type {(heading: string, games: Summary[]) => Node | false} */
const section = (heading, games) =>
  games.length > 0 &&
  h(
    "section",
    { class: "stack tight", "data-key": heading },
    h("h2", {}, heading),
    h("ul", { class: "panel lines" }, games.map(gameLine)),
  );

/** @param {Summary} game */
function gameLine(game) {
  const { id, title, players, winners, rules_name: rules, rounds_counted: rounds } = game;
  const side = game.teams?.find((team) => team.includes(winners[0])) ?? winners.slice(0, 1);
  const state = game.finished
    ? `${listed(winners)} won with ${figure(sum(side.map((name) => game.totals[name])))}`
    : `${rules}, ${rounds ? `after ${counted(rounds, "round")}` : "round 1"}`;
  const isOutOfReach = connection.state === "offline" && !currentGame(id);
  const tags = [game.provisional && "provisional", needsDecision(id) && "open it to decide"].map(
    (text) => text && h("span", { class: "tag bad" }, text),
  );
  const link = h(
    "a",
    isOutOfReach ? { role: "link", "aria-disabled": "true" } : { href: `#${id}` },
    h("b", {}, title || state),
    h("span", { class: "muted small" }, title ? state : titleOr("", players), tags),
    h("span", { class: "muted small when" }, when(game), isOutOfReach && "\nneeds a signal"),
  );
  return h("li", { "data-key": id }, link);
}

/** @param {Summary} game Today's games are told apart by their time. */
function when({ date, started_at }) {
  if (date !== today() || !started_at) return date && dayInWords(date);
  return new Date(started_at).toLocaleTimeString([], { timeStyle: "short" });
}

/** @param {string} id A game that this phone does not hold. */
export function missingGameView(id) {
  const refused = writes(id).find((write) => write.refusal);
  const awaited =
    connection.state === "offline"
      ? "This game is not on this phone yet. It will open when there is a signal."
      : unsent(id) || "Fetching the game…";
  const main = h(
    "main",
    { class: "page narrow stack" },
    troubleNotice(id) ?? h("p", {}, awaited),
    isOwner() && denials.get(id)?.code === "in_bin" && pageLink(`/games/${id}`, "Restore"),
    refused ? refusalPanel(null, refused) : saveButton(id),
  );
  return [band({ title: "Scorekeeper" }), main];
}
