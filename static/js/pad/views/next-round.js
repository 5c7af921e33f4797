/**
 * The ways into the next round: on this phone alone, or with everyone handing in their own cards.
 *
 * @import { Draft, Mode } from "../entry/draft.js"
 * @import { Game } from "../types.js"
 */

import { button, h, named } from "../../dom.js";
import { modeOf } from "../entry/draft.js";
import { beginDraft, clashes, dropDraft, modeOfHands } from "../entry/drafts.js";
import { nextPlace } from "../scoring/deal.js";
import { played } from "../scoring/formulas.js";
import { traits, whoFinished } from "../scoring/rules.js";
import { dealtIn } from "../sync/dealt-in.js";
import { sendRound } from "../sync/outbox.js";
import { connection } from "../sync/server.js";
import { myPlayers } from "../sync/slips.js";
import { newId } from "../sync/storage.js";
import { confirmThen } from "../ui/dialog.js";
import { enterScreen } from "../ui/navigation.js";
import { comingRound } from "./coming-round.js";
import { iAmButton, myCardsButtons } from "./my-cards.js";

/** @type {(game: Game, begun: Draft | null, mayScore: boolean) => Node | false} */
export function nextRound(game, begun, mayScore) {
  const [hasSlips, isAway] = [Boolean(game.slips?.length), connection.state === "offline"];
  if (!mayScore) return hasSlips && comingRound(game, false);
  if (dealtIn(game).length < 2) {
    return h("p", { class: "notice" }, "A round needs two players. Bring one back from the menu.");
  }
  const isChosen = myPlayers(game).length > 0;
  const away =
    isAway &&
    (isChosen || hasSlips) &&
    h(
      "p",
      { class: "notice small" },
      "The scorebook is out of reach, so enter the round on one phone.",
    );
  const buttons = myCardsButtons(game, isAway ? "" : "primary large");
  const mine = buttons.length > 0 && h("div", { class: "names" }, buttons);
  const ways = hasSlips
    ? [comingRound(game, true, buttons)]
    : isAway
      ? [whoWentOut(game, begun, false), mine]
      : [mine, whoWentOut(game, begun, Boolean(mine))];
  const iAm = (isChosen || !isAway) && iAmButton(game);
  // A guest has most likely been invited to hand in their own cards.
  const isFirst = !isChosen && (hasSlips || game.access === "score");
  return h("div", { class: "stack tight" }, away, isFirst && iAm, ways, !isFirst && iAm);
}

/**
 * @param {Game} game
 * @param {Draft | null} begun
 * @param {boolean} isSecondWay The players usually hand in their own cards.
 */
function whoWentOut(game, begun, isSecondWay) {
  const usual = modeOf(game.rounds.findLast((round) => round.out !== null || played(round).size));
  const players = dealtIn(game);
  /** @type {(mode: Mode, out?: string | null) => () => void} */
  const begin = (mode, out) => () => {
    const enter = () => {
      beginDraft(game, mode, out);
      enterScreen();
    };
    if (!begun || !clashes(begun, mode)) return enter();
    const entered = mode === "scores" ? "as cards or points" : "as final scores";
    confirmThen(
      "Start this round again?",
      `What was entered ${entered} is lost.`,
      "Start again",
      enter,
    );
  };
  const question = whoFinished(game.ruleset);
  const drawn = () => {
    const { after } = nextPlace(game);
    if (begun) dropDraft(game, begun);
    sendRound(game.id, newId(), { out: null, entries: {}, after });
  };
  const cost = `It scores 0 each.${begun ? " What was entered for it is lost." : ""}`;
  const nobody = traits(game.ruleset).ends_by_knock
    ? button("Drawn hand", () => confirmThen("A drawn hand?", cost, "Record the draw", drawn))
    : button("Nobody", () => begin(mode, null)());
  const byScores = usual === "scores";
  const mode = modeOfHands(game, byScores ? "cards" : usual);
  const stress = isSecondWay ? "" : "primary large";
  const typeScores = button("Type scores", begin("scores"), byScores ? stress : "");
  const fitsThreeAcross =
    (players.length > 4 || players.length === 3) && players.every((name) => name.length <= 7);
  const look = byScores ? "" : stress;
  const lead = byScores ? "Or by cards" : isSecondWay && "Or on one phone";
  return h(
    "section",
    { class: "stack tight" },
    byScores && typeScores,
    h("h2", {}, lead ? `${lead}: ${question.toLowerCase()}` : question),
    h(
      "div",
      { class: `names ${fitsThreeAcross ? "crowded" : ""}` },
      players.map((name) => button(named(name, players), begin(mode, name), look)),
    ),
    h("div", { class: "names" }, nobody, !byScores && typeScores),
  );
}
