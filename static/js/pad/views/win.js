/**
 * The end of a game: who won, the final standings, and the buttons to play on.
 *
 * @import { Outcome, Standings } from "../scoring/standings.js"
 * @import { Game } from "../types.js"
 */

import { cardFace, suitOf, symbolOf } from "../../cards.js";
import { button, h } from "../../dom.js";
import { whyTheyWon } from "../scoring/places.js";
import { openDisputes, whoWins } from "../scoring/standings.js";
import { queue } from "../sync/outbox.js";
import { PROVISIONAL } from "../ui/sending.js";
import { leaderLine } from "./leaderboard-line.js";
import { rematchButton } from "./rematch.js";
import { howItStands, sendResult } from "./result.js";

const ACES = ["AS", "AH", "AC", "AD"];

export const fan = () => h("div", { class: "fan", "aria-hidden": "true" }, ACES.map(cardFace));

/**
 * @param {Game} game
 * @param {Standings} result
 * @param {Outcome} outcome
 * @param {Node} totals
 */
export function winPanel(game, result, { ending, winners }, totals) {
  // A redraw keeps the panel, so only a new win is celebrated again.
  const moment = `${game.id} ${game.positions} ${winners}`;
  const why = whyTheyWon(game, result);
  const panel = h(
    "section",
    { class: "panel win", role: "status", "data-key": moment },
    h("div", { class: "celebration" }, confetti(), fan()),
    h("h2", {}, `${whoWins(game, winners)}!`),
    h("p", { class: "muted" }, howItStands(game, result)),
    why && h("p", { class: "small" }, why),
    openDisputes(game).length > 0 && h("p", { class: "tag bad" }, PROVISIONAL),
  );
  const resume = button("Resume the game", () => queue(game.id, { type: "resume" }), "quiet");
  return [
    panel,
    h(
      "div",
      { class: "row fill" },
      rematchButton(game),
      button("Send the result", () => sendResult(game), "large"),
    ),
    leaderLine(game.series),
    totals,
    ending === "agreement" && game.access !== "watch" && resume,
  ];
}

function confetti() {
  const pieces = Array.from({ length: 16 }, (_, nth) => {
    const ace = ACES[nth % ACES.length];
    const piece = h("span", { class: `suit-${suitOf(ace)}` }, symbolOf(ace));
    piece.style.setProperty("--nth", String(nth));
    piece.style.setProperty("--late", String((nth * 7) % 9));
    return piece;
  });
  return h("div", { class: "confetti", "aria-hidden": "true" }, pieces);
}
