/**
 * Ending a game by agreement, and putting one in the bin.
 *
 * @import { Game } from "../types.js"
 */

import { h } from "../../dom.js";
import { figure, listed } from "../../words.js";
import { comingDraft } from "../entry/drafts.js";
import { isEnteredHere, liveRound } from "../entry/live-round.js";
import { applyWrite } from "../scoring/changes.js";
import { whyTheyWon } from "../scoring/places.js";
import { standings, totalFor, whoWins } from "../scoring/standings.js";
import { latest } from "../sync/games.js";
import { queue } from "../sync/outbox.js";
import { choice, confirmThen, openDialog } from "../ui/dialog.js";
import { openGame } from "../ui/navigation.js";
import { missingPlayers, saveComingRound } from "./coming-round.js";

/** @param {Game} opened */
export function confirmEnd(opened) {
  const hasNothing = !opened.rounds.length && !opened.slips?.length;
  if (hasNothing) return offerBinInstead(opened);
  openDialog("End the game here?", () => {
    const game = latest(opened);
    const ended = applyWrite(game, { type: "end" });
    const result = standings(ended);
    const total = figure(totalFor(ended, result, result.leaders[0]));
    const outcome = `${whoWins(ended, result.leaders)} with ${total}. ${whyTheyWon(ended, result)}`;
    const live = liveRound(game, comingDraft(game));
    const entered = live.players
      .filter((one) => one.handedIn || isEnteredHere(one))
      .map(({ name }) => name);
    const isComplete = live.slips.length > 0 && !missingPlayers(live).length;
    const who = isComplete
      ? "Everyone has handed in"
      : `There are entries for ${listed(entered)} in`;
    const end = () => queue(game.id, { type: "end" });
    return [
      entered.length > 0 &&
        h(
          "p",
          { class: "notice bad" },
          `${who} round ${live.number}, which is not saved yet and would not count.`,
        ),
      isComplete &&
        choice(`Save round ${live.number} first`, () => saveComingRound(game), "primary large"),
      h("p", {}, `${outcome} You can resume it later.`),
      isComplete
        ? choice("End the game without it", end)
        : choice("End the game", end, "primary large"),
    ];
  });
}

/** @param {Game} game */
function offerBinInstead(game) {
  const isOwn = game.access === "book";
  const advice = isOwn ? "" : " Whoever invited you can put it in the bin.";
  openDialog("No round has been played", () => [
    h("p", {}, `This game has no winner, and counts in no standings.${advice}`),
    isOwn && choice("Put it in the bin", () => putInBin(game), "primary large"),
  ]);
}

/** @param {Game} game */
export function confirmBin(game) {
  const cost = "It then counts in no record. You can restore it from the bin, under More.";
  confirmThen("Put this game in the bin?", cost, "Put it in the bin", () => putInBin(game));
}

/** @param {Game} game */
function putInBin(game) {
  queue(game.id, { type: "set_binned", binned: true });
  openGame("");
}
