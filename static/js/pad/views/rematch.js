/**
 * The way on from a finished game: to a rematch that is being played, or to a new one.
 *
 * @import { Game } from "../types.js"
 */

import { button, h } from "../../dom.js";
import { listed, stakeInWords } from "../../words.js";
import { rulesInBrief } from "../scoring/house-rules.js";
import { latest, mayStart } from "../sync/games.js";
import { rematchInPlay, sameAgain } from "../sync/start.js";
import { choice, openDialog } from "../ui/dialog.js";
import { beginGame, goToRematch } from "./begin-game.js";
import { openNewGame } from "./new-game.js";

const NEEDS_LINK =
  "A rematch has begun. This phone’s link is only for this game, so ask for a link to the new one.";

/** @param {Game} game */
export function rematchButton(game) {
  const rematch = rematchInPlay(game);
  if (rematch?.may_open)
    return button("Go to the rematch", () => goToRematch(game, rematch.id), "primary large");
  if (rematch) return h("p", { class: "notice small" }, NEEDS_LINK);
  const mayRematch = game.access === "book" || mayStart(game.series ?? null);
  return mayRematch && button("Rematch", () => offerRematch(game), "primary large");
}

/** @param {Game} opened */
function offerRematch(opened) {
  openDialog("Rematch", () => {
    const game = latest(opened);
    if (rematchInPlay(game))
      return [h("p", {}, "Another phone has just started it."), rematchButton(game)];
    const file = sameAgain(game);
    const sides = file.teams?.map((team) => team.join(" & ")) ?? file.players;
    const terms = [file.series, rulesInBrief(game.ruleset), stakeInWords(file.stake)].filter(
      Boolean,
    );
    return [
      h("p", {}, `${listed(sides)} play again. ${file.first_dealer} deals first.`),
      h("p", { class: "muted" }, terms.join(" · ")),
      choice("Start the rematch", () => beginGame(file, game), "primary large"),
      button("Change players or rules", () => openNewGame({ rematchOf: game }), "quiet"),
    ];
  });
}
