/**
 * The dialog that offers a rematch.
 *
 * @import { Game } from "../types.js"
 */

import { button, h } from "../../dom.js";
import { listed, sameName } from "../../words.js";
import { summaries } from "../sync/games.js";
import { openingOf } from "../sync/start.js";
import { read } from "../sync/storage.js";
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

/** @type {(game: Game) => string | undefined} Its id. Another phone may have started it. */
export function rematchInPlay(game) {
  const games = summaries();
  const later = games.slice(
    0,
    Math.max(
      0,
      games.findIndex(({ id }) => id === game.id),
    ),
  );
  const seated = String(sameAgain(game).players.sort());
  const rematch =
    games.find(({ id }) => id === read(`rematch.${game.id}`)) ??
    later.findLast(
      ({ players, series }) =>
        String([...players].sort()) === seated && sameName(series ?? "", game.series ?? ""),
    );
  return rematch && !rematch.finished ? rematch.id : undefined;
}
