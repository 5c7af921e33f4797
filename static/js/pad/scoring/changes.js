/**
 * What an unsent write does to a game, as scorekeeper/rules/changes will when it arrives.
 * A write that the game already shows does nothing, since the reply to it may have been lost.
 *
 * @import { Game, Round, Seat, Write } from "../types.js"
 */

import { dealFor, names } from "./deal.js";
import { finisher, played, scoreRound } from "./formulas.js";

/**
 * @param {Game} game
 * @param {Pick<Write, "path" | "body"> & Partial<Write>} write
 * @returns {Game}
 */
export function applyWrite(game, write) {
  const { path, body } = write;
  const [kind, id] = path.split("/");
  if (kind === "rounds") {
    return (body.base_revision ? correct : record)(game, id, { ...body, settled: write.settled });
  }
  return kind === "events" ? { ...game, ...EVENTS[body.type]?.(game, body, write) } : game;
}

/**
 * @param {Game} game
 * @param {Round} round
 */
const judged = (game, round) => ({
  ...round,
  out: finisher(round),
  scores: Object.fromEntries(scoreRound(game.ruleset, round, names(game))),
  flags: [],
  unsent: true,
});

/**
 * @param {Game} game
 * @param {string} id
 * @param {Round & {base_revision: number}} correction
 * @returns {Game}
 */
function correct(game, id, { base_revision, ...round }) {
  const rounds = game.rounds.map((old) => {
    if (old.id !== id || old.revision !== base_revision) return old;
    const { position, dealer, decks } = old;
    return { id, position, dealer, decks, ...judged(game, round), revision: base_revision + 1 };
  });
  return { ...game, rounds };
}

/**
 * @param {Game} game
 * @param {string} id
 * @param {Round} round
 * @returns {Game}
 */
function record(game, id, round) {
  if (game.rounds.some((known) => known.id === id)) return game;
  const deal = dealFor(game, [...played(round).keys()]);
  const recorded = {
    ...judged(game, round),
    id,
    position: game.positions,
    revision: 1,
    dealer: round.dealer ?? deal.dealer,
    decks: round.decks ?? deal.decks,
  };
  const rounds = [...game.rounds, recorded];
  return { ...game, rounds, positions: game.positions + 1, chosen_dealer: null };
}

/** @type {Record<string, (game: Game, event: any, write: any) => Partial<Game>>} */
const EVENTS = {
  insert(game, { round, before }, { settled }) {
    if (game.rounds.some(({ id }) => id === round.id)) return {};
    const following = game.rounds.find(({ id }) => id === before);
    const at = following?.position ?? game.positions;
    const earlier = game.rounds.filter(({ position }) => position < at);
    const firstDealer = earlier.length ? null : (following?.dealer ?? null);
    const then = following ? { ...game, rounds: earlier, chosen_dealer: firstDealer } : game;
    const { rounds } = record({ ...then, positions: at }, round.id, { ...round, settled });
    const later = game.rounds.slice(earlier.length);
    /** @param {Seat} seat Whoever joined just here did so before the round only if they are in it. */
    const arrivesLater = ({ name, joined_at }) =>
      joined_at > at || (joined_at === at && at > 0 && !played(round).has(name));
    return {
      rounds: [...rounds, ...later.map((one) => ({ ...one, position: one.position + 1 }))],
      seats: game.seats.map((one) => ({ ...one, joined_at: one.joined_at + +arrivesLater(one) })),
      positions: game.positions + 1,
      chosen_dealer: following ? game.chosen_dealer : null,
      ended_at: game.ended_at !== null && game.ended_at >= at ? game.ended_at + 1 : game.ended_at,
    };
  },
  void(game, { round: id }) {
    const last = game.rounds.at(-1);
    return {
      rounds: game.rounds.filter((round) => round.id !== id),
      chosen_dealer: last && last.id === id ? last.dealer : game.chosen_dealer,
    };
  },

  restore(game, _event, { round }) {
    if (game.rounds.some(({ id }) => id === round.id)) return {};
    const rounds = [...game.rounds, round].sort((one, other) => one.position - other.position);
    return { rounds, chosen_dealer: rounds.at(-1) === round ? null : game.chosen_dealer };
  },

  dispute(game, { round, player, claim }, { op, by }) {
    if (game.disputes.some(({ id }) => id === op)) return {};
    return { disputes: [...game.disputes, { id: op, round, player, claim, by, outcome: null }] };
  },

  add_player(game, { name, left_of, starting_score }) {
    if (names(game).includes(name)) return {};
    const seats = [...game.seats];
    const place = left_of == null ? seats.length : names(game).indexOf(left_of) + 1;
    seats.splice(place, 0, newSeat(name, seats.length, game.positions, starting_score ?? 0));
    return { seats };
  },

  set_presence: (game, { name, presence }) => ({
    seats: game.seats.map((seat) => (seat.name === name ? { ...seat, presence } : seat)),
  }),

  set_dealer: (_game, { name }) => ({ chosen_dealer: name }),

  set_seating(game, { players }) {
    /** @param {Seat} seat */
    const place = ({ name }) => (players.includes(name) ? players.indexOf(name) : players.length);
    return { seats: [...game.seats].sort((one, other) => place(one) - place(other)) };
  },

  set_options: (game, { type: _, ...options }) => ({ ruleset: { ...game.ruleset, ...options } }),

  end: (game) => ({ ended_at: game.ended_at ?? game.positions }),

  resume: () => ({ ended_at: null }),
};

/**
 * @param {string} name
 * @param {number} number
 * @returns {Seat}
 */
export function newSeat(name, number, joinedAt = 0, startingScore = 0) {
  return { name, number, presence: "playing", starting_score: startingScore, joined_at: joinedAt };
}
