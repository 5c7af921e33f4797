/**
 * A light check of melds. It asks whether a card could lie in any meld, and ignores that melds
 * compete for cards. So it may miss a fault, but it never invents one. The exact search is Python's.
 *
 * @import { Round, Ruleset } from "../types.js"
 *
 * @typedef {{name: string, cards: string[], naturals: Set<string>, wilds: number}} Table
 */

import { cardsIn, JOKER, RANKS, rankOf, SUIT_LETTERS, suitOf, unmarked } from "../../cards.js";
import { played, sum } from "./formulas.js";
import { isWild, traits } from "./rules.js";

export const SMALLEST_SET = 3;

/** @param {string} card Whether it was written without its suit. */
export const isBare = (card) => card !== JOKER && suitOf(card) === "none";

/** @type {(rules: Ruleset, name: string, cards: string[]) => Table} */
export function tableOf(rules, name, cards) {
  const naturals = cards.filter((card) => !isWild(rules, card));
  return { name, cards, naturals: new Set(naturals), wilds: cards.length - naturals.length };
}

/** @type {(rules: Ruleset, round: Round) => Table[]} */
export const tablesIn = (rules, round) =>
  [...played(round)].map(([name, { table }]) => tableOf(rules, name, cardsIn(table).map(unmarked)));

/**
 * The players whose table is not known card by card. While there is one, no meld can be checked.
 * @type {(rules: Ruleset, round: Round) => string[]}
 */
export const unknownTables = (rules, round) =>
  [...played(round)].flatMap(([name, { table, table_points, score }]) => {
    const isMissing = table === undefined && !traits(rules).counts_tables && table_points !== 0;
    const isUnknown = score !== undefined || table_points || isMissing;
    return isUnknown || cardsIn(table).some(isBare) ? name : [];
  });

/**
 * Every run of this suit and size, each as its cards in order.
 * @param {string} aces
 * @param {string} suit
 * @param {number} size
 */
export function runsOf(aces, suit, size) {
  const top = aces === "around" ? Infinity : RANKS.length + Number(aces !== "low");
  const feet = [...RANKS.keys()].filter((foot) => foot + size <= top && (foot || aces !== "high"));
  return (size > RANKS.length ? [] : feet).map((foot) =>
    Array.from({ length: size }, (_, step) => RANKS[(foot + step) % RANKS.length] + suit),
  );
}

/**
 * The kind of meld that exactly these cards make, if any.
 * @type {(rules: Ruleset, cards: string[]) => "set" | "run" | undefined}
 */
export function meldKind(rules, cards) {
  const { naturals, wilds } = tableOf(rules, "", cards);
  const [held, areDistinct] = [[...naturals], naturals.size + wilds === cards.length];
  if (!held.length || cards.length < SMALLEST_SET) return;
  const fitsASet = rules.free_sets || (areDistinct && cards.length <= SUIT_LETTERS.length);
  if (fitsASet && held.every((card) => rankOf(card) === rankOf(held[0]))) return "set";
  const runs = runsOf(rules.aces, suitOf(held[0]), cards.length);
  const fitsARun = areDistinct && cards.length >= rules.smallest_run;
  if (fitsARun && runs.some((run) => held.every((card) => run.includes(card)))) return "run";
}

/**
 * Each way in which a player's natural card could lie: "low" at the foot of a run, or else "high".
 * @param {Ruleset} rules
 * @param {Table[]} tables
 * @param {Table} own
 * @param {string} card
 * @param {number} wilds How many wild cards its meld may hold.
 */
export function* waysToLie(rules, tables, own, card, wilds = wildsOn(tables)) {
  const owners = tables.map((table) => ({ ...table, wilds: Math.min(table.wilds, wilds) }));
  if (owners.some((owner) => startsSet(rules, owner, card, owner.name === own.name))) yield "high";
  /** @type {(cards: string[], among: Table[]) => number} */
  const lacking = (cards, among) =>
    cards.filter((one) => !among.some(({ naturals }) => naturals.has(one))).length;

  for (let size = rules.smallest_run; size <= RANKS.length; size++) {
    const runs = runsOf(rules.aces, suitOf(card), size).filter(
      (run) => run.includes(card) && lacking(run, tables) <= wilds,
    );
    if (!runs.length) return;
    for (const run of runs) {
      // One player must have started the run with a whole meld, which others then added to.
      const isStarted = run.slice(rules.smallest_run - 1).some((_, from) => {
        const rest = [...run];
        const start = rest.splice(from, rules.smallest_run);
        return tables.some((owner) => {
          const gaps = lacking(start, [owner]);
          const isWhole = gaps < start.length && gaps <= owner.wilds;
          const hasRoom = owner === own || !start.includes(card);
          return isWhole && hasRoom && gaps + lacking(rest, tables) <= wilds;
        });
      });
      if (isStarted) yield run[0] === card ? "low" : "high";
    }
  }
}

/** @param {Table[]} tables */
export const wildsOn = (tables) => sum(tables.map((table) => table.wilds));

/** @type {(rules: Ruleset, owner: Table, card: string, isOwn: boolean) => boolean} */
function startsSet(rules, { cards, naturals, wilds }, card, isOwn) {
  const usable = rules.free_sets
    ? cards.filter((one) => naturals.has(one))
    : [...naturals].filter((one) => isOwn || one !== card);
  const count = usable.filter((one) => rankOf(one) === rankOf(card)).length;
  return count > 0 && count + wilds >= SMALLEST_SET;
}

/**
 * Each table's cards that are certainly in no meld.
 * @type {(rules: Ruleset, tables: Table[]) => {name: string, cards: string[]}[]}
 */
export function looseCards(rules, tables) {
  const melded = tables.map((own) =>
    [...own.naturals].filter((card) => !waysToLie(rules, tables, own, card).next().done),
  );
  const hasMeld = melded.flat().length > 0;
  return tables
    .map(({ name, cards }, at) => ({
      name,
      cards: cards.filter((card) => (isWild(rules, card) ? !hasMeld : !melded[at].includes(card))),
    }))
    .filter(({ cards }) => cards.length);
}

/**
 * Cards that together need more wild cards than are on the table, if there are any. No two of them
 * share a rank or a suit, so no wild card can serve two.
 * @param {Ruleset} rules
 * @param {Table[]} tables None of their cards is loose.
 */
export function shortOfWilds(rules, tables) {
  const needy = tables.flatMap((own) =>
    [...own.naturals].flatMap((card) => {
      let needs = 0;
      while (waysToLie(rules, tables, own, card, needs).next().done) needs++;
      return needs ? { name: own.name, card, needs } : [];
    }),
  );
  /** @type {(typeof needy)[]} */
  let choices = [[]];
  for (const suit of SUIT_LETTERS) {
    choices = choices.flatMap((chosen) => {
      const apart = needy.filter(
        ({ card }) =>
          suitOf(card) === suit && chosen.every((one) => rankOf(one.card) !== rankOf(card)),
      );
      return [chosen, ...apart.map((one) => [...chosen, one])];
    });
  }
  return choices.find((chosen) => sum(chosen.map(({ needs }) => needs)) > wildsOn(tables));
}
