/**
 * The dialog that offers a rematch, with a tally of the day's wins.
 *
 * @import { Game } from "../types.js"
 */

import { clipped, h } from "../../dom.js";
import { sameName, today } from "../../words.js";
import { inGame, names, rematchDealer } from "../scoring/deal.js";
import { summaries } from "../sync/games.js";
import { startGame } from "../sync/start.js";
import { keep } from "../sync/storage.js";
import { choice, openDialog } from "../ui/dialog.js";
import { openGame } from "../ui/navigation.js";
import { pageLink, rulesInBrief } from "./frame.js";

/** @param {Game} game */
export function offerRematch(game) {
  const { ruleset, place } = game;
  const players = inGame(game).length > 1 ? inGame(game) : names(game);
  const dealer = rematchDealer(game);
  const winners = summaries()
    .filter((other) => other.date === game.date && other.rounds_counted > 0)
    .flatMap((other) => other.winners);
  const tally = players.map((name) => {
    const wins = winners.filter((winner) => sameName(winner, name)).length;
    return h("span", { class: wins > 0 && "won" }, clipped(name), h("b", {}, wins));
  });
  const begin = () => {
    const id = startGame({ ruleset, players, dealer, place });
    keep(`rematch.${game.id}`, id);
    openGame(id);
  };
  openDialog(
    "Rematch",
    h("h3", {}, game.date === today() ? "Wins today" : "Wins that day"),
    h("div", { class: "totals" }, tally),
    h("p", {}, `${rulesInBrief(ruleset)}. ${dealer} deals first.`),
    choice("Start the rematch", begin, "primary large"),
    pageLink(`/games/new?rematch=${game.id}`, "Change players or rules", "quiet"),
  );
}
