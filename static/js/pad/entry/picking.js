/**
 * What a tap or a drag on the deck does to the round.
 *
 * @import { Side } from "../types.js"
 * @import { CardState } from "./deck.js"
 * @import { LiveRound } from "./live-round.js"
 */

import { cardFace, isBare, JOKER, shown } from "../../cards.js";
import { h } from "../../dom.js";
import { counted, listed, shortName } from "../../words.js";
import { choice, isDialogOpen, openDialog } from "../ui/dialog.js";
import { redrawPad } from "../ui/redraw.js";
import { control, twoLines } from "./control.js";
import { deckView } from "./deck.js";
import { SIDES } from "./draft.js";
import { change, changePlayer, inputOf, visit } from "./editing.js";
import { currentPlayer, dealOf } from "./live-round.js";

/**
 * Returns the side that is being entered. The step must not be a score.
 * @param {LiveRound} live
 */
export const currentSide = (live) => /** @type {Side} */ (live.step.side);

/** @param {LiveRound} live */
export const currentCards = (live) => currentPlayer(live)[currentSide(live)].cards;

/** @type {(live: LiveRound, card: string) => {name: string, side: Side}[]} */
const copiesOf = ({ players }, card) =>
  players.flatMap((player) =>
    SIDES.flatMap((side) =>
      player[side].cards.filter((held) => held === card).map(() => ({ name: player.name, side })),
    ),
  );

/** @type {(live: LiveRound, cards: string[]) => void} */
export const setCards = (live, cards) =>
  changePlayer(live, (input) => {
    input[currentSide(live)] = { cards, typed: "" };
  });

/** @type {(live: LiveRound, ...cards: string[]) => void} */
export const take = (live, ...cards) => setCards(live, [...currentCards(live), ...cards]);

/** @type {(live: LiveRound, card: string, from: {name: string, side: Side}) => void} */
function move(live, card, from) {
  change(live, (_, now) => {
    const { cards } = inputOf(now, from.name)[from.side];
    if (cards.includes(card)) cards.splice(cards.indexOf(card), 1);
    const own = now.draft.inputs.find(({ name }) => name === from.name && name === live.step.name);
    (own ?? inputOf(now, live.step.name))[currentSide(live)] = {
      cards: [...currentCards(live), card],
      typed: "",
    };
  });
}

/** @type {(live: LiveRound, card: string) => void} */
export function tapCard(live, card) {
  const copies = copiesOf(live, card);
  const own = copies.find(({ name }) => name === live.step.name);
  const isSpare = copies.length < dealOf(live).decks * (card === JOKER ? live.rules.jokers : 1);
  // Jokers have one button between them, so it counts up before it puts them back.
  const isCountingUp = card === JOKER && isSpare;
  if (currentCards(live).includes(card) && !isCountingUp) {
    setCards(
      live,
      currentCards(live).filter((held) => held !== card),
    );
  } else if (isSpare) take(live, card);
  else if (own) move(live, card, own);
  else askWhoHasIt(live, card);
}

/** @type {(live: LiveRound, card: string) => void} */
function askWhoHasIt(live, card) {
  const holders = [...new Map(copiesOf(live, card).map((copy) => [copy.name, copy])).values()];
  const isOne = holders.length === 1;
  const sharing = isOne ? "Both have it" : "All have it";
  /** @param {(typeof holders)[number]} from */
  const moveChoice = (from) =>
    choice(
      `Move ${isOne ? "it" : `${from.name}’s`} to ${live.step.name}`,
      () => move(live, card, from),
      "primary large",
    );
  openDialog(
    `${listed(holders.map(({ name }) => name))} ${isOne ? "has" : "have"} ${shown(card)}`,
    () => [
      h("p", {}, `This round is played with ${counted(dealOf(live).decks, "deck")}.`),
      !live.owner && holders.map(moveChoice),
      choice(live.owner ? "I have it too" : sharing, () => take(live, card)),
    ],
  );
}

/**
 * Returns the deck, showing where each card is in this round.
 * @param {LiveRound} live As it is stored.
 * @param {LiveRound} shownRound With the cards under a drag as well.
 */
export function roundDeck(live, shownRound) {
  const { decks } = dealOf(live);
  const everyone = live.players.map(({ name }) => name);

  /** @type {(card: string) => CardState} */
  function stateOf(card) {
    const copies = copiesOf(shownRound, card);
    const here = currentCards(shownRound).filter((held) => held === card).length;
    const own = copies.find(({ name }) => name === live.step.name);
    if (here) return { isPicked: true, held: own?.side, note: here > 1 ? `×${here}` : "" };
    if (own) return { held: own.side, note: own.side };
    const holders = [...new Set(copies.map(({ name }) => name))];
    const note = holders.join(", ");
    const shortNote =
      holders.length > 1 ? counted(holders.length, "player") : shortName(note, everyone);
    return { held: copies.length >= decks ? "taken" : undefined, note, shortNote };
  }

  return deckView(live.rules, stateOf, {
    tap(card) {
      // A dialog may have opened while the finger was on the deck.
      if (!isDialogOpen()) tapCard(live, card);
    },
    drag(cards, isDone) {
      const free = cards.filter(
        (card) => copiesOf(live, card).length < decks && !currentCards(live).includes(card),
      );
      visit.dragged = isDone ? [] : free;
      if (isDone && free.length && !isDialogOpen()) take(live, ...free);
      redrawPad();
    },
  });
}

/**
 * Returns the tool that adds a second copy of a picked card, for a round with several decks.
 * @type {(picked: string[], hasCopyLeft: (card: string) => boolean, add: (card: string) => void) => Node}
 */
export function secondCopyControl(picked, hasCopyLeft, add) {
  const spare = [...new Set(picked)].filter(
    (card) => card !== JOKER && !isBare(card) && hasCopyLeft(card),
  );
  const ask = () =>
    openDialog("Which card is there twice?", () =>
      h(
        "div",
        { class: "row card-choices" },
        spare.map((card) => choice(cardFace(card), () => add(card))),
      ),
    );
  return control(twoLines("Same", "card"), ask, { disabled: !spare.length });
}

/** @param {LiveRound} live */
export function secondCopyTool(live) {
  const { decks } = dealOf(live);
  return (
    decks > 1 &&
    secondCopyControl(
      currentCards(live),
      (card) => copiesOf(live, card).length < decks,
      (card) => take(live, card),
    )
  );
}
