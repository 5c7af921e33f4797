/**
 * The end of a game: who won, the final standings, and the buttons to play on.
 *
 * @import { Outcome, Standings } from "../scoring/standings.js"
 * @import { Game } from "../types.js"
 */

import { cardFace, suitOf, symbolOf } from "../../cards.js";
import { button, h } from "../../dom.js";
import { counted, figure, whoWins } from "../../words.js";
import { finalTotals, openDisputes } from "../scoring/standings.js";
import { summaries } from "../sync/games.js";
import { sendEvent } from "../sync/outbox.js";
import { read } from "../sync/storage.js";
import { openGame } from "../ui/navigation.js";
import { offerRematch } from "./rematch.js";
import { standingsList } from "./standings.js";

const ACES = ["AS", "AH", "AC", "AD"];

export const fan = () => h("div", { class: "fan", "aria-hidden": "true" }, ACES.map(cardFace));

/**
 * @param {Game} game
 * @param {Standings} result
 * @param {Outcome} outcome
 */
export function winPanel(game, result, { ending, winners }) {
  const played = counted(result.rows.filter((row) => row.counted).length, "round");
  const total = figure(finalTotals(game, result).get(winners[0]) ?? 0);
  const how = {
    target: `${total} points in ${played}`,
    rounds: `${total} points after the agreed ${played}`,
    agreement: `${total} points, ended by agreement after ${played}`,
  }[ending];
  // A redraw keeps the panel, so only a new win is celebrated again.
  const moment = `${game.id} ${game.positions} ${winners}`;
  const panel = h(
    "section",
    { class: "panel win", role: "status", "data-key": moment },
    h("div", { class: "celebration" }, confetti(), fan()),
    h("h2", {}, `${whoWins(winners)}!`),
    h("p", { class: "muted" }, how),
    openDisputes(game).length > 0 &&
      h("p", { class: "tag bad" }, "Provisional, while a dispute is open"),
  );
  return [panel, standingsList(game, result), ...waysOn(game, ending)];
}

/**
 * @param {Game} game
 * @param {Outcome["ending"]} ending
 */
function waysOn(game, ending) {
  const rematchId = read(`rematch.${game.id}`);
  const rematch = rematchId && summaries().find(({ id }) => id === rematchId);
  const resume = button("Resume the game", () => sendEvent(game.id, { type: "resume" }), "quiet");
  const again =
    rematch && !rematch.finished
      ? button("Go to the rematch", () => openGame(rematch.id), "primary large")
      : button("Rematch", () => offerRematch(game), "primary large");
  return [
    game.access === "book" && again,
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
