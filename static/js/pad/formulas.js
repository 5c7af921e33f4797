/**
 * Scores one round, as scorekeeper/rules/formulas.py does. It is pure, and
 * tests/browser/test_differential.py holds it to the Python.
 *
 * Names are users' text, so they key Maps: an object already has a "constructor".
 *
 * @import { Entry, Round, Ruleset, Side } from "./types.js"
 *
 * @typedef {{heading: string, points: number, cards?: string[]}} Line
 * @typedef {(rules: Ruleset, round: Round, name: string) => Line[]} Formula
 */

import { JOKER, RANKS, rankOf, suitOf } from "../cards.js";

/** @param {number[]} figures */
export const sum = (figures) => figures.reduce((total, figure) => total + figure, 0);

/** @param {Line[]} lines */
const total = (lines) => sum(lines.map((line) => line.points));

/** @param {string | undefined} written Cards in the server's own form. */
export const cardsIn = (written) => written?.match(/[^\s/]+/g) ?? [];

/** @param {string} card */
export const unmarked = (card) => card.split(":")[0];

/** @param {Ruleset} rules */
export const countsTables = (rules) => rules.formula === "table-minus-hand";

/** @param {Ruleset} rules */
export const isGin = (rules) => rules.formula === "gin";

/** @param {Ruleset} rules Multiplied by this, a better score is a greater one. */
export const direction = (rules) => (rules.formula === "penalty" ? -1 : 1);

/** @param {Ruleset} rules Whether a player's score needs no one else's cards. */
export const countsOwnHand = (rules) => countsTables(rules) || direction(rules) < 0;

/** @type {(rules: Ruleset, card: string) => boolean} */
export const isWild = ({ wild }, card) =>
  card === JOKER || wild.includes(rankOf(card)) || wild.includes(unmarked(card));

/**
 * @param {Ruleset} rules
 * @param {string} card
 */
export function cardValue(rules, card) {
  const low = card.endsWith(":low") && !isWild(rules, card) ? rules.low_ace : null;
  return card === JOKER ? rules.joker_value : (low ?? rules.values[RANKS.indexOf(rankOf(card))]);
}

/** @type {(entry: Entry, side: Side) => string[]} An ace in hand has its full value. */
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

/** @param {Round} round */
export function finisher(round) {
  if (round.out !== undefined) return round.out;
  const emptyHanded = [...played(round)].filter(
    ([, entry]) => entry.score === undefined && !entry.hand && !entry.hand_points,
  );
  return emptyHanded.length === 1 ? emptyHanded[0][0] : null;
}

/** @param {Round} round */
export const hasWholeHands = (round) => [...played(round).values()].some((entry) => entry.cards);

/** @param {Round} round */
const hasScores = (round) => [...played(round).values()].some((e) => e.score !== undefined);

/** @type {(rules: Ruleset, round: Round, name: string, side: Side, heading: string, sign?: number) => Line} */
function line(rules, round, name, side, heading, sign = 1) {
  const entry = played(round).get(name) ?? {};
  return { heading, cards: cardsOn(entry, side), points: sign * sideValue(rules, entry, side) };
}

/** @type {(round: Round, name: string) => string[]} */
const others = (round, name) => [...played(round).keys()].filter((other) => other !== name);

/**
 * In Gin, who gains a box and deals next.
 * @param {Ruleset} rules
 * @param {Round} entered
 */
export function handWinner(rules, entered) {
  const round = entered.settled ?? entered;
  if (hasScores(round)) {
    const scores = [...played(round)].map(([name, { score = 0 }]) => ({ name, score }));
    const [best, other] = scores.sort((one, two) => two.score - one.score);
    return best.score > Math.max(0, other?.score ?? 0) ? best.name : null;
  }
  if (round.out == null) return null;
  const [defender] = others(round, round.out);
  const [own, theirs] = [round.out, defender].map((n) => line(rules, round, n, "hand", "").points);
  return own === 0 || own < theirs ? round.out : defender;
}

/** @type {Record<Ruleset["formula"], Formula>} */
const FORMULAS = {
  "table-minus-hand": (rules, round, name) => [
    line(rules, round, name, "table", "Table"),
    line(rules, round, name, "hand", "Hand", -1),
  ],

  penalty: (rules, round, name) => [line(rules, round, name, "hand", "Hand")],

  "winner-takes-hands"(rules, round, name) {
    const out = finisher(round);
    const less = out === null ? line(rules, round, name, "hand", "").points : 0;
    const taken = others(round, name).map((other) => {
      const hand = line(
        rules,
        round,
        other,
        "hand",
        `${other}’s hand${less ? `, less ${less}` : ""}`,
      );
      return { ...hand, points: hand.points - less };
    });
    if (out === null ? taken.some(({ points }) => points < 0) : out !== name) return [];
    const sharing = 1 + taken.filter(({ points }) => out === null && !points).length;
    const points = Math.floor(total(taken) / sharing) - total(taken);
    return points ? [...taken, { heading: "Split between level hands", points }] : taken;
  },

  gin(rules, round, name) {
    if (hasScores(round) || handWinner(rules, round) !== name) return [];
    const own = line(rules, round, name, "hand", "Own deadwood", -1);
    /** @type {[string, number]} */
    const [how, bonus] =
      name !== round.out
        ? ["Undercut", rules.undercut_bonus]
        : own.points
          ? ["Knock", 0]
          : round.big_gin
            ? ["Big gin", rules.big_gin_bonus ?? rules.gin_bonus]
            : ["Gin", rules.gin_bonus];
    const [other] = others(round, name);
    const extras = [own, { heading: `${how} bonus`, points: bonus }].filter(({ points }) => points);
    const lines = [line(rules, round, other, "hand", `${how}: ${other}’s deadwood`), ...extras];
    const doubles = rules.upcard_rules && suitOf(round.upcard ?? "") === "S";
    return doubles ? [...lines, { heading: "Doubled for a spade", points: total(lines) }] : lines;
  },
};

/** @type {Formula} */
export function receiptLines(rules, entered, name) {
  const round = entered.settled ?? entered;
  const { score, adjust } = played(round).get(name) ?? {};
  if (score !== undefined)
    return [{ heading: "Given only as a score", points: score }, ...adjusted(adjust)];
  const lines = FORMULAS[rules.formula](rules, round, name);
  if (finisher(round) === name) {
    if (rules.going_rummy && round.rummy && total(lines) > 0) {
      lines.push({ heading: "Doubled for going rummy", points: total(lines) });
    }
    const points = rules.out_bonus * direction(rules);
    if (points) lines.push({ heading: "For going out", points });
  }
  return [...lines, ...adjusted(adjust)];
}

/** @param {number} [points] */
const adjusted = (points) => (points ? [{ heading: "Bonus or penalty", points }] : []);

/**
 * @param {Ruleset} rules
 * @param {Round} round
 * @param {string[]} seated In Gin both have a score, even in a drawn hand with no entries.
 */
export function scoreRound(rules, round, seated = []) {
  const scoring = [...(isGin(rules) && !hasScores(round) ? seated : []), ...played(round).keys()];
  return new Map(scoring.map((name) => [name, total(receiptLines(rules, round, name))]));
}
