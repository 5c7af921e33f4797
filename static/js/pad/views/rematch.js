/**
 * The dialog that offers a rematch.
 *
 * @import { Game } from "../types.js"
 */

import { button, h } from "../../dom.js";
import { listed } from "../../words.js";
import { openingOf } from "../sync/start.js";
import { choice, openDialog } from "../ui/dialog.js";
import { rulesInBrief } from "./frame.js";
import { begin, openNewGame, sameAgain } from "./new-game.js";
import { stakeInWords } from "./result.js";

/** @param {Game} game */
export function offerRematch(game) {
  const { ruleset, players, teams, dealer, series, stake } = sameAgain(game);
  const terms = [series, rulesInBrief(ruleset), stakeInWords(stake)].filter(Boolean);
  openDialog(
    "Rematch",
    h(
      "p",
      {},
      `${listed(teams.length ? teams.map((team) => team.join(" & ")) : players)} play again. ${dealer} deals first.`,
    ),
    h("p", { class: "muted" }, terms.join(" · ")),
    choice("Start the rematch", () => begin(openingOf(sameAgain(game)), game), "primary large"),
    button("Change players or rules", () => openNewGame({ rematchOf: game }), "quiet"),
  );
}
