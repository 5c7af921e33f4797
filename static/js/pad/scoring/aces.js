/**
 * Where a low ace has a value of its own, finds what each tabled ace can be. The pad never guesses:
 * it marks an ace only if the cards allow nothing else, or if a player has said where it lies.
 *
 * @import { Round, Ruleset } from "../types.js"
 *
 * @typedef {object} TabledAce
 * @property {string} name Whose it is.
 * @property {string} card
 * @property {number} copy With several decks, how many of the same ace come before it on that table.
 * @property {string} [mark] As it is written in the round.
 * @property {string[]} ways The marks that the cards allow. There are none if it is in no meld.
 */

import { cardsIn, rankOf, unmarked } from "../../cards.js";
import { played } from "./formulas.js";
import { tablesIn, unknownTables, waysToLie } from "./melds.js";
import { countsLowAces, isWild } from "./rules.js";

const MARKS = ["low", "high"];

/** @type {(rules: Ruleset, round: Round) => TabledAce[]} */
export function tabledAces(rules, round) {
  if (!countsLowAces(rules)) return [];
  const tables = tablesIn(rules, round);
  const isUnknown = unknownTables(rules, round).length > 0;
  return tables.flatMap((own) =>
    cardsIn(played(round).get(own.name)?.table).flatMap((written, at) => {
      const [card, mark] = written.split(":");
      if (rankOf(card) !== "A" || isWild(rules, card)) return [];
      const found = isUnknown ? MARKS : [...waysToLie(rules, tables, own, card)];
      const copy = own.cards.slice(0, at).filter((other) => other === card).length;
      return { name: own.name, card, copy, mark, ways: MARKS.filter((way) => found.includes(way)) };
    }),
  );
}

/**
 * The round with each tabled ace marked as answered, or else in the only way that it can lie.
 * @param {Ruleset} rules
 * @param {Round} round
 * @param {(ace: TabledAce) => string | undefined} answerFor
 * @returns {Round}
 */
export function withAcesMarked(rules, round, answerFor) {
  const aces = tabledAces(rules, round);
  const entries = Object.entries(round.entries ?? {}).map(([name, entry]) => {
    const own = aces.filter((ace) => ace.name === name);
    const table = entry.table?.replace(/\bA\S*/g, (written) => {
      const ace = unmarked(written) === own[0]?.card && own.shift();
      if (!ace) return written;
      const mark = answerFor(ace) ?? (ace.ways.length === 1 && ace.ways[0]);
      return mark ? `${ace.card}:${mark}` : ace.card;
    });
    return [name, { ...entry, table }];
  });
  return aces.length ? { ...round, entries: Object.fromEntries(entries) } : round;
}
