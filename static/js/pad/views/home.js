/**
 * The home: the way to start a game, and the games that this phone knows.
 *
 * @import { Summary } from "../types.js"
 */

import { button, h } from "../../dom.js";
import { counted, titleOr, today } from "../../words.js";
import { gamesInConflict, needsDecision } from "../sync/conflict.js";
import { unfiledGames } from "../sync/files.js";
import { isOwner, mayStart, summaries } from "../sync/games.js";
import { gamesWithUnsent, unsentIn } from "../sync/outbox.js";
import { ownSummaries } from "../sync/records.js";
import { connection } from "../sync/server.js";
import { HAS_SCOREBOOK, WHAT_IS_NEEDED } from "../sync/site.js";
import { denials } from "../sync/sync.js";
import { saveAllGames } from "./file-dialogs.js";
import { band, homeBand, pageLink } from "./frame.js";
import { gameList } from "./game-list.js";
import { installOffer } from "./install.js";
import { leaderLine } from "./leaderboard-line.js";
import { openNewGame } from "./new-game.js";
import { addressNotice, openReadiness, readinessNote } from "./readiness.js";
import { refusalPanel } from "./refusal.js";
import { openRules } from "./rulebook.js";
import { savedLine, saveUnsentButton, troubleNotice, unsentInWords } from "./status.js";
import { fan } from "./win.js";

const MOST_LISTED = 20;
const UNFILED_BEFORE_REMINDING = 3;

export function homeView() {
  const games = summaries();
  const waiting = new Set([...gamesInConflict(), ...gamesWithUnsent()]);
  /** @param {boolean} finished */
  const latestOf = (finished) =>
    games
      .filter((game) => game.finished === finished)
      .filter(({ id }, place) => place < MOST_LISTED || waiting.has(id));
  const recent = games.find((game) => game.series && (game.date ?? "") >= today(6));
  const series = (recent ?? games[0])?.series;
  const main = h(
    "main",
    { class: "page narrow stack" },
    h("h1", { class: "unseen" }, "Games"),
    [...waiting].map(waitingNotice),
    mayStart() && button("Start a game", () => openNewGame(), "primary large"),
    savedLine(),
    troubleNotice(),
    addressNotice(),
    !HAS_SCOREBOOK && installOffer(games.length),
    !games.length && welcome(),
    section("Being played", latestOf(false)),
    (series && leaderLine(series)) || leaderLine(null),
    !HAS_SCOREBOOK && filingReminder(),
    readinessNote(),
    section("Finished", latestOf(true)),
    HAS_SCOREBOOK &&
      h(
        "div",
        { class: "row centred" },
        button("Rules", () => openRules(), "quiet"),
        button("Playing away from home", openReadiness, "quiet"),
        saveUnsentButton(),
      ),
  );
  return [homeBand(), main];
}

/**
 * Returns the way to a game that needs a decision, or whose unsent rounds no list would show.
 * @param {string} id
 */
function waitingNotice(id) {
  const game = ownSummaries.get(id);
  const link = { href: `#${id}`, "data-key": id };
  if (needsDecision(id)) {
    const name = game ? `“${titleOr(game.title, game.players)}”` : "A game";
    return h("a", { class: "notice bad", ...link }, `${name} needs a decision. Open it.`);
  }
  return (
    HAS_SCOREBOOK &&
    !game &&
    h("a", { class: "notice", ...link }, `${unsentInWords(id)}, for another game`)
  );
}

const welcome = () =>
  h(
    "section",
    { class: "panel win" },
    fan(),
    h("h2", {}, "Deal the cards"),
    h("p", { class: "muted" }, "Tap in the table and each hand. Scorekeeper does the sums."),
  );

function filingReminder() {
  const count = unfiledGames().length;
  if (count < UNFILED_BEFORE_REMINDING) return null;
  const reminder = h(
    "span",
    { class: "muted small" },
    `${counted(count, "finished game")} are in no saved file.`,
  );
  return h(
    "p",
    { class: "row centred" },
    reminder,
    button("Save all games", saveAllGames, "quiet"),
  );
}

/** @type {(heading: string, games: Summary[]) => Node | false} */
const section = (heading, games) =>
  games.length > 0 &&
  h(
    "section",
    { class: "stack tight", "data-key": heading },
    h("h2", {}, heading),
    gameList(games),
  );

/**
 * Returns the screen for a game that this phone does not hold.
 * @param {string} id
 */
export function missingGameView(id) {
  const refused = unsentIn(id).find((write) => write.refusal);
  let state = unsentInWords(id) || "Fetching the game…";
  if (connection.state === "offline")
    state = `This game is not on this phone yet. It needs ${WHAT_IS_NEEDED}.`;
  if (!HAS_SCOREBOOK) state = "This game is not on this phone. It can be passed to it as a file.";
  const main = h(
    "main",
    { class: "page narrow stack" },
    troubleNotice(id) ?? h("p", {}, state),
    isOwner() && denials.get(id)?.code === "in_bin" && pageLink(`/games/${id}`, "Restore"),
    refused ? refusalPanel(id, refused) : saveUnsentButton(id),
  );
  return [band({ title: "Scorekeeper" }), main];
}
