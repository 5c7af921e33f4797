/**
 * The dialog that offers a rematch, with a tally of the day's wins.
 *
 * @import { Game } from "../types.js"
 */

import { button, h, named } from "../../dom.js";
import { sameName, today } from "../../words.js";
import { summaries } from "../sync/games.js";
import { openingOf, startGame } from "../sync/start.js";
import { keep } from "../sync/storage.js";
import { choice, openDialog } from "../ui/dialog.js";
import { openGame } from "../ui/navigation.js";
import { rulesInBrief } from "./frame.js";
import { openNewGame, sameAgain } from "./new-game.js";

/** @param {Game} game */
export function offerRematch(game) {
  const { ruleset, players, dealer } = sameAgain(game);
  const winners = summaries()
    .filter((other) => other.date === game.date && other.rounds_counted > 0)
    .flatMap((other) => other.winners);
  const tally = players.map((name) => {
    const wins = winners.filter((winner) => sameName(winner, name)).length;
    return h("span", { class: wins > 0 && "won" }, named(name, players), h("b", {}, wins));
  });
  const begin = () => {
    const opening = openingOf(sameAgain(game));
    startGame(opening);
    keep(`rematch.${game.id}`, opening.id);
    openGame(opening.id);
  };
  openDialog(
    "Rematch",
    h("h3", {}, game.date === today() ? "Wins today" : "Wins that day"),
    h("div", { class: "totals" }, tally),
    h("p", {}, `${rulesInBrief(ruleset)}. ${dealer} deals first.`),
    choice("Start the rematch", begin, "primary large"),
    button("Change players or rules", () => openNewGame({ rematchOf: game }), "quiet"),
  );
}
