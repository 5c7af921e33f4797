/**
 * Lists the melds that a table's cards could form. This is the first step of the check of melds.
 *
 * Every meld begins as a start: the smallest meld, from one player's own cards. It then grows by
 * cards from anyone. An ace that is marked low or high is a card of its own, which fits only there.
 *
 * @import { Ruleset } from "../types.js"
 * @import { Table } from "./melds.js"
 *
 * @typedef {object} Meld
 * @property {number} owner The index of the table that started it.
 * @property {string[]} own The natural cards of its start.
 * @property {number} ownWilds The wild cards of its start.
 * @property {string[]} added The cards that it has grown by. A wild card stands in for any not left.
 * @property {{suit: string, foot: number, top: number}} [run] Its steps, unless it is a set.
 */

import { RANKS, rankOf, SUIT_LETTERS, suitOf, unmarked } from "../../cards.js";
import { cardAt, isRunSpan, SMALLEST_SET } from "./melds.js";
import { isWild } from "./rules.js";

/** @param {Meld} meld */
export const sizeOf = ({ own, ownWilds, added }) => own.length + ownWilds + added.length;

/**
 * Returns, for each natural card, every smallest meld that could hold it.
 * @type {(rules: Ruleset, tables: Table[]) => Map<string, Meld[]>}
 */
export function meldsByCard(rules, tables) {
  const everything = tables.flatMap(({ cards }) => cards);
  const naturals = new Set(everything.filter((card) => !isWild(rules, card)));
  const wilds = everything.filter((card) => isWild(rules, card)).length;
  const starts = tables.flatMap(({ cards }, owner) => startsFrom(rules, cards, owner));
  /** @param {Meld} meld */
  const isAffordable = ({ ownWilds, added }) =>
    ownWilds + added.filter((card) => !naturals.has(card)).length <= wilds;
  /** @param {string} card */
  const meldsFor = (card) =>
    starts.flatMap((start) =>
      start.own.includes(card) ? start : grownTo(rules, start, card, naturals),
    );
  return new Map([...naturals].map((card) => [card, meldsFor(card).filter(isAffordable)]));
}

/** @type {(rules: Ruleset, cards: string[], owner: number) => Meld[]} */
function startsFrom(rules, cards, owner) {
  const naturals = cards.filter((card) => !isWild(rules, card)).sort();
  const wilds = cards.length - naturals.length;
  /** @type {Meld[]} */
  const starts = [];
  /** @type {(from: string[], size: number, mayRepeat: boolean, run?: Meld["run"]) => void} */
  function addStarts(from, size, mayRepeat, run) {
    for (const own of selections(from, size)) {
      const areDistinct = new Set(own.map(unmarked)).size === own.length;
      if (!own.length || size - own.length > wilds || !(areDistinct || mayRepeat)) continue;
      starts.push({ owner, own, ownWilds: size - own.length, added: [], run });
    }
  }
  for (const rank of new Set(naturals.map(rankOf))) {
    addStarts(
      naturals.filter((card) => rankOf(card) === rank),
      SMALLEST_SET,
      rules.free_sets,
    );
  }
  for (const suit of new Set(naturals.map(suitOf))) {
    const ofSuit = naturals.filter((card) => suitOf(card) === suit);
    for (const foot of RANKS.keys()) {
      const run = { suit, foot, top: foot + rules.smallest_run - 1 };
      if (!isRunSpan(rules.aces, run.foot, run.top)) continue;
      const span = cardsBetween(suit, run.foot, run.top);
      addStarts(
        ofSuit.filter((card) => span.includes(unmarked(card))),
        span.length,
        false,
        run,
      );
    }
  }
  return starts.filter((start) => keepsMarks(rules, start));
}

/**
 * Returns each different choice of up to `most` of these cards, which must be sorted.
 * @type {(cards: string[], most: number) => string[][]}
 */
function selections(cards, most) {
  if (!most) return [[]];
  const longer = cards.flatMap((card, at) => {
    if (card === cards[at - 1]) return [];
    return selections(cards.slice(at + 1), most - 1).map((rest) => [card, ...rest]);
  });
  return [...longer, []];
}

/** @type {(suit: string, foot: number, top: number) => string[]} */
const cardsBetween = (suit, foot, top) =>
  Array.from({ length: top - foot + 1 }, (_, step) => cardAt(foot + step, suit));

/**
 * Returns each way in which a meld can grow until it holds this card.
 * @type {(rules: Ruleset, meld: Meld, card: string, naturals: Set<string>) => Meld[]}
 */
export function grownTo(rules, meld, card, naturals) {
  const { run, own, added } = meld;
  if (!run) {
    if (rankOf(card) !== rankOf(own[0])) return [];
    const repeatsSuit = [...own, ...added].some((other) => suitOf(other) === suitOf(card));
    const hasRoom = rules.free_sets || (!repeatsSuit && sizeOf(meld) < SUIT_LETTERS.length);
    const grown = { ...meld, added: [...added, card] };
    return hasRoom && keepsMarks(rules, grown) ? [grown] : [];
  }
  if (suitOf(card) !== run.suit) return [];
  const step = RANKS.indexOf(rankOf(card));
  return [step - RANKS.length, step, step + RANKS.length].flatMap((reached) => {
    const longer = { ...run, foot: Math.min(run.foot, reached), top: Math.max(run.top, reached) };
    const isInside = reached >= run.foot && reached <= run.top;
    if (isInside || !isRunSpan(rules.aces, longer.foot, longer.top)) return [];
    const gap =
      reached < run.foot
        ? cardsBetween(run.suit, reached + 1, run.foot - 1)
        : cardsBetween(run.suit, run.top + 1, reached - 1);
    // An ace in the gap lies around the corner, where one that is marked high may go too.
    const withHighAce = gap.map((one) => (naturals.has(`${one}:high`) ? `${one}:high` : one));
    const gaps = String(withHighAce) === String(gap) ? [gap] : [gap, withHighAce];
    return gaps
      .map((between) => ({ ...meld, run: longer, added: [...added, ...between, card] }))
      .filter((grown) => keepsMarks(rules, grown));
  });
}

/** @param {Meld} meld */
const beginsWithAce = ({ run }) => run !== undefined && run.foot % RANKS.length === 0;

/** @type {(meld: Meld, mark: string) => boolean} */
const holdsMark = ({ own, added }, mark) => [...own, ...added].some((card) => card.endsWith(mark));

/**
 * Returns whether an ace that is marked high still needs a card below it, around the corner.
 * @param {Meld} meld
 */
export const lacksKing = (meld) => beginsWithAce(meld) && holdsMark(meld, ":high");

/** @type {(rules: Ruleset, meld: Meld) => boolean} */
function keepsMarks(rules, meld) {
  if (holdsMark(meld, ":low") && !beginsWithAce(meld)) return false;
  return rules.aces === "around" || !lacksKing(meld);
}
