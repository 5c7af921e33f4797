/**
 * The win, and the rematch.
 *
 * @import { Outcome, Standings } from "../scoring.js"
 * @import { Game } from "../types.js"
 */

import { cardFace, suitOf, symbolOf } from "../../cards.js";
import { button, clipped, h } from "../../dom.js";
import { counted, figure, listed, sameName, today } from "../../words.js";
import { newSeat } from "../changes.js";
import { choice, openDialog } from "../dialog.js";
import { summaries } from "../games.js";
import { openGame } from "../navigation.js";
import { sendEvent, startGame } from "../outbox.js";
import { inGame, names, openDisputes, rematchDealer } from "../scoring.js";
import { keepIfRoom, newId, read } from "../storage.js";
import { rulesInBrief } from "./frame.js";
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
  const total = figure(result.totals.get(winners[0]) ?? 0);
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
    h("h2", {}, `${listed(winners)} ${winners.length > 1 ? "share the win" : "wins"}!`),
    h("p", { class: "muted" }, how),
    openDisputes(game).length > 0 &&
      h("p", { class: "tag bad" }, "Provisional, while a dispute is open"),
  );
  panel.style.setProperty("--elapsed", `${-elapsed}ms`);
  const rematch = summaries().find(({ id }) => id === read(`rematch.${game.id}`));
  const resume = button("Resume the game", () => sendEvent(game.id, { type: "resume" }), "quiet");
  return [
    panel,
    standingsList(game, result),
    rematch && !rematch.finished
      ? button("Go to the rematch", () => openGame(rematch.id), "primary large")
      : button("Rematch", () => offerRematch(game), "primary large"),
    ...(ending === "agreement" ? [resume] : []),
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

/** @param {Game} game */
function offerRematch(game) {
  const players = inGame(game).length > 1 ? inGame(game) : names(game);
  const dealer = rematchDealer(game);
  const winners = summaries()
    .filter((other) => other.date === game.date && other.rounds_counted > 0)
    .flatMap((other) => other.winners);
  const tally = players.map((name) => {
    const wins = winners.filter((winner) => sameName(winner, name)).length;
    return h("span", { class: wins > 0 && "won" }, clipped(name), h("b", {}, wins));
  });
  openDialog(
    "Rematch",
    h("h3", {}, game.date === today() ? "Wins today" : "Wins that day"),
    h("div", { class: "totals" }, tally),
    h("p", {}, `${rulesInBrief(game.ruleset)}. ${dealer} deals first.`),
    choice("Start the rematch", () => startRematch(game, players, dealer), "primary large"),
    h(
      "a",
      { class: "button quiet", href: `/games/new?rematch=${game.id}` },
      "Change players or rules",
    ),
  );
}

/**
 * @param {Game} previous
 * @param {string[]} players
 * @param {string} dealer
 */
function startRematch({ id, ruleset, place }, players, dealer) {
  const { preset, target, rounds, decks, tie } = ruleset;
  const details = { title: "", place, date: today() };
  const opening = {
    ...details,
    id: newId(),
    version: 0,
    ruleset,
    seats: players.map((name) => newSeat(name)),
    rounds: [],
    disputes: [],
    positions: 0,
    ended_at: null,
    chosen_dealer: dealer,
  };
  const rules = { preset, target, rounds, decks, tie };
  startGame(opening, { ...details, rules, players, first_dealer: dealer });
  keepIfRoom(`rematch.${id}`, opening.id);
  openGame(opening.id);
}
