/**
 * Where a low ace has a value of its own, finds what each tabled ace can be. The pad never guesses:
 * it marks an ace only if the cards allow nothing else, or if a player has said where it lies.
 *
 * @import { Round, Ruleset } from "../types.js"
 *
 * @typedef {object} Ace
 * @property {string} name Whose it is.
 * @property {string} card
 * @property {number} at Its index on that player's table.
 * @property {number} copy How many of the same ace come before it on that table.
 * @property {string} [mark] As it is written in the round.
 * @property {string[]} group The cards that it is written with.
 *
 * @typedef {Ace & {ways: string[]}} TabledAce `ways` are the marks that the cards allow.
 * @typedef {(string | undefined)[]} Marks A mark, or none, for each of a round's aces.
 */

import { cardsIn, rankOf, unmarked } from "../../cards.js";
import { extrasOf } from "./extras.js";
import { played, sideValue } from "./formulas.js";
import { readingsOf, SMALLEST_SET, tablesIn, unknownTables } from "./melds.js";
import { countsLowAces, isWild, rulesFor } from "./rules.js";
import { searchOf } from "./table-search.js";

const MARKS = ["low", "high"];

/** @type {(rules: Ruleset, round: Round) => Ace[]} */
function acesIn(rules, round) {
  if (!countsLowAces(rules)) return [];
  return [...played(round)].flatMap(([name, { table = "" }]) => {
    const groups = table.split("/").map(cardsIn);
    const placed = groups.flatMap((group) => group.map((written) => ({ written, group })));
    return placed.flatMap(({ written, group }, at) => {
      const [card, mark] = written.split(":");
      if (rankOf(card) !== "A" || isWild(rulesFor(rules, round), card)) return [];
      const copy = placed.slice(0, at).filter((other) => unmarked(other.written) === card).length;
      return { name, card, at, copy, mark, group: group.map(unmarked) };
    });
  });
}

/**
 * Returns the round with these marks in place of those that it has.
 * @type {(round: Round, aces: Ace[], marks: Marks) => Round}
 */
function marked(round, aces, marks) {
  const entries = Object.entries(round.entries ?? {}).map(([name, entry]) => {
    let at = 0;
    const table = entry.table?.replace(/[^\s/]+/g, (written) => {
      const place = at++;
      const index = aces.findIndex((ace) => ace.name === name && ace.at === place);
      return index < 0 ? written : [aces[index].card, marks[index]].filter(Boolean).join(":");
    });
    return [name, { ...entry, table }];
  });
  return { ...round, entries: Object.fromEntries(entries) };
}

/** @type {(rules: Ruleset, round: Round, aces: Ace[], marks: Marks) => ReturnType<typeof searchOf>} */
function searchWith(rules, round, aces, marks) {
  const tables = tablesIn(round);
  for (const [index, { name, at }] of aces.entries()) {
    const table = tables.find((one) => one.name === name);
    if (table && marks[index]) table.cards[at] += `:${marks[index]}`;
  }
  return searchOf(rulesFor(rules, round), tables);
}

/** @type {(marks: Marks, index: number, mark: string) => Marks} */
const withMark = (marks, index, mark) => Object.assign([...marks], { [index]: mark });

/**
 * Returns the marks that one ace can have beside the others' marks. On a table that is not legal,
 * those are the places that it has in any meld.
 * @type {(rules: Ruleset, round: Round, aces: Ace[], marks: Marks, index: number) => string[]}
 */
function waysToLie(rules, round, aces, marks, index) {
  if (unknownTables(rules, round).length) return MARKS;
  const isLegal = searchWith(rules, round, aces, marks).isLegal();
  return MARKS.filter((mark) => {
    const search = searchWith(rules, round, aces, withMark(marks, index, mark));
    return isLegal
      ? search.isLegal() !== false
      : search.fitsSomeMeld(`${aces[index].card}:${mark}`);
  });
}

/**
 * Returns the round's aces, each with the ways in which it could lie if none were marked.
 * @type {(rules: Ruleset, round: Round) => TabledAce[]}
 */
export function tabledAces(rules, round) {
  const aces = acesIn(rules, round);
  return aces.map((ace, index) => ({ ...ace, ways: waysToLie(rules, round, aces, [], index) }));
}

/**
 * Returns the round with each ace marked as answered, or else in the only way that is left for it.
 * @param {Ruleset} rules
 * @param {Round} round
 * @param {(ace: TabledAce) => string | undefined} answerFor
 * @returns {Round}
 */
export function withAcesMarked(rules, round, answerFor, { onlyAnswers = false } = {}) {
  const aces = tabledAces(rules, round);
  if (!aces.length) return round;
  const answers = aces.map(answerFor);
  const marks = answers.map((answer, index) => {
    if (answer || onlyAnswers) return answer;
    const { ways } = aces[index];
    const left = ways.length > 1 ? waysToLie(rules, round, aces, answers, index) : ways;
    return left.length === 1 ? left[0] : undefined;
  });
  return marked(round, aces, marks);
}

/**
 * Returns the aces that the players have to be asked about. Three or more on a table that has no
 * two for them to lie under are plainly a set, and count high as any unmarked ace does.
 * @type {(rules: Ruleset, round: Round) => TabledAce[]}
 */
export function openAces(rules, round) {
  const aces = tabledAces(rules, round);
  /** @param {string} name */
  const hasPlainSet = (name) =>
    unknownTables(rules, round).length > 0 &&
    aces.filter((ace) => ace.name === name).length >= SMALLEST_SET &&
    !cardsIn(played(round).get(name)?.table).some((card) => rankOf(card) === "2");
  return aces.filter(({ name, mark, ways }) => !mark && ways.length > 0 && !hasPlainSet(name));
}

/** @type {(rules: Ruleset, ace: Ace) => string | undefined} */
function markByGroup(rules, { card, group }) {
  const { isSet, runs } = readingsOf(rules, group);
  if (!isSet && !runs.length) return undefined;
  return !isSet && runs.every((run) => run[0] === card) ? "low" : "high";
}

/**
 * Settles every ace as scorekeeper/rules/search/aces.py does: by its mark, else by its group, else
 * high if the table stays legal. It also finds the marks that a legal table cannot bear out.
 * @type {(rules: Ruleset, round: Round) => {aces: Ace[], marks: Marks, mismarked: Ace[]}}
 */
function settle(rules, round) {
  const aces = acesIn(rules, round);
  const stated = aces.map((ace) => ace.mark ?? markByGroup(rulesFor(rules, round), ace));
  /** @param {Marks} marks */
  const isLegal = (marks) => searchWith(rules, round, aces, marks).isLegal();
  if (!aces.length || unknownTables(rules, round).length || !isLegal([])) {
    return { aces, marks: stated.map((mark) => mark ?? "high"), mismarked: [] };
  }
  /** @type {Marks} */
  let held = [];
  /** @type {Ace[]} */
  const mismarked = [];
  // A written mark comes before one that a group only implies.
  const writtenFirst = [...aces.keys()].sort(
    (a, b) => Number(!aces[a].mark) - Number(!aces[b].mark),
  );
  for (const index of writtenFirst) {
    const mark = stated[index];
    if (!mark) continue;
    if (isLegal(withMark(held, index, mark)) !== false) held = withMark(held, index, mark);
    else if (aces[index].mark) mismarked.push(aces[index]);
  }
  for (const index of aces.keys()) {
    if (stated[index]) continue;
    held = withMark(held, index, isLegal(withMark(held, index, "high")) === false ? "low" : "high");
  }
  return { aces, marks: stated.map((mark, index) => mark ?? held[index]), mismarked };
}

/**
 * Returns the round with every ace marked, or undefined if that changes nothing.
 * @type {(rules: Ruleset, round: Round) => Round | undefined}
 */
export function withAcesSettled(rules, round) {
  if (acesIn(rules, round).every((ace) => ace.mark)) return undefined;
  const { aces, marks } = settle(rules, round);
  return {
    ...extrasOf(round),
    out: round.out,
    wild: round.wild,
    entries: marked(round, aces, marks).entries,
  };
}

/** @type {(rules: Ruleset, round: Round) => Ace[]} */
export const mismarkedAces = (rules, round) => settle(rules, round).mismarked;

/**
 * Returns each value that these cards can have on one table, as their aces can lie together.
 * @type {(rules: Ruleset, cards: string[]) => number[]}
 */
export function tableValues(rules, cards) {
  const round = { entries: { table: { table: cards.join(" ") } } };
  const aces = acesIn(rules, round);
  /** @type {Marks[]} */
  let choices = [[]];
  for (const index of aces.keys()) {
    choices = choices.flatMap((marks) => {
      const ways = waysToLie(rules, round, aces, marks, index);
      return (ways.length ? ways : ["high"]).map((way) => withMark(marks, index, way));
    });
  }
  const values = choices.map((marks) =>
    sideValue(rules, marked(round, aces, marks).entries?.table ?? {}, "table"),
  );
  return [...new Set(values)].sort((one, other) => one - other);
}
