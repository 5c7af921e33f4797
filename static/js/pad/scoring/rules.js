/**
 * What a game's rules say.
 *
 * @import { Ruleset } from "../types.js"
 */

import { JOKER, RANKS, rankOf, unmarked } from "../../cards.js";
import { TRAITS } from "../presets.js";

/**
 * The rules' traits. They are looked up by formula, so games kept by older releases have them too.
 * @param {Ruleset} rules
 */
export const traits = (rules) => TRAITS[rules.formula];

/** @param {Ruleset} rules Gives -1 if the lowest total wins, and otherwise 1. */
export const direction = (rules) => (traits(rules).lowest_wins ? -1 : 1);

/** @param {Ruleset} rules */
export const whoFinished = (rules) => `Who ${traits(rules).went_out}?`;

/** @param {Ruleset} rules */
export const countsLowAces = (rules) =>
  traits(rules).counts_tables && (rules.low_ace ?? rules.values[0]) !== rules.values[0];

/** @type {(rules: Ruleset, card: string) => boolean} */
export const isWild = ({ wild }, card) =>
  card === JOKER || wild.includes(rankOf(card)) || wild.includes(unmarked(card));

/**
 * @param {Ruleset} rules
 * @param {string} card
 */
export function cardValue(rules, card) {
  if (card !== JOKER && traits(rules).has_declaration && isWild(rules, card)) return 0;
  const low = card.endsWith(":low") && !isWild(rules, card) ? rules.low_ace : null;
  return card === JOKER ? rules.joker_value : (low ?? rules.values[RANKS.indexOf(rankOf(card))]);
}

/**
 * The rules of one round, in which the cut card's rank is wild, or for a joker the aces.
 * @type {(rules: Ruleset, round: {cut?: string}) => Ruleset}
 */
export const withCut = (rules, { cut }) =>
  cut && traits(rules).has_declaration
    ? { ...rules, wild: [...rules.wild, cut === JOKER ? RANKS[0] : rankOf(cut)] }
    : rules;

/** @param {Ruleset} ruleset The rules in the form that a game file gives them. */
export function rulesOf({ preset, target, rounds, decks, tie, house }) {
  return { preset, target, rounds, decks, tie, ...house };
}
