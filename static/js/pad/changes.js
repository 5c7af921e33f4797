/**
 * What an unsent write does to a game, as scorekeeper/rules/changes.py will when it arrives.
 * A write that the game already shows does nothing, since the reply to it may have been lost.
 *
 * @import { Game, Round, Seat, Write } from "./types.js"
 */

import { dealFor, finisher, names, played, scoreRound } from "./scoring.js";

/**
 * @param {Game} game
 * @param {Pick<Write, "path" | "body">} write
 * @returns {Game}
 */
export function applyWrite(game, { path, body }) {
  const [kind, id] = path.split("/");
  if (kind === "rounds") return record(game, id, body);
  return kind === "events" ? { ...game, ...EVENTS[body.type]?.(game, body) } : game;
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
    ...round,
    id,
    position: game.positions,
    out: finisher(round),
    dealer: round.dealer ?? deal.dealer,
    decks: round.decks ?? deal.decks,
    scores: Object.fromEntries(scoreRound(game.ruleset, round)),
    flags: [],
    unsent: true,
  };
  const rounds = [...game.rounds, recorded];
  return { ...game, rounds, positions: game.positions + 1, chosen_dealer: null };
}

/** @type {Record<string, (game: Game, event: any) => Partial<Game>>} */
const EVENTS = {
  void(game, { round: id }) {
    const last = game.rounds.at(-1);
    return {
      rounds: game.rounds.filter((round) => round.id !== id),
      chosen_dealer: last && last.id === id ? last.dealer : game.chosen_dealer,
    };
  },

  add_player(game, { name, left_of, starting_score }) {
    if (names(game).includes(name)) return {};
    const seats = [...game.seats];
    const place = left_of == null ? seats.length : names(game).indexOf(left_of) + 1;
    seats.splice(place, 0, newSeat(name, game.positions, starting_score ?? 0));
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
 * @returns {Seat}
 */
export function newSeat(name, joinedAt = 0, startingScore = 0) {
  return { name, presence: "playing", starting_score: startingScore, joined_at: joinedAt };
}
