/**
 * Check cards: the deck, with an answer to whether the tapped cards are a meld and what they are worth.
 *
 * @import { CardState } from "../entry/deck.js"
 * @import { Game, Ruleset } from "../types.js"
 */

import { JOKER } from "../../cards.js";
import { h, icon } from "../../dom.js";
import { capitalised, listed } from "../../words.js";
import { control, jokerControl } from "../entry/control.js";
import { deckView } from "../entry/deck.js";
import { secondCopyControl } from "../entry/picking.js";
import { tableValues } from "../scoring/aces.js";
import { dealFor } from "../scoring/deal.js";
import { whyNoMeld } from "../scoring/faults.js";
import { sideValue } from "../scoring/formulas.js";
import { meldKind } from "../scoring/melds.js";
import { rulesFor, traits } from "../scoring/rules.js";
import { searchOf } from "../scoring/table-search.js";
import { enterScreen, leaveScreen } from "../ui/navigation.js";
import { redrawPad } from "../ui/redraw.js";

/** @type {{picked: string[], dragged: string[]}} */
const state = { picked: [], dragged: [] };

/** @type {(picked: string[], dragged?: string[]) => void} */
function set(picked, dragged = []) {
  Object.assign(state, { picked, dragged });
  redrawPad();
}

export function openCardCheck() {
  set([]);
  enterScreen("check");
}

/** @param {Game} game */
export function cardCheck(game) {
  const deal = dealFor(game);
  const rules = rulesFor(game.ruleset, deal);
  const { picked } = state;
  const cards = [...picked, ...state.dragged];
  /** @param {string} card */
  const copies = (card) => cards.filter((one) => one === card).length;
  /** @param {string} card */
  function tap(card) {
    const isCountingUp = card === JOKER && copies(card) < deal.decks * rules.jokers;
    set(copies(card) && !isCountingUp ? picked.filter((one) => one !== card) : [...picked, card]);
  }
  /** @type {(span: string[], isDone: boolean) => void} */
  function drag(span, isDone) {
    const fresh = span.filter((card) => !picked.includes(card));
    if (isDone) set([...picked, ...fresh]);
    else set(picked, fresh);
  }
  /** @type {(card: string) => CardState} */
  const stateOf = (card) => ({
    isPicked: copies(card) > 0,
    note: copies(card) > 1 ? `×${copies(card)}` : "",
  });
  const [verdict, reason] = ruling(rules, cards);
  const close = control(icon("close"), leaveScreen, { "aria-label": "Close" });
  return h(
    "main",
    { class: "entry-screen checking" },
    h("div", { class: "entry-head" }, close, h("h1", { "aria-live": "polite" }, verdict)),
    deckView(rules, stateOf, { tap, drag }),
    h(
      "div",
      { class: "entry-answer" },
      h("p", {}, reason),
      cards.length > 0 && worth(rules, cards),
    ),
    h(
      "div",
      { class: "entry-tools" },
      control("Clear", () => set([]), { disabled: !cards.length }),
      deal.decks > 1 &&
        secondCopyControl(
          picked,
          (card) => copies(card) < deal.decks,
          (card) => set([...picked, card]),
        ),
      rules.jokers > 0 && jokerControl(copies(JOKER), () => tap(JOKER)),
    ),
    control("Done", leaveScreen, { class: "next" }),
  );
}

/** @type {(rules: Ruleset, cards: string[]) => [string, string]} */
function ruling(rules, cards) {
  if (!cards.length) return ["Check cards", "Tap any cards. No score changes."];
  const kind = meldKind(rules, cards);
  if (kind === "set") return ["Yes, a set", "They are of one rank."];
  if (kind === "run") return ["Yes, a run", "They are in sequence in one suit."];
  const search = searchOf(rules, [{ name: "", cards }]);
  if (search.isLegal()) return ["Yes, several melds", "All of them fit at once."];
  if (search.isLegal() === undefined) return ["Too many to check", "Try them a meld at a time."];
  if (!search.misfits.length && search.naturals.length) {
    return ["Not all in melds", "Each card fits some meld, but no card can be in two."];
  }
  return ["Not a meld", `${capitalised(whyNoMeld(rules, cards))}.`];
}

/** @type {(rules: Ruleset, cards: string[]) => Node[]} */
function worth(rules, cards) {
  const values = traits(rules).counts_tables ? tableValues(rules, cards) : [0];
  return [
    h("p", {}, "On the table ", h("b", {}, listed(values.map(String), "or"))),
    h("p", {}, "In a hand ", h("b", {}, sideValue(rules, { hand: cards.join(" ") }, "hand"))),
  ];
}
