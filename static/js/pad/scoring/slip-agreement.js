/**
 * Which round a slip is for, and whether a round agrees with it.
 *
 * @import { Entry, Game, Round, Ruleset, Slip } from "../types.js"
 * @import { Place } from "./deal.js"
 */

import { cardsIn, rankOf, unmarked } from "../../cards.js";
import { ROUND_EXTRAS } from "../presets.js";
import { inPlaceOfHand } from "./extras.js";
import { finisher, played, scoreRound, sideValue } from "./formulas.js";
import { versionsOf } from "./rounds.js";
import { rulesFor, traits } from "./rules.js";

/**
 * Returns how many rounds now come before the one that a slip or a draft was begun for.
 * @type {(game: Game, place: Place) => number}
 */
export function indexOf({ rounds }, { after, number = 0 }) {
  const before = rounds.findIndex((round) => versionsOf(round).some(({ id }) => id === after));
  // The round before may have been undone, or merged into another phone's.
  return before < 0 && after !== null ? number - 1 : before + 1;
}

/** @type {(game: Game, name: string) => Slip | undefined} */
export const slipOf = (game, name) => game.slips?.find(({ player }) => player === name);

/** @param {Entry} entry */
const cardsBySide = ({ table, hand, cards }) =>
  [table, hand, cards].map((written) => cardsIn(written).map(unmarked).sort());

/**
 * Returns a text that is equal for the same cards or figures, however they are ordered.
 * @param {Entry} entry
 */
function heldIn(entry) {
  const { table_points, hand_points, score, adjust } = entry;
  const figures = [table_points, hand_points, score, adjust || 0];
  return JSON.stringify([cardsBySide(entry), figures, inPlaceOfHand(entry)]);
}

/** @param {Entry} entry */
const listsCards = (entry) => cardsBySide(entry).flat().length > 0;

/**
 * Returns the round as it would be had it gone by this slip.
 * @type {(slip: Slip, round: Round) => Round}
 */
export function asHandedIn(slip, round) {
  const given = ROUND_EXTRAS.filter(({ key }) => slip[key]).map(({ key }) => [key, slip[key]]);
  const entries = { ...round.entries, [slip.player]: slip.entry };
  const out = slip.out ? slip.player : round.out;
  return { ...round, ...Object.fromEntries(given), entries, out, settled: undefined };
}

/**
 * Whether a round has what this slip says: the same cards, or else figures that come to the same.
 * @type {(rules: Ruleset, slip: Slip, round: Round) => boolean}
 */
export function agrees(rules, slip, round) {
  const { player, entry } = slip;
  const saved = played(round).get(player);
  if (!saved || (entry.rejoin && !saved.rejoin)) return false;
  // A final score need not say who went out, or how.
  const isBare = saved.score !== undefined;
  if (slip.out && finisher(round) !== player && !(isBare && finisher(round) === null)) return false;
  if (!isBare && ROUND_EXTRAS.some(({ key }) => slip[key] && slip[key] !== round[key]))
    return false;
  if (heldIn(saved) === heldIn(entry)) {
    const table = new Set(cardsIn(played(round.settled ?? round).get(player)?.table));
    return cardsIn(entry.table).every((card) => card === unmarked(card) || table.has(card));
  }
  if (listsCards(saved) && listsCards(entry)) return false;
  if (traits(rules).counts_own_hand || entry.score !== undefined) {
    const [own, theirs] = [asHandedIn(slip, round), round].map((one) => scoreRound(rules, one));
    return own.get(player) === theirs.get(player);
  }
  /** @param {Entry} one */
  const heldValue = (one) => sideValue(rulesFor(rules, round), one, "hand");
  // The score comes from other players' hands, so a hand cannot be held against a final score.
  return isBare || heldValue(saved) === heldValue(entry);
}

/**
 * Returns whether all that a half-entered entry holds is in the saved one too.
 * @type {(part: Entry, saved: Entry) => boolean}
 */
export function isPartOf(part, saved) {
  const [ours, theirs] = [part, saved].map(cardsBySide);
  /** @type {(cards: string[], card: string) => number} */
  const copies = (cards, card) =>
    cards.filter((one) => one === card || rankOf(one) === card).length;
  const hasCards = ours.every((cards, side) =>
    cards.every((card) => copies(cards, card) <= copies(theirs[side], card)),
  );
  const figures = /** @type {const} */ ([
    "table_points",
    "hand_points",
    "score",
    "adjust",
    "drop",
    "wrong_show",
  ]);
  return hasCards && figures.every((key) => part[key] === undefined || part[key] === saved[key]);
}
