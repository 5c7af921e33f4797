/**
 * The win.
 *
 * @import { Outcome, Standings } from "../scoring.js"
 * @import { Game } from "../types.js"
 */

import { cardFace, suitOf, symbolOf } from "../../cards.js";
import { button, h } from "../../dom.js";
import { counted, figure, whoWins } from "../../words.js";
import { summaries } from "../games.js";
import { openGame } from "../navigation.js";
import { sendEvent } from "../outbox.js";
import { finalTotals, openDisputes } from "../scoring.js";
import { read } from "../storage.js";
import { offerRematch } from "./rematch.js";
import { standingsList } from "./standings.js";

const ACES = ["AS", "AH", "AC", "AD"];
const CELEBRATION_MS = 3500;

/** @type {Map<string, number>} When each win was first shown, so that a redraw does not repeat it. */
const celebrated = new Map();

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
  const moment = `${game.id} ${game.positions} ${winners}`;
  if (!celebrated.has(moment)) celebrated.set(moment, performance.now());
  const elapsed = performance.now() - (celebrated.get(moment) ?? 0);
  const panel = h(
    "section",
    { class: `panel win ${elapsed < CELEBRATION_MS ? "fresh" : ""}`, role: "status" },
    confetti(),
    fan(),
    h("h2", {}, `${whoWins(winners)}!`),
    h("p", { class: "muted" }, how),
    openDisputes(game).length > 0 &&
      h("p", { class: "tag bad" }, "Provisional, while a dispute is open"),
  );
  panel.style.setProperty("--elapsed", `${-elapsed}ms`);
  const rematch = summaries().find(({ id }) => id === read(`rematch.${game.id}`));
  const resume = button("Resume the game", () => sendEvent(game.id, { type: "resume" }), "quiet");
  const again =
    rematch && !rematch.finished
      ? button("Go to the rematch", () => openGame(rematch.id), "primary large")
      : button("Rematch", () => offerRematch(game), "primary large");
  return [
    panel,
    standingsList(game, result),
    ...(game.access === "book" ? [again] : []),
    ...(ending === "agreement" && game.access !== "watch" ? [resume] : []),
  ];
}

function confetti() {
  return Array.from({ length: 16 }, (_, nth) => {
    const ace = ACES[nth % ACES.length];
    const piece = h(
      "span",
      { class: `confetti suit-${suitOf(ace)}`, "aria-hidden": "true" },
      symbolOf(ace),
    );
    piece.style.setProperty("--nth", String(nth));
    piece.style.setProperty("--late", String((nth * 7) % 9));
    return piece;
  });
}
