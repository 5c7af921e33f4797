/**
 * Which round a slip is for, and whether a round agrees with it.
 *
 * @import { Entry, Game, Round, Ruleset, Slip } from "../types.js"
 * @import { Place } from "./deal.js"
 */

import { cardsIn, unmarked } from "../../cards.js";
import { versionsOf } from "./changes.js";
import { inPlaceOfHand } from "./extras.js";
import { finisher, played, scoreRound, sideValue } from "./formulas.js";
import { traits } from "./rules.js";

/** @type {(game: Game, place: Place) => number} How many rounds come before it now. */
export function indexOf({ rounds }, { after, number = 0 }) {
  const before = rounds.findIndex((round) => versionsOf(round).some(({ id }) => id === after));
  // The round before may have been undone, or merged into another phone's.
  return before < 0 && after !== null ? number - 1 : before + 1;
}

/** @type {(game: Game, name: string) => Slip | undefined} */
export const slipOf = (game, name) => game.slips?.find(({ player }) => player === name);

/** @param {Entry} entry */
const sidesOf = ({ table, hand, cards }) =>
  [table, hand, cards].map((written) => cardsIn(written).map(unmarked).sort());

/** @param {Entry} entry It is equal for the same cards or figures, however they are ordered. */
function heldIn(entry) {
  const { table_points, hand_points, score, adjust } = entry;
  const figures = [table_points, hand_points, score, adjust || 0];
  return JSON.stringify([sidesOf(entry), figures, inPlaceOfHand(entry)]);
}

/** @param {Entry} entry */
const hasCards = (entry) => sidesOf(entry).flat().length > 0;

/**
 * Whether a round has what this slip says: the same cards, or else figures that come to the same.
 * @type {(rules: Ruleset, slip: Pick<Slip, "player" | "entry" | "out">, round: Round) => boolean}
 */
export function agrees(rules, { player, entry, out }, round) {
  const saved = played(round).get(player);
  if (!saved || (out && (finisher(round) ?? player) !== player)) return false;
  if (heldIn(saved) === heldIn(entry)) {
    const table = new Set(cardsIn(played(round.settled ?? round).get(player)?.table));
    return cardsIn(entry.table).every((card) => card === unmarked(card) || table.has(card));
  }
  if (hasCards(saved) && hasCards(entry)) return false;
  const scores = [saved, entry].filter(({ score }) => score !== undefined).length;
  if (traits(rules).counts_own_hand || scores === 2) {
    const asHandedIn = { ...round, settled: undefined, entries: { [player]: entry } };
    return scoreRound(rules, asHandedIn).get(player) === scoreRound(rules, round).get(player);
  }
  // The score comes from other players' hands, so a hand cannot be held against a final score.
  return scores === 1 || sideValue(rules, saved, "hand") === sideValue(rules, entry, "hand");
}
