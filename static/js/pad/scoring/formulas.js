/**
 * Scores one round and explains it, as scorekeeper/rules/formulas.py does.
 * tests/pad/test_scoring.py checks that the two agree, down to the words of each receipt.
 *
 * Players' names are kept in Maps, because a plain object already has keys such as "constructor".
 *
 * @import { Entry, Game, Round, Ruleset, Side } from "../types.js"
 *
 * @typedef {{kind: string, text: string, points: number, cards: string[]}} Line
 * @typedef {(rules: Ruleset, round: Round, name: string) => Line[]} Formula
 */

import { cardsIn, shown, suitOf, unmarked } from "../../cards.js";
import { inPlaceOfHand } from "./extras.js";
import { cardValue, direction, rulesFor, traits } from "./rules.js";

/** @param {number[]} figures */
export const sum = (figures) => figures.reduce((total, figure) => total + figure, 0);

/** @param {Line[]} lines */
const total = (lines) => sum(lines.map((line) => line.points));

/**
 * Returns the cards on one side of an entry. An ace in hand loses any low mark.
 * @type {(entry: Entry, side: Side) => string[]}
 */
const cardsOn = (entry, side) => cardsIn(entry[side]).map(side === "hand" ? unmarked : String);

/**
 * @param {Ruleset} rules
 * @param {Entry} entry
 * @param {Side} side
 */
export function sideValue(rules, entry, side) {
  return entry[`${side}_points`] ?? sum(cardsOn(entry, side).map((card) => cardValue(rules, card)));
}

/** @param {Round} round */
export function played(round) {
  const entries = new Map(Object.entries(round.entries ?? {}));
  if (round.out != null && !entries.has(round.out)) entries.set(round.out, {});
  return entries;
}

/** @param {{scores?: Record<string, number>}} [round] */
export const scoresIn = (round) => new Map(Object.entries(round?.scores ?? {}));

/**
 * Returns the players who were entered with nothing in hand. A final score says nothing of that.
 * @param {Round} round
 */
export const emptyHanded = (round) =>
  [...played(round)].flatMap(([name, entry]) => {
    const holdsCards = entry.hand || entry.hand_points || entry.cards || inPlaceOfHand(entry);
    return entry.score === undefined && !holdsCards ? name : [];
  });

/** @param {Round} round */
export function finisher(round) {
  if (round.out !== undefined) return round.out;
  const candidates = emptyHanded(round);
  return candidates.length === 1 ? candidates[0] : null;
}

/** @param {Round} round */
export const hasWholeHands = (round) => [...played(round).values()].some((entry) => entry.cards);

/** @param {Round} round */
const hasScores = (round) => [...played(round).values()].some((e) => e.score !== undefined);

/** @type {(kind: string, text: string, points?: number, cards?: string[]) => Line} */
const line = (kind, text, points = 0, cards = []) => ({ kind, text, points, cards });

/** @type {(rules: Ruleset, round: Round, name: string, side?: Side) => {points: number, cards: string[]}} */
function pileOf(rules, round, name, side = "hand") {
  const entry = played(round).get(name) ?? {};
  return { points: sideValue(rules, entry, side), cards: cardsOn(entry, side) };
}

/** @type {(round: Round, name: string) => string[]} */
const others = (round, name) => [...played(round).keys()].filter((other) => other !== name);

/**
 * Who won a round that ends by a knock. Null for a drawn hand.
 * @param {Ruleset} gameRules
 * @param {Round} entered
 */
export function handWinner(gameRules, entered) {
  const [rules, round] = [rulesFor(gameRules, entered), entered.settled ?? entered];
  if (hasScores(round)) {
    const scores = [...played(round)].map(([name, { score = 0 }]) => ({ name, score }));
    const [best, other] = scores.sort((one, two) => two.score - one.score);
    return best.score > Math.max(0, other?.score ?? 0) ? best.name : null;
  }
  if (round.out == null) return null;
  const [defender] = others(round, round.out);
  const [own, theirs] = [round.out, defender].map((name) => pileOf(rules, round, name).points);
  return own === 0 || own < theirs ? round.out : defender;
}

/** @type {Formula} */
function tableMinusHand(rules, round, name) {
  const [table, hand] = [pileOf(rules, round, name, "table"), pileOf(rules, round, name)];
  return [
    line("table", "Table", table.points, table.cards),
    line("hand", "Hand", -hand.points, hand.cards),
  ];
}

/** @type {Formula} */
function penalty(rules, round, name) {
  const { points, cards } = pileOf(rules, round, name);
  return [line("hand", "Hand", points, cards)];
}

/** @type {Formula} */
function winnerTakesHands(rules, round, name) {
  const out = finisher(round);
  if (out === null) return lowestHandTakesGaps(rules, round, name);
  if (out !== name) return [line("nothing", `Only ${out} scores, for going out`)];
  const taken = others(round, name).map((other) => {
    const { points, cards } = pileOf(rules, round, other);
    return line("taken", `${other}’s hand`, points, cards);
  });
  return taken.length ? taken : [line("nothing", "No other hand was entered")];
}

/** @type {Formula} */
function lowestHandTakesGaps(rules, round, name) {
  const hands = others(round, name).map((other) => ({ other, ...pileOf(rules, round, other) }));
  const lowest = pileOf(rules, round, name).points;
  if (hands.some(({ points }) => points < lowest)) {
    return [line("nothing", "Nobody went out, and only the lowest hand scores")];
  }
  const gaps = hands
    .filter(({ points }) => points > lowest)
    .map(({ other, points, cards }) => {
      const text = `${other}’s hand of ${points}, less the lowest hand of ${lowest}`;
      return line("gap", text, points - lowest, cards);
    });
  if (!gaps.length) return [line("nothing", "Nobody went out, and all the hands are level")];
  const sharing = 1 + hands.length - gaps.length;
  if (sharing === 1) return gaps;
  const text = `${total(gaps)} split between ${sharing} level hands, rounded down`;
  return [...gaps, line("share", text, Math.floor(total(gaps) / sharing) - total(gaps))];
}

/** @type {Formula} */
function gin(rules, round, name) {
  if (hasScores(round)) return [line("nothing", "No score")];
  const winner = handWinner(rules, round);
  if (winner === null) return [line("nothing", "A drawn hand")];
  if (winner !== name) {
    const how = name === round.out ? "undercut the knock" : "won the hand";
    return [line("nothing", `${winner} ${how}`)];
  }
  const [loser] = others(round, name);
  const [own, theirs] = [pileOf(rules, round, name), pileOf(rules, round, loser)];
  const { kind, how, bonus } = wayOfWinning(rules, round, name, own.points);
  const lines = [line("taken", `${how}: ${loser}’s deadwood`, theirs.points, theirs.cards)];
  if (own.points) lines.push(line("hand", "Own deadwood", -own.points, own.cards));
  if (bonus) lines.push(line(kind, `${how} bonus`, bonus));
  if (rules.upcard_rules && round.upcard && suitOf(round.upcard) === "S") {
    lines.push(line("spade", `Doubled, as the upcard was ${shown(round.upcard)}`, total(lines)));
  }
  return lines;
}

/**
 * Returns how a hand of Gin was won, given the deadwood in the winner's hand.
 * @param {Ruleset} rules
 * @param {Round} round
 * @param {string} winner
 * @param {number} deadwood
 */
function wayOfWinning(rules, round, winner, deadwood) {
  if (winner !== round.out)
    return { kind: "undercut", how: "Undercut", bonus: rules.undercut_bonus };
  if (deadwood) return { kind: "knock", how: "Knock", bonus: 0 };
  if (!round.big_gin) return { kind: "gin", how: "Gin", bonus: rules.gin_bonus };
  return { kind: "big_gin", how: "Big gin", bonus: rules.big_gin_bonus ?? rules.gin_bonus };
}

/** @type {Formula} */
function show(rules, round, name) {
  const { drop, wrong_show } = played(round).get(name) ?? {};
  if (finisher(round) === name) return [line("nothing", "Declared")];
  if (drop === "first") return [line("drop", "First drop", rules.first_drop)];
  if (drop) return [line("drop", "Middle drop", rules.middle_drop)];
  if (wrong_show) return [line("wrong_show", "Wrong show", rules.full_count)];
  const lines = penalty(rules, round, name);
  const excess = total(lines) - rules.full_count;
  const cap = line("cap", `No hand counts more than ${rules.full_count}`, -excess);
  return excess > 0 ? [...lines, cap] : lines;
}

/** @type {Formula} */
const noScore = () => [line("nothing", "No score")];

/** @type {Record<Ruleset["formula"], Formula>} */
const FORMULAS = {
  "table-minus-hand": tableMinusHand,
  "winner-takes-hands": winnerTakesHands,
  penalty,
  gin,
  show,
  "highest-score": noScore,
  "lowest-score": noScore,
};

/**
 * A player's receipt. Like the server's, it lists the other hands in the order that players joined.
 * @param {Game} game
 * @param {Round} entered
 * @param {string} name
 */
export function receiptOf({ ruleset, seats }, entered, name) {
  const round = entered.settled ?? entered;
  /** @param {string} player */
  const number = (player) => seats.find((seat) => seat.name === player)?.number ?? 0;
  const entries = [...played(round)].sort(([one], [other]) => number(one) - number(other));
  return receiptLines(
    ruleset,
    { ...round, wild: entered.wild, entries: Object.fromEntries(entries) },
    name,
  );
}

/**
 * Returns the lines whose sum is a player's score.
 * @type {Formula}
 */
function receiptLines(rules, entered, name) {
  const round = entered.settled ?? entered;
  const { score, adjust } = played(round).get(name) ?? {};
  const isBonus = (adjust ?? 0) * direction(rules) > 0;
  const adjusted = adjust ? [line("adjust", isBonus ? "Bonus" : "Penalty", adjust)] : [];
  if (score !== undefined) return [line("score", "Score as typed", score), ...adjusted];
  const lines = FORMULAS[rules.formula](rulesFor(rules, entered), round, name);
  if (finisher(round) === name) {
    if (rules.going_rummy && round.rummy && total(lines) > 0) {
      lines.push(line("rummy", "Doubled for going rummy", total(lines)));
    }
    const bonus = rules.out_bonus * direction(rules);
    if (bonus) lines.push(line("out_bonus", "For going out", bonus));
  }
  return [...lines, ...adjusted];
}

/**
 * Returns each player's score. Where everyone plays, all who are seated score even with no entry.
 * @param {Ruleset} rules
 * @param {Round} round
 * @param {string[]} seated
 */
export function scoreRound(rules, round, seated = []) {
  const always = traits(rules).everyone_plays && !hasScores(round) ? seated : [];
  const scoring = [...always, ...played(round).keys()];
  return new Map(scoring.map((name) => [name, total(receiptLines(rules, round, name))]));
}
