/**
 * A game's result, as it is told and sent.
 *
 * @import { Standings } from "../scoring/standings.js"
 * @import { Game } from "../types.js"
 */

import { counted, dayInWords, figure, listed } from "../../words.js";
import { rulesInBrief } from "../scoring/house-rules.js";
import { sidesInOrder, whyTheyWon } from "../scoring/places.js";
import { balances, settleUp } from "../scoring/stakes.js";
import { inFront, openDisputes, standings, totalFor, whoWins } from "../scoring/standings.js";
import { openSending, PROVISIONAL, whoPays } from "../ui/sending.js";

/** @type {(game: Game, result: Standings) => string} */
export function howItStands(game, result) {
  const played = counted(result.rows.filter((row) => row.counted).length, "round");
  if (!result.outcome) return `Still being played, after ${played}`;
  const total = figure(totalFor(game, result, result.outcome.winners[0]));
  return {
    target: game.ruleset.elimination
      ? `The last one in, after ${played}`
      : `${total} points in ${played}`,
    rounds: `${total} points after the agreed ${played}`,
    agreement: `${total} points, ended by agreement after ${played}`,
  }[result.outcome.ending];
}

/** @param {Game} game */
export function sendResult(game) {
  const result = standings(game);
  const best = inFront(result);
  const verb = best.length > 1 ? "lead" : "leads";
  const leading = best.length ? `${listed(best)} ${verb}` : "Nobody leads yet";
  const about = [game.series, game.title, game.place, game.date && dayInWords(game.date)].filter(
    Boolean,
  );
  openSending("Send the result", {
    heading: result.outcome ? `${whoWins(game, best)}!` : leading,
    about: [about.join(" · "), rulesInBrief(game.ruleset)].filter(Boolean),
    rows: sidesInOrder(game, result).map((side) => ({
      name: side.join(" & "),
      figure: figure(totalFor(game, result, side[0])),
      leads: best.includes(side[0]),
    })),
    notes: [
      howItStands(game, result),
      ...[whyTheyWon(game, result)].filter(Boolean),
      ...settleUp(balances(game, result)).map(whoPays),
      ...(openDisputes(game).length ? [PROVISIONAL] : []),
    ],
  });
}
