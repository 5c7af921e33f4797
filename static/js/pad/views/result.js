/**
 * A game's result, as it is told and sent.
 *
 * @import { Standings } from "../scoring/standings.js"
 * @import { Game } from "../types.js"
 */

import { counted, dayInWords, figure, listed, money, whoWins } from "../../words.js";
import { balances, settleUp } from "../scoring/stakes.js";
import { finalTotals, inFront, openDisputes, ranked, standings } from "../scoring/standings.js";
import { whoPays } from "../ui/league-result.js";
import { openSending } from "../ui/sending.js";
import { rulesInBrief } from "./frame.js";

/** @type {(game: Game, result: Standings) => string} */
export function howItStands(game, result) {
  const played = counted(result.rows.filter((row) => row.counted).length, "round");
  if (!result.outcome) return `Still being played, after ${played}`;
  const total = figure(finalTotals(game, result).get(result.outcome.winners[0]) ?? 0);
  return {
    target: `${total} points in ${played}`,
    rounds: `${total} points after the agreed ${played}`,
    agreement: `${total} points, ended by agreement after ${played}`,
  }[result.outcome.ending];
}

/** @param {Game["stake"]} stake */
export const stakeInWords = (stake) =>
  listed(Object.entries(stake ?? {}).map(([unit, cents]) => `${money(cents)} a ${unit}`));

/** @param {Game} game */
export function sendResult(game) {
  const result = standings(game);
  const [totals, best] = [finalTotals(game, result), inFront(game, result)];
  const leading = `${listed(best)} ${best.length > 1 ? "lead" : "leads"}`;
  const about = [game.series, game.title, game.place, game.date && dayInWords(game.date)].filter(
    Boolean,
  );
  openSending("Send the result", {
    heading: result.outcome ? `${whoWins(best)}!` : best.length ? leading : "Nobody leads yet",
    about: [about.join(" · "), rulesInBrief(game.ruleset)].filter(Boolean),
    rows: ranked(game, result).map(({ name }) => ({
      name,
      figure: figure(totals.get(name) ?? 0),
      leads: best.includes(name),
    })),
    notes: [
      howItStands(game, result),
      ...settleUp(balances(game, result)).map(whoPays),
      ...(openDisputes(game).length ? ["Provisional, while a dispute is open"] : []),
    ],
  });
}
