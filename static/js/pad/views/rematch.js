/**
 * The dialog that offers a rematch.
 *
 * @import { Game } from "../types.js"
 */

import { button, h } from "../../dom.js";
import { listed } from "../../words.js";
import { openingOf, startGame } from "../sync/start.js";
import { keep } from "../sync/storage.js";
import { choice, openDialog } from "../ui/dialog.js";
import { openGame } from "../ui/navigation.js";
import { rulesInBrief } from "./frame.js";
import { openNewGame, sameAgain } from "./new-game.js";
import { stakeInWords } from "./result.js";

/** @param {Game} game */
export function offerRematch(game) {
  const { ruleset, players, teams, dealer, series, stake } = sameAgain(game);
  const begin = () => {
    const opening = openingOf(sameAgain(game));
    startGame(opening);
    keep(`rematch.${game.id}`, opening.id);
    openGame(opening.id);
  };
  const terms = [series, rulesInBrief(ruleset), stakeInWords(stake)].filter(Boolean);
  openDialog(
    "Rematch",
    h(
      "p",
      {},
      `${listed(teams.length ? teams.map((team) => team.join(" & ")) : players)} play again. ${dealer} deals first.`,
    ),
    h("p", { class: "muted" }, terms.join(" · ")),
    choice("Start the rematch", begin, "primary large"),
    button("Change players or rules", () => openNewGame({ rematchOf: game }), "quiet"),
  );
}
