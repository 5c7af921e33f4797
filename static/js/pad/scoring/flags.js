/**
 * The flags that the pad can raise by itself, in the words of scorekeeper/rules/flags.py. The
 * server's flags take their place once the round has arrived.
 *
 * @import { Flag, RecordedRound, Round, Ruleset } from "../types.js"
 * @import { Table } from "./melds.js"
 *
 * @typedef {(rules: Ruleset, round: Round) => Flag | undefined} Check
 */

import {
  allShown,
  cardsIn,
  isBare,
  JOKER,
  RANKS,
  rankOf,
  SUIT_LETTERS,
  unmarked,
} from "../../cards.js";
import { counted, figure, listed } from "../../words.js";
import { mismarkedAces } from "./aces.js";
import { isOrAre, whyLeftOver } from "./faults.js";
import { emptyHanded, played, sideValue } from "./formulas.js";
import { tablesIn, unknownTables } from "./melds.js";
import { hasUsualSuits, rulesFor, traits } from "./rules.js";
import { searchOf } from "./table-search.js";

/** @type {(rules: Ruleset, round: Round & {is_out_unstated?: boolean}) => Flag[]} */
export function flagsFor(gameRules, entered) {
  const [rules, round] = [rulesFor(gameRules, entered), { ...entered, ...entered.settled }];
  const { has_cards, ends_by_knock, has_showdown, needs_sequences } = traits(rules);
  if (!has_cards) return [];
  const isOutUnstated = entered.out === undefined || entered.is_out_unstated;
  const flags = [
    duplicateCards(rules, round),
    !needs_sequences && unmeldedCards(rules, round),
    aceMark(rules, entered),
    ends_by_knock && knockTooHigh(rules, round),
    !has_showdown && outWithCards(round),
    isOutUnstated && !rules.has_last_turn && severalOut(round),
    impossiblePoints(rules, round) ?? impossibleScores(rules, round),
  ];
  return flags.filter((found) => typeof found === "object");
}

/** @type {(rules: Ruleset, round: RecordedRound) => Flag[]} */
export const flagsOf = (rules, round) => (round.unsent ? flagsFor(rules, round) : round.flags);

/** @type {(code: string, message: string, players: string[], side: Flag["side"], cards?: string[]) => Flag} */
const flag = (code, message, players, side, cards = []) => ({
  code,
  message,
  players,
  side,
  cards,
});

/** @type {<T>(items: T[]) => T[]} */
const unique = (items) => [...new Set(items)];

/** @type {Check} */
export function duplicateCards(rules, round) {
  if (!hasUsualSuits(rules)) return;
  const { decks = 1 } = round;
  const held = [...played(round)].flatMap(([name, { table, hand, cards }]) =>
    [table, hand, cards].flatMap(cardsIn).map((card) => ({ name, card: unmarked(card) })),
  );
  // A card without a suit stands for its rank, so all the cards of that rank are counted.
  /** @param {string} card */
  const copies = (card) => held.filter((one) => one.card === card || rankOf(one.card) === card);
  /** @param {string} card */
  const inADeck = (card) =>
    card === JOKER ? rules.jokers : isBare(card) ? SUIT_LETTERS.length : 1;
  const cards = unique(held.map(({ card }) => card))
    .filter((card) => copies(card).length > decks * inADeck(card))
    .sort((one, other) => Number(isBare(one)) - Number(isBare(other)));
  if (!cards.length) return;
  const players = unique(held.filter((one) => cards.flatMap(copies).includes(one)).map(nameOf));
  const excess = cards.map((card) => {
    const count = copies(card).length;
    if (isBare(card)) return `${count} cards of rank ${card}`;
    return `${allShown([card])} ${count === 2 ? "twice" : `${count} times`}`;
  });
  const limit = `which is more than ${counted(decks, "deck")} can hold`;
  const message = `${listed(players)} entered ${listed(excess)}, ${limit}.`;
  return flag("duplicate_card", message, players, null, cards);
}

/** @param {{name: string}} one */
const nameOf = ({ name }) => name;

/** @type {Check} */
function unmeldedCards(rules, round) {
  if (unknownTables(rules, round).length) return;
  const everything = tablesIn(round).flatMap(({ cards }) => cards);
  const loose = looseCardsIn(rules, round);
  if (!loose.length) return;
  const reasons = loose.map(({ cards }) => whyLeftOver(rules, cards, everything));
  const sentences = unique(reasons).map((reason) => {
    const strays = loose.filter((_, at) => reasons[at] === reason);
    const whose = listed(strays.map(({ name, cards }) => `${name}’s ${allShown(cards)}`));
    return `${whose} ${isOrAre(strays.flatMap(({ cards }) => cards))} in no meld: ${reason}.`;
  });
  const cards = loose.flatMap((table) => table.cards);
  return flag("not_melded", sentences.join(" "), loose.map(nameOf), "table", cards);
}

/**
 * Returns the table cards that are in no meld. After a knock only the defender lays off, and after
 * a gin nobody does.
 * @type {(rules: Ruleset, round: Round) => Table[]}
 */
function looseCardsIn(rules, round) {
  const tables = tablesIn(round);
  const together = () => searchOf(rules, tables).looseCards();
  if (!traits(rules).ends_by_knock) return together();
  const apart = tables.flatMap((table) => searchOf(rules, [table]).looseCards());
  const deadwood = sideValue(rules, played(round).get(round.out ?? "") ?? {}, "hand");
  if (!deadwood || !apart.some(({ name }) => name !== round.out)) return apart;
  const knockers = apart.filter(({ name }) => name === round.out);
  const found = together();
  return knockers.length ? [...knockers, ...found.filter(({ name }) => name !== round.out)] : found;
}

/** @type {Check} */
function aceMark(rules, round) {
  const aces = mismarkedAces(rules, round);
  if (!aces.length) return;
  const claims = aces.map(({ name, card, mark }) => `${name}’s ${allShown([card])} ${mark}`);
  const message = `The table is legal, but not with ${listed(claims)}. It is scored as marked.`;
  return flag("ace_mark", message, unique(aces.map(nameOf)), "table");
}

/** @param {Round} round */
function outWithCards(round) {
  const { hand, hand_points } = played(round).get(round.out ?? "") ?? {};
  if (!round.out || !(hand || hand_points)) return;
  const held = hand ? allShown(cardsIn(hand)) : counted(hand_points ?? 0, "point");
  const message = `${round.out} went out but still holds ${held}.`;
  return flag("out_with_cards", message, [round.out], "hand");
}

/** @param {Round} round */
function severalOut(round) {
  const players = emptyHanded(round);
  if (players.length < 2) return;
  const message = `${listed(players)} hold nothing, but only one player can go out.`;
  return flag("several_out", message, players, "hand");
}

/** @type {Check} */
function knockTooHigh(rules, round) {
  const upcard = rules.upcard_rules && round.upcard;
  const rank = upcard ? RANKS.indexOf(rankOf(upcard)) + 1 || 10 : 0;
  const limit = !upcard ? rules.knock_limit : rank === 1 ? 0 : Math.min(rank, 10);
  const deadwood = sideValue(rules, played(round).get(round.out ?? "") ?? {}, "hand");
  if (!round.out || deadwood <= limit) return;
  const allowed = limit ? `the limit is ${limit}` : "only gin is allowed";
  const why = upcard ? ` with ${allShown([upcard])} turned up` : "";
  const message = `${round.out} knocked with ${deadwood} deadwood, but ${allowed}${why}.`;
  return flag("knock_too_high", message, [round.out], "hand");
}

/** @type {Check} */
function impossiblePoints(rules, round) {
  const inHand = rules.values.slice(rules.lowest_rank - 1);
  if (rules.jokers) inHand.push(rules.joker_value);
  if (rules.wild.length && rules.wild_value !== null) inHand.push(rules.wild_value);
  const onTable = rules.low_ace === null ? inHand : [...inHand, rules.low_ace];
  const isPlain = traits(rules).counts_tables && !rules.out_bonus;
  const cases = [...played(round)].flatMap(([name, { table_points, hand_points, score }]) => {
    /** @type {[Flag["side"], number | undefined, (points: number) => boolean][]} */
    const figures = [
      ["table", table_points, (points) => isSumOf(onTable, points)],
      ["hand", hand_points, (points) => isSumOf(inHand, points)],
      ["score", score, (points) => !isPlain || points % onTable.reduce(commonDivisor) === 0],
    ];
    return figures.flatMap(([side, points, isPossible]) =>
      points && !isPossible(points) ? { name, side, points } : [],
    );
  });
  if (!cases.length) return;
  const figures = cases.map(({ name, side, points }) => `${name}’s ${side} of ${figure(points)}`);
  const values = unique(onTable).sort((one, other) => one - other);
  const worth = `each card is worth ${listed(values.map(String), "or")}`;
  const message = `No cards make ${listed(figures, "or")}: ${worth}.`;
  return flag("impossible_points", message, unique(cases.map(nameOf)), cases[0].side);
}

/** @type {(one: number, other: number) => number} */
const commonDivisor = (one, other) => (other ? commonDivisor(other, one % other) : one);

/** @type {(values: number[], points: number) => boolean} */
function isSumOf(values, points) {
  const isSum = [true];
  while (isSum.length <= points) isSum.push(values.some((value) => isSum[isSum.length - value]));
  return isSum[points];
}

/** @type {Check} */
function impossibleScores(rules, round) {
  const typed = [...played(round)].map(([name, { score = 0 }]) => ({ name, score }));
  const gainers = typed.filter(({ score }) => score > 0).map(nameOf);
  if (traits(rules).ends_by_knock && gainers.length > 1) {
    const message = `${listed(gainers)} both scored, but only one player wins a hand.`;
    return flag("impossible_points", message, gainers, "score");
  }
  /** @type {(entries: typeof typed, why: string) => Flag} */
  function impossible(entries, why) {
    const figures = entries.map(({ name, score }) => `${name}’s score of ${figure(score)}`);
    const message = `No cards make ${listed(figures, "or")}: ${why}.`;
    return flag("impossible_points", message, entries.map(nameOf), "score");
  }
  const losers = typed.filter(({ score }) => score < 0);
  if (traits(rules).lowest_wins && !rules.out_bonus && losers.length) {
    return impossible(losers, "a hand is never worth less than nothing");
  }
  const over = typed.filter(({ score }) => score > rules.full_count);
  if (traits(rules).has_drops && over.length) {
    return impossible(over, `no hand counts more than ${rules.full_count}`);
  }
}
