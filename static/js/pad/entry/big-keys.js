/**
 * The big keys: one for each rank, tapped once for every card. They record no suits, so a wild
 * card that is worth more or less than the rest of its rank has a key of its own.
 *
 * @import { LiveRound } from "./live-round.js"
 */

import { cardFace, JOKER, rankOf, shown, spoken } from "../../cards.js";
import { h, icon } from "../../dom.js";
import { cardValue, isWild, ranksIn } from "../scoring/rules.js";
import { control } from "./control.js";
import { currentCards, setCards, take } from "./picking.js";

/** @param {LiveRound} live */
export function bigKeys(live) {
  const { rules } = live;
  const cards = currentCards(live);
  /** @param {number} index */
  const takeBack = (index) =>
    setCards(
      live,
      cards.filter((_, at) => at !== index),
    );
  const listed = cards.map((card, index) =>
    control(cardFace(card), () => takeBack(index), {
      "aria-label": `Take back the ${spoken(card)}`,
      "data-key": `${index} of ${cards.length}`,
    }),
  );
  /** @param {string} card */
  function key(card) {
    const isMarked = card !== JOKER && isWild(rules, card);
    const face =
      card === JOKER ? h("small", {}, "Joker") : [shown(card), isMarked && h("small", {}, "wild")];
    return control(face, () => take(live, card), {
      class: isMarked ? "digit wild" : "digit",
      "data-rank": card,
      "aria-label": spoken(card) + (isMarked ? ", wild" : ""),
    });
  }
  const worthTheirOwn = rules.wild.filter(
    (card) => cardValue(rules, card) !== cardValue(rules, rankOf(card)),
  );
  const erase = control(icon("erase"), () => takeBack(cards.length - 1), {
    class: "take-back",
    "aria-label": "Take back the last card",
    disabled: !cards.length,
  });
  const advice = h("p", { class: "muted" }, "Tap a key once for each card.");
  return h(
    "div",
    { class: "big-keys" },
    h(
      "div",
      { class: "picked", role: "group", "aria-label": "The cards so far" },
      cards.length ? listed : advice,
    ),
    h(
      "div",
      { class: "keys", "data-repeats": true },
      ranksIn(rules).map(key),
      worthTheirOwn.map(key),
      rules.jokers > 0 && key(JOKER),
      erase,
    ),
  );
}
