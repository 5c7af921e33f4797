/**
 * Chooses among a table's possible melds until every card is in one, with no card used twice. This
 * is the second step of the check of melds. It has a limit on its work, past which it may miss a
 * fault. It never invents one.
 *
 * @import { Ruleset } from "../types.js"
 * @import { Table } from "./melds.js"
 * @import { Meld } from "./possible-melds.js"
 *
 * @typedef {{melds: Meld[], loose: string[]}} Division The melds so far, and the cards left out.
 */

import { SUIT_LETTERS } from "../../cards.js";
import { sum } from "./formulas.js";
import { SMALLEST_SET } from "./melds.js";
import { grownTo, lacksKing, meldsByCard, sizeOf } from "./possible-melds.js";
import { isWild } from "./rules.js";

const MOST_STEPS = 150_000;
const MOST_REMEMBERED = 200;

class OutOfSteps extends Error {}

/** @type {Map<string, TableSearch>} */
const recent = new Map();

/**
 * Returns the search of these tables. Recent ones are kept, since every redraw asks again.
 * @type {(rules: Ruleset, tables: Table[]) => TableSearch}
 */
export function searchOf(rules, tables) {
  const { aces, wild, smallest_run, free_sets, wilds_meld_alone } = rules;
  const key = JSON.stringify([aces, wild, smallest_run, free_sets, wilds_meld_alone, tables]);
  if (recent.size > MOST_REMEMBERED) recent.clear();
  const search = recent.get(key) ?? new TableSearch(rules, tables);
  recent.set(key, search);
  return search;
}

/** @param {string[]} cards */
function countsOf(cards) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const card of cards) counts.set(card, (counts.get(card) ?? 0) + 1);
  return counts;
}

/** @type {(cards: string[], taken: string[]) => string[]} */
function without(cards, taken) {
  const rest = [...cards];
  for (const card of taken) if (rest.includes(card)) rest.splice(rest.indexOf(card), 1);
  return rest;
}

class TableSearch {
  #stepsLeft = MOST_STEPS;
  /** @type {Map<string, number>} The most spare cards with which each division has failed. */
  #failed = new Map();
  /** @type {Map<number, Division | null>} */
  #answers = new Map();

  /**
   * @param {Ruleset} rules
   * @param {Table[]} tables
   */
  constructor(rules, tables) {
    this.rules = rules;
    this.tables = tables;
    this.meldsFor = meldsByCard(rules, tables);
    this.distinct = new Set(this.meldsFor.keys());
    const everything = tables.flatMap(({ cards }) => cards);
    this.naturals = everything.filter((card) => !isWild(rules, card));
    this.wilds = everything.filter((card) => isWild(rules, card));
    this.misfits = this.naturals.filter((card) => !this.fitsSomeMeld(card));
  }

  /** @param {string} card */
  fitsSomeMeld(card) {
    return Boolean(this.meldsFor.get(card)?.length);
  }

  /** Returns whether all the cards are in melds at once, or undefined if that is not known. */
  isLegal() {
    if (this.misfits.length) return false;
    try {
      return this.#divide(0) !== null;
    } catch (error) {
      if (error instanceof OutOfSteps) return undefined;
      throw error;
    }
  }

  /**
   * Returns as few cards as must be left out of the melds, by their players.
   * @returns {Table[]}
   */
  looseCards() {
    if (this.isLegal() !== false) return [];
    const { melds, loose } = this.#fewestLoose();
    let unowned = loose;
    const owned = this.tables.map(({ name, cards }, owner) => {
      const own = melds.filter((meld) => meld.owner === owner);
      const wilds = cards.filter((card) => isWild(this.rules, card));
      const inStarts = [
        ...own.flatMap((meld) => meld.own),
        ...wilds.slice(0, sum(own.map((meld) => meld.ownWilds))),
      ];
      const free = without(cards, inStarts);
      const left = without(free, without(free, unowned));
      unowned = without(unowned, left);
      return { name, cards: without(cards, without(cards, left)) };
    });
    return owned.filter(({ cards }) => cards.length);
  }

  /** @returns {Division} */
  #fewestLoose() {
    try {
      for (let spare = 0; ; spare++) {
        const division = this.#divide(spare);
        if (division) return division;
      }
    } catch (error) {
      if (!(error instanceof OutOfSteps)) throw error;
    }
    if (this.misfits.length) return { melds: [], loose: this.misfits };
    // With any number of cards to spare, the search never has to turn back.
    this.#stepsLeft = Infinity;
    return /** @type {Division} */ (this.#divide(Infinity));
  }

  /**
   * Divides the table, leaving out at most `spare` cards beside those that fit no meld.
   * @param {number} spare
   */
  #divide(spare) {
    if (!this.#answers.has(spare)) {
      this.#answers.set(spare, this.#completed({ melds: [], loose: this.misfits }, spare));
    }
    return this.#answers.get(spare) ?? null;
  }

  /** @type {(division: Division, spare: number) => Division | null} */
  #completed(division, spare) {
    const { melds, loose } = division;
    const key = String([melds.map((meld) => JSON.stringify(meld)).sort(), [...loose].sort()]);
    if ((this.#failed.get(key) ?? -1) >= spare) return null;
    this.#spend(this.naturals.length);
    const stock = this.#stockAfter(division);
    if (stock.wilds < 0) return null;
    if (!stock.unplaced.size) return this.#withWildsPlaced(division, stock.wilds, spare);

    const { card, ways } = this.#hardestCard(melds, stock);
    for (const next of ways) {
      const whole = this.#completed({ melds: next, loose }, spare);
      if (whole) return whole;
    }
    const rest = spare > 0 && this.#completed({ melds, loose: [...loose, card] }, spare - 1);
    if (!rest) this.#failed.set(key, spare);
    return rest || null;
  }

  /**
   * Returns what is left. A place that a meld has grown over takes its own card while a copy is
   * left, and otherwise a wild card, so the search never has to choose between the two.
   * @param {Division} division
   */
  #stockAfter({ melds, loose }) {
    const inStarts = melds.flatMap(({ own }) => own);
    const places = melds.flatMap(({ added }) => added);
    const outOfStarts = without(this.naturals, [...loose, ...inStarts]);
    const unplaced = without(outOfStarts, places);
    const standIns = places.length - (outOfStarts.length - unplaced.length);
    const hands = this.tables.map(({ cards }, owner) => {
      const started = melds.filter((meld) => meld.owner === owner);
      const wilds = cards.filter((card) => isWild(this.rules, card)).length;
      return {
        cards: countsOf(
          without(
            cards,
            started.flatMap(({ own }) => own),
          ),
        ),
        wilds: wilds - sum(started.map(({ ownWilds }) => ownWilds)),
      };
    });
    return {
      unplaced: countsOf(unplaced),
      outOfStarts: countsOf(outOfStarts),
      hands,
      wilds: sum(hands.map(({ wilds }) => wilds)) - standIns,
    };
  }

  /**
   * Returns the card that has the fewest ways into a meld, and the melds after each of those.
   * @param {Meld[]} melds
   * @param {Stock} stock
   */
  #hardestCard(melds, { unplaced, outOfStarts, hands, wilds }) {
    /** @param {string[]} cards */
    const standInsFor = (cards) => cards.filter((card) => !unplaced.has(card)).length;
    /** @param {Meld} meld */
    function canStart({ owner, own, ownWilds }) {
      /** @param {string} card */
      const left = (card) =>
        Math.min(hands[owner].cards.get(card) ?? 0, outOfStarts.get(card) ?? 0);
      /** @param {string} card */
      const isHeld = (card) => left(card) >= own.filter((other) => other === card).length;
      return ownWilds <= hands[owner].wilds && own.every(isHeld);
    }

    let hardest = { card: "", ways: /** @type {{cost: number, at: number, meld: Meld}[]} */ ([]) };
    for (const card of unplaced.keys()) {
      const starts = this.meldsFor.get(card) ?? [];
      this.#spend(starts.length + melds.length);
      const grown = melds.flatMap((old, at) =>
        grownTo(this.rules, old, card, this.distinct).map((meld) => {
          return { cost: standInsFor(meld.added.slice(old.added.length)), at, meld };
        }),
      );
      const started = starts.filter(canStart).map((meld) => {
        return {
          cost: meld.ownWilds + standInsFor([...meld.own, ...meld.added]),
          at: melds.length,
          meld,
        };
      });
      const ways = [...grown, ...started].filter(({ cost }) => cost <= wilds);
      if (!hardest.card || ways.length < hardest.ways.length) hardest = { card, ways };
      if (ways.length < 2) break;
    }
    const ways = hardest.ways
      .sort((one, other) => one.cost - other.cost)
      .map(({ at, meld }) => [...melds.slice(0, at), meld, ...melds.slice(at + 1)]);
    return { card: hardest.card, ways };
  }

  /** @type {(division: Division, wildsLeft: number, spare: number) => Division | null} */
  #withWildsPlaced({ melds, loose }, wildsLeft, spare) {
    if (melds.filter(lacksKing).length > wildsLeft) return null;
    /** @param {Meld} meld */
    const roomIn = (meld) =>
      meld.run || this.rules.free_sets ? Infinity : SUIT_LETTERS.length - sizeOf(meld);
    /** @param {Table} table */
    const wildsOf = ({ cards }) => cards.filter((card) => isWild(this.rules, card)).length;
    const meldAlone =
      this.rules.wilds_meld_alone &&
      Math.min(wildsLeft, Math.max(...this.tables.map(wildsOf))) >= SMALLEST_SET;
    const homeless = meldAlone ? 0 : Math.max(0, wildsLeft - sum(melds.map(roomIn)));
    if (homeless > spare) return null;
    return { melds, loose: [...loose, ...this.wilds.slice(this.wilds.length - homeless)] };
  }

  /** @param {number} steps */
  #spend(steps) {
    this.#stepsLeft -= steps;
    if (this.#stepsLeft < 0) throw new OutOfSteps();
  }
}

/**
 * @typedef {object} Stock
 * @property {Map<string, number>} unplaced The natural cards that are in no meld yet.
 * @property {Map<string, number>} outOfStarts Those that a new start could still take.
 * @property {{cards: Map<string, number>, wilds: number}[]} hands What each player has not started with.
 * @property {number} wilds
 */
