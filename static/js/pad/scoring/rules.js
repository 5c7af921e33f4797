/**
 * What a game's rules say.
 *
 * @import { Rules, Ruleset, ScheduledRound } from "../types.js"
 */

import { JOKER, RANKS, rankOf, SUIT_LETTERS, unmarked } from "../../cards.js";
import { TRAITS } from "../presets.js";

/**
 * Returns what the rules' formula implies.
 * @param {Ruleset} rules
 */
export const traits = (rules) => TRAITS[rules.formula];

/**
 * Returns whether a field of the rules, or of their traits, is set.
 * @type {(rules: Ruleset, key: string) => boolean}
 */
export const holds = (rules, key) =>
  Boolean(Reflect.get(rules, key) ?? Reflect.get(traits(rules), key));

/**
 * Returns -1 if the lowest total wins, and otherwise 1.
 * @param {Ruleset} rules
 */
export const direction = (rules) => (traits(rules).lowest_wins ? -1 : 1);

/** @param {Ruleset} rules */
export const whoFinished = (rules) => `Who ${traits(rules).went_out}?`;

/** @param {Ruleset} rules */
export const countsLowAces = (rules) =>
  traits(rules).counts_tables && (rules.low_ace ?? rules.values[0]) !== rules.values[0];

/**
 * Returns whether the game is played with the usual four suits. Other cards go by rank alone.
 * @param {Ruleset} rules
 */
export const hasUsualSuits = (rules) => rules.suits === SUIT_LETTERS.length;

/** @param {Ruleset} rules */
export const ranksIn = (rules) => RANKS.slice(rules.lowest_rank - 1);

/** @type {(rules: Ruleset, card: string) => boolean} */
export const isWild = ({ wild }, card) =>
  card === JOKER || wild.includes(rankOf(card)) || wild.includes(unmarked(card));

/** @type {(rules: Ruleset, card: string) => number} */
export function cardValue(rules, card) {
  if (card === JOKER) return rules.joker_value;
  const ofRank = rules.values[RANKS.indexOf(rankOf(card))];
  if (isWild(rules, card)) return traits(rules).has_wild_cut ? 0 : (rules.wild_value ?? ofRank);
  return card.endsWith(":low") ? (rules.low_ace ?? ofRank) : ofRank;
}

/**
 * Returns what the schedule says of the round with this number. Later rounds repeat its last.
 * @type {(rules: Ruleset, number: number) => ScheduledRound}
 */
export const scheduled = ({ schedule }, number) =>
  schedule[Math.min(number, schedule.length) - 1] ?? {};

/** @param {Ruleset} rules */
export const hasWildRounds = (rules) => rules.schedule.some(({ wild }) => wild);

/**
 * Returns a round's wild rank. It is null if that round has none, and undefined if no round has.
 * @type {(rules: Ruleset, number: number) => string | null | undefined}
 */
export const scheduledWild = (rules, number) =>
  hasWildRounds(rules) ? (scheduled(rules, number).wild ?? null) : undefined;

/**
 * Returns the rules of one round. Its own wild rank is wild, and so is that of a card that was cut.
 * @type {(rules: Ruleset, round: {cut?: string, wild?: string | null}) => Ruleset}
 */
export function rulesFor(rules, { cut, wild }) {
  const ranks = wild ? [wild] : [];
  if (cut && traits(rules).has_wild_cut) ranks.push(cut === JOKER ? RANKS[0] : rankOf(cut));
  return ranks.length ? { ...rules, wild: [...new Set([...rules.wild, ...ranks])] } : rules;
}

/**
 * Returns the rules in the form that a game file gives them.
 * @param {Ruleset} ruleset
 * @returns {Rules}
 */
export function rulesOf({ preset, target, rounds, decks, tie, house }) {
  return { preset, target, rounds, decks, tie, ...house };
}
