/**
 * What makes a set or a run, and whose table is known card by card.
 *
 * @import { Round, Ruleset } from "../types.js"
 *
 * @typedef {{name: string, cards: string[]}} Table One player's table cards, or some of them.
 */

import { cardsIn, isBare, RANKS, rankOf, SUIT_LETTERS, suitOf, unmarked } from "../../cards.js";
import { played } from "./formulas.js";
import { hasUsualSuits, isWild, traits } from "./rules.js";

export const SMALLEST_SET = 3;

/**
 * Returns everyone's table, with no ace marked.
 * @type {(round: Round) => Table[]}
 */
export const tablesIn = (round) =>
  [...played(round)].map(([name, { table }]) => ({ name, cards: cardsIn(table).map(unmarked) }));

/**
 * Returns the players whose table is not known card by card. While there is one, no meld is checked.
 * @type {(rules: Ruleset, round: Round) => string[]}
 */
export const unknownTables = (rules, round) =>
  [...played(round)].flatMap(([name, { table, table_points, score }]) => {
    const isMissing = table === undefined && !traits(rules).counts_tables && table_points !== 0;
    const isUnknown = score !== undefined || table_points || isMissing;
    return isUnknown || !hasUsualSuits(rules) || cardsIn(table).some(isBare) ? name : [];
  });

/**
 * Returns whether a run may span these steps. Step 0 is a low ace, and step 13 is a high one.
 * @type {(aces: string, foot: number, top: number) => boolean}
 */
export function isRunSpan(aces, foot, top) {
  if (top - foot >= RANKS.length) return false;
  if (aces === "around") return true;
  const lowest = aces === "high" ? 1 : 0;
  const highest = aces === "low" ? RANKS.length - 1 : RANKS.length;
  return foot >= lowest && top <= highest;
}

/** @type {(step: number, suit: string) => string} */
export const cardAt = (step, suit) => RANKS.at(step % RANKS.length) + suit;

/**
 * Returns every run of this suit and size, each as its cards in order.
 * @type {(aces: string, suit: string, size: number) => string[][]}
 */
export function runsOf(aces, suit, size) {
  const feet = [...RANKS.keys()].filter((foot) => isRunSpan(aces, foot, foot + size - 1));
  return feet.map((foot) => Array.from({ length: size }, (_, step) => cardAt(foot + step, suit)));
}

/**
 * Returns whether exactly these cards make a set, and each run that they make.
 * @type {(rules: Ruleset, cards: string[]) => {isSet: boolean, runs: string[][]}}
 */
export function readingsOf(rules, cards) {
  const naturals = cards.filter((card) => !isWild(rules, card));
  if (cards.length < SMALLEST_SET || naturals.some(isBare)) return { isSet: false, runs: [] };
  if (!naturals.length) return { isSet: rules.wilds_meld_alone, runs: [] };
  const areDistinct = new Set(naturals).size === naturals.length;
  const fitsASet = rules.free_sets || (areDistinct && cards.length <= SUIT_LETTERS.length);
  const fitsARun = areDistinct && cards.length >= rules.smallest_run;
  const runs = fitsARun ? runsOf(rules.aces, suitOf(naturals[0]), cards.length) : [];
  return {
    isSet: fitsASet && naturals.every((card) => rankOf(card) === rankOf(naturals[0])),
    runs: runs.filter((run) => naturals.every((card) => run.includes(card))),
  };
}

/**
 * Returns the kind of meld that exactly these cards make, if they make one.
 * @type {(rules: Ruleset, cards: string[]) => "set" | "run" | undefined}
 */
export function meldKind(rules, cards) {
  const { isSet, runs } = readingsOf(rules, cards);
  if (isSet) return "set";
  if (runs.length) return "run";
}
