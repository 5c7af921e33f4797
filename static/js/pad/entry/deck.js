/**
 * The whole deck, on which cards are picked.
 *
 * @import { Ruleset } from "../types.js"
 * @import { DeckActions } from "./gestures.js"
 *
 * @typedef {object} CardState
 * @property {boolean} [isPicked]
 * @property {"table" | "hand" | "taken"} [held] Where else it is.
 * @property {string} [note] Whose it is, or how many there are.
 * @property {string} [shortNote]
 */

import { DECK, shown, spoken, suitOf } from "../../cards.js";
import { h } from "../../dom.js";
import { isWild } from "../scoring/rules.js";
import { deckHandlers, isTabStop, keepTouches } from "./gestures.js";

/** @type {(rules: Ruleset, stateOf: (card: string) => CardState, on: DeckActions) => HTMLElement} */
export function deckView(rules, stateOf, on) {
  const buttons = DECK.map((card) => {
    const { isPicked = false, held, note = "", shortNote = note } = stateOf(card);
    const looks = [`suit-${suitOf(card)}`, note && "noted", isWild(rules, card) && "wild"];
    const attributes = {
      type: "button",
      class: looks.filter(Boolean).join(" "),
      tabindex: isTabStop(card) ? 0 : -1,
      "data-card": card,
      "data-held": held,
      "aria-pressed": String(isPicked),
      "aria-label": [spoken(card), isWild(rules, card) && "wild", note].filter(Boolean).join(", "),
    };
    const label =
      note && h("small", { class: shortNote.length > 8 ? "clip long" : "clip" }, shortNote);
    return h("button", attributes, shown(card), label);
  });
  const attributes = {
    class: "deck",
    role: "group",
    "aria-label": "The deck",
    "data-repeats": true,
  };
  return keepTouches(h("div", { ...attributes, ...deckHandlers(on) }, buttons));
}
