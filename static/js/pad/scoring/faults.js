/**
 * Why some cards make no meld, in the words of scorekeeper/rules/faults.py.
 *
 * @import { Ruleset } from "../types.js"
 */

import { allShown, RANKS, rankOf, SUIT_LETTERS, suitOf, suitWord } from "../../cards.js";
import { RANK_WORDS } from "../presets.js";
import { meldKind, runsOf, SMALLEST_SET } from "./melds.js";
import { isWild, traits } from "./rules.js";

/** @type {[string[], string[], string][]} Three ranks, the ace rules that forbid them, and why. */
const CORNERS = [
  [["Q", "K", "A"], ["low"], "the ace is low, so Q-K-A is no run"],
  [["A", "2", "3"], ["high"], "the ace is high, so A-2-3 is no run"],
  [["K", "A", "2"], ["low", "high", "high-or-low"], "K-A-2 turns the corner"],
];

/** @param {string} card */
const rankWord = (card) => RANK_WORDS[RANKS.indexOf(rankOf(card)) + 1];

/** @param {string[]} cards */
export const isOrAre = (cards) => (cards.length === 1 ? "is" : "are");

/**
 * The likeliest reason that one player's cards found no place on the whole table.
 * @type {(rules: Ruleset, stray: string[], table: string[]) => string}
 */
export function whyLeftOver(rules, stray, table) {
  if (stray.every((card) => isWild(rules, card))) {
    return "no meld has room for a wild card, and a new one needs a natural card";
  }
  /** @param {string[]} cards */
  const isNear = (cards) =>
    cards.every((card) => table.includes(card)) && cards.some((card) => stray.includes(card));
  for (const suit of SUIT_LETTERS) {
    for (const [ranks, forbiddenUnder, reason] of CORNERS) {
      const cards = ranks.map((rank) => rank + suit);
      if (forbiddenUnder.includes(rules.aces) && isNear(cards)) return reason;
    }
  }
  const ranks = stray.map((card) => table.filter((other) => rankOf(other) === rankOf(card)));
  const repeated = stray.find(
    (card, at) => ranks[at].length >= SMALLEST_SET && ranks[at].filter((c) => c === card)[1],
  );
  if (repeated && !rules.free_sets) return `a set cannot hold the same ${rankWord(repeated)} twice`;
  const isNearRun = SUIT_LETTERS.some((suit) =>
    runsOf(rules.aces, suit, SMALLEST_SET).some(isNear),
  );
  if (isNearRun && rules.smallest_run > SMALLEST_SET) {
    return `a run starts with ${RANK_WORDS[rules.smallest_run]} cards from one player`;
  }
  if (isNearRun || ranks.some((cards) => new Set(cards).size >= SMALLEST_SET)) {
    if (traits(rules).has_showdown) {
      return "only the defender lays off, on the knocker’s melds, and never on a gin";
    }
    return "a meld starts with three cards from one player, and no card serves in two melds";
  }
  return stray.length < SMALLEST_SET
    ? "a meld needs three cards, and no meld on the table takes this as a lay-off"
    : "a set is of one rank, and a run is of one suit with no gap";
}

/**
 * Returns why these cards are not one meld.
 * @type {(rules: Ruleset, cards: string[]) => string}
 */
export function whyNoMeld(rules, cards) {
  const naturals = cards.filter((card) => !isWild(rules, card));
  if (cards.length < SMALLEST_SET) return "a meld needs at least three cards";
  if (!naturals.length) return "a meld needs a natural card, and these are all wild";
  const [ofRank, ofSuit] = [rankOf, suitOf].map((part) =>
    naturals
      .map((card) => naturals.filter((other) => part(other) === part(card)))
      .reduce((most, group) => (group.length > most.length ? group : most)),
  );
  const [kind, alike] = ofRank.length >= ofSuit.length ? ["set", ofRank] : ["run", ofSuit];
  if (alike.length * 2 <= naturals.length) return "they are neither of one rank nor of one suit";
  const odd = naturals.filter((card) => !alike.includes(card));
  if (odd.length) {
    const shared = kind === "set" ? `rank (${rankWord(alike[0])})` : `suit (${suitWord(alike[0])})`;
    return `a ${kind} is all of one ${shared}, and ${allShown(odd)} ${isOrAre(odd)} not`;
  }
  const twice = naturals.find((card, at) => naturals.lastIndexOf(card) > at);
  if (twice) return `a ${kind} cannot hold ${allShown([twice])} twice`;
  if (kind === "set") return "a set has four cards at most";
  return cards.length > RANKS.length
    ? "a run has 13 cards at most"
    : whyNoRun(rules, cards, naturals);
}

/** @type {(rules: Ruleset, cards: string[], naturals: string[]) => string} */
function whyNoRun(rules, cards, naturals) {
  if (cards.length < rules.smallest_run) {
    return `a run needs at least ${RANK_WORDS[rules.smallest_run]} cards`;
  }
  if (meldKind({ ...rules, aces: "high-or-low" }, cards)) return `the ace is ${rules.aces}`;
  if (meldKind({ ...rules, aces: "around" }, cards)) return "K-A-2 turns the corner";
  const shortest = RANKS.slice(SMALLEST_SET - 1)
    .flatMap((_, more) => runsOf(rules.aces, suitOf(naturals[0]), SMALLEST_SET + more))
    .find((run) => naturals.every((card) => run.includes(card)));
  const missing = shortest?.filter((card) => !naturals.includes(card)) ?? [];
  const tooFew = cards.length > naturals.length ? ", with too few wild cards to stand in" : "";
  return `${allShown(missing)} ${isOrAre(missing)} missing${tooFew}`;
}
