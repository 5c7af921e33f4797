/**
 * What a write does to a game, as scorekeeper/rules/changes has it.
 * A write that the game already shows does nothing, since the reply to it may have been lost.
 *
 * @import { Game } from "../types.js"
 * @import { Change, NewWrite, WriteOf } from "./writes.js"
 */

import { forgettingUndoneEnd } from "./after-end.js";
import { nextPlace } from "./deal.js";
import * as rounds from "./round-changes.js";
import { roundIn } from "./rounds.js";
import * as seats from "./seat-changes.js";

/** @type {(game: Game, write: NewWrite) => Game} */
export function applyWrite(game, write) {
  const change = /** @type {(game: Game, write: NewWrite) => Partial<Game>} */ (
    CHANGES[write.type]
  );
  const next = { ...game, ...change(game, write) };
  // Slips are for the round that follows the last, so they go when that changes.
  return nextPlace(next).after === nextPlace(game).after ? next : { ...next, slips: [] };
}

/** @type {{[Type in Change["type"]]: (game: Game, write: WriteOf<Type>) => Partial<Game>}} */
const CHANGES = {
  start: () => ({}),
  set_aside: () => ({}),
  record: rounds.record,
  insert: rounds.insert,
  correct: rounds.correct,
  void: rounds.voidRound,
  restore: rounds.restore,
  switch_rules: rounds.switchRules,
  add_player: seats.addPlayer,
  remove_player: seats.removePlayer,
  replace_player: (game, write) => seats.withSeatRenamed(game, write.name, write.with),
  rename: (game, { name, to }) => seats.withSeatRenamed(game, name, to),
  set_starting_score: (game, { name, score }) =>
    seats.withSeat(game, name, { starting_score: score }),
  set_presence: seats.setPresence,
  set_seating: seats.setSeating,
  set_dealer: (_game, { name }) => ({ chosen_dealer: name }),
  set_details: (_game, { title = "", place = "", date = null }) => ({ title, place, date }),
  set_series: (_game, { series }) => ({ series }),
  set_stake: (_game, { stake }) => ({ stake }),
  set_binned: (_game, { binned }) => ({ binned }),
  resume: () => ({ ended_at: null }),

  set_options({ ruleset }, options) {
    const { target, rounds, decks, tie } = { ...ruleset, ...options };
    return { ruleset: { ...ruleset, target, rounds, decks, tie } };
  },

  end(game) {
    if (game.ended_at !== null) return {};
    return { ...forgettingUndoneEnd(game), ended_at: game.positions };
  },

  dispute(game, { op = "", id = op, round, player, claim, by = null }) {
    if (game.disputes.some((one) => one.id === id)) return {};
    const raised_in = roundIn(game, round)?.revision;
    return {
      disputes: [...game.disputes, { id, round, player, claim, by, outcome: null, raised_in }],
    };
  },

  close_dispute: (game, { dispute, outcome }) => ({
    disputes: game.disputes.map((one) => (one.id === dispute ? { ...one, outcome } : one)),
  }),

  slip(game, { slip, after }) {
    if (after !== nextPlace(game).after) return {};
    return { slips: [...seats.slipsOfOthers(game, slip.player), { ...slip, unsent: true }] };
  },

  withdraw_slip: (game, { player, after }) =>
    after === nextPlace(game).after ? { slips: seats.slipsOfOthers(game, player) } : {},
};
