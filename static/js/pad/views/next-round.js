/**
 * The deal of the next round, and the ways into it: on this phone, or each on their own.
 *
 * @import { Draft, Mode } from "../entry/draft.js"
 * @import { Game } from "../types.js"
 */

import { button, h } from "../../dom.js";
import { counted, shortName } from "../../words.js";
import { modeOf } from "../entry/draft.js";
import { dropDraft, modeOfHands, mustStartAgain, nextRoundDraft } from "../entry/drafts.js";
import { openDraft } from "../entry/editing.js";
import { askWhoWentOut } from "../entry/questions.js";
import { names } from "../scoring/deal.js";
import { played } from "../scoring/formulas.js";
import { roundInWords } from "../scoring/house-rules.js";
import { traits } from "../scoring/rules.js";
import { additionWrite } from "../scoring/writes.js";
import { latest } from "../sync/games.js";
import { newId } from "../sync/ids.js";
import { queue } from "../sync/outbox.js";
import { myPlayers } from "../sync/own-slips.js";
import { dealtIn, nextDeal } from "../sync/rejoins.js";
import { connection } from "../sync/server.js";
import { confirmThen } from "../ui/dialog.js";
import { comingRound } from "./coming-round.js";
import { iAmButton, myCardsButtons } from "./my-cards.js";

/**
 * Returns the next round's number, with all that the schedule says of it.
 * @param {Game} game
 */
export function roundAnnouncement(game) {
  const { rounds, schedule } = game.ruleset;
  const number = `Round ${game.rounds.length + 1}${rounds ? ` of ${rounds}` : ""}`;
  const { cards, ...deal } = nextDeal(game);
  const special =
    schedule.length > 0 && roundInWords(traits(game.ruleset).has_cards ? { cards, ...deal } : deal);
  return special ? `${number}: ${special}` : number;
}

/** @param {Game} game */
export function dealLine(game) {
  const { dealer, cards, decks } = nextDeal(game);
  const deals = `${shortName(dealer, names(game))} deals`;
  if (game.ruleset.schedule.length) {
    return h(
      "p",
      { class: "deal" },
      h("b", { class: "announcement" }, roundAnnouncement(game)),
      " ",
      deals,
    );
  }
  const what = traits(game.ruleset).has_cards
    ? ` ${counted(cards, "card")}${decks > 1 ? `, ${decks} decks` : ""}`
    : "";
  return h("p", { class: "deal" }, h("b", {}, `${roundAnnouncement(game)}: `), deals + what);
}

/** @type {(game: Game, begun: Draft | null, mayScore: boolean) => Node | false} */
export function waysIntoRound(game, begun, mayScore) {
  const [hasSlips, isAway] = [Boolean(game.slips?.length), connection.state === "offline"];
  if (!mayScore) return hasSlips && comingRound(game, false);
  if (dealtIn(game).length < 2)
    return h(
      "p",
      { class: "notice" },
      "A round needs two players. Bring one back under Players, in the menu.",
    );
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
  const fromSlips = hasSlips && comingRound(game, true, buttons);
  const isInvited = game.is_shared || game.access === "score" || hasSlips;
  return h(
    "div",
    { class: "stack tight" },
    away,
    fromSlips ||
      (isAway ? [onOnePhone(game, begun, true), mine] : [mine, onOnePhone(game, begun, !mine)]),
    (isChosen || (isInvited && !isAway)) && iAmButton(game),
  );
}

/** @type {(game: Game, begun: Draft | null, isFirstWay: boolean) => Node} */
function onOnePhone(game, begun, isFirstWay) {
  const rules = game.ruleset;
  const usual = modeOf(game.rounds.findLast((round) => round.out !== null || played(round).size));
  const byScores = usual === "scores" || !traits(rules).has_cards;

  /** @type {(mode: Mode, out?: string | null) => void} */
  function begin(mode, out) {
    const enter = () => openDraft(game, nextRoundDraft(latest(game), mode, out));
    if (!begun || !mustStartAgain(game, begun, mode)) return enter();
    confirmThen(
      "Start this round again?",
      "What was entered before is lost.",
      "Start again",
      enter,
    );
  }
  function recordDraw() {
    if (begun) dropDraft(game, begun);
    queue(game.id, additionWrite(game, newId(), { out: null, entries: {} }));
  }
  /** @param {string | null} out */
  function beginByCards(out) {
    if (out !== null || !traits(rules).ends_by_knock)
      return begin(modeOfHands(game, byScores ? "cards" : usual), out);
    confirmThen(
      "A drawn hand?",
      `It scores 0 each.${begun ? " What was entered for it is lost." : ""}`,
      "Record the draw",
      recordDraw,
    );
  }
  const ask = () =>
    askWhoWentOut(
      rules,
      dealtIn(game),
      beginByCards,
      traits(rules).ends_by_knock ? "Drawn hand" : "Nobody",
    );
  /** @param {boolean} isUsual */
  const look = (isUsual) => (isFirstWay && isUsual ? "primary large" : "large");
  return h(
    "div",
    { class: "names ways" },
    traits(rules).has_cards && button("Enter cards", ask, look(!byScores)),
    button("Type scores", () => begin("scores"), look(byScores)),
  );
}
