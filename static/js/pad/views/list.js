/**
 * The games on this phone.
 *
 * @import { Summary } from "../types.js"
 */

import { button, clipped, h } from "../../dom.js";
import { counted, figure, titleOr } from "../../words.js";
import { isOwner } from "../sync/games.js";
import { openMeeting } from "../sync/meeting.js";
import { writes } from "../sync/outbox.js";
import { connection } from "../sync/server.js";
import { band, pageLink } from "./frame.js";
import { openLoadFile, openNewGame } from "./new-game.js";
import { refusalPanel } from "./refusal.js";
import { openRules } from "./rulebook.js";
import { connectionNotice, readinessLine, saveButton, unsent } from "./status.js";
import { fan } from "./win.js";

const MOST_FINISHED = 6;
const DAY_FORMAT = new Intl.DateTimeFormat([], { dateStyle: "medium" });

/** @param {Summary[]} games */
export function listView(games) {
  const withUnsent = new Set(writes().map((write) => write.game));
  const open = games.filter(
    (game) => !game.finished || withUnsent.has(game.id) || openMeeting(game.id),
  );
  const finished = games.filter((game) => !open.includes(game)).slice(0, MOST_FINISHED);
  const unlisted = [...withUnsent].filter((id) => !games.some((game) => game.id === id));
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
    unlisted.map((id) =>
      h("a", { class: "notice", href: `#${id}` }, `${unsent(id)}, for another game`),
    ),
    !games.length && welcome,
    section("Being played", open),
    isOwner() && button("Start a game", () => openNewGame(), "primary large"),
    section("Lately finished", finished),
    h(
      "div",
      { class: "row fill" },
      isOwner() && pageLink("/", "The scorebook"),
      button("Rules", () => openRules()),
      isOwner() && button("Load a file", () => openLoadFile()),
      saveButton(),
    ),
    readinessLine(),
  );
  return [band({ title: "Scorekeeper" }), main];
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
  const day = game.date && DAY_FORMAT.format(new Date(`${game.date}T12:00`));
  const totals = game.players.map((name) =>
    h(
      "span",
      { class: game.winners.includes(name) && "won" },
      clipped(name),
      h("b", {}, figure(game.totals[name])),
    ),
  );
  const about = [game.rules_name, counted(game.rounds_counted, "round"), day]
    .filter(Boolean)
    .join(" · ");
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
    openMeeting(game.id) &&
      h(
        "p",
        { class: "notice bad small" },
        "This phone and the scorebook differ. Open the game to decide.",
      ),
    unsent(game.id) && h("p", { class: "notice small" }, unsent(game.id)),
  );
  return h("li", {}, link);
}

/** @param {string} id A game that this phone does not hold. */
export function missingGameView(id) {
  const refused = writes(id).find((write) => write.refusal);
  const main = h(
    "main",
    { class: "page narrow stack" },
    connectionNotice(id) ?? h("p", {}, unsent(id) || "Fetching the game…"),
    connection.state === "offline" && h("p", {}, "This game is not on this phone yet."),
    refused ? refusalPanel(null, refused) : saveButton(id),
  );
  return [band({ title: "Scorekeeper", back: true }), main];
}
