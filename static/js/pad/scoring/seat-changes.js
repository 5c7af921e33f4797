/**
 * The changes to who plays and where they sit, as scorekeeper/rules/changes/seats.py makes them.
 *
 * @import { Departure, Game, Seat } from "../types.js"
 * @import { WriteOf } from "./writes.js"
 */

import { names, sidesOf } from "./deal.js";
import { departuresOf, hasRoundFrom } from "./departures.js";
import { renamed } from "./renames.js";
import { standings } from "./standings.js";

/** @type {(name: string, number: number, joinedAt?: number, startingScore?: number) => Seat} */
export function newSeat(name, number, joinedAt = 0, startingScore = 0) {
  const arrival = { starting_score: startingScore, joined_at: joinedAt };
  return { name, number, presence: "playing", ...arrival, departures: [] };
}

/** @type {(game: Game, name: string, fields: Partial<Seat>) => Pick<Game, "seats">} */
export const withSeat = ({ seats }, name, fields) => ({
  seats: seats.map((seat) => (seat.name === name ? { ...seat, ...fields } : seat)),
});

/**
 * @param {Game} game
 * @param {string} name
 */
export const slipsOfOthers = ({ slips = [] }, name) =>
  slips.filter(({ player }) => player !== name);

/** @type {(game: Game, write: WriteOf<"add_player">) => Partial<Game>} */
export function addPlayer(game, { name, left_of, starting_score, partner }) {
  if (names(game).includes(name)) return {};
  const seats = [...game.seats];
  const place = left_of == null ? seats.length : names(game).indexOf(left_of) + 1;
  const number = game.seats_taken ?? seats.length;
  const [smallest] = sidesOf(game).sort((one, other) => one.length - other.length);
  const team = seats.find((seat) => seat.name === (partner ?? smallest[0]))?.team;
  seats.splice(place, 0, { ...newSeat(name, number, game.positions, starting_score ?? 0), team });
  return { seats, seats_taken: number + 1 };
}

/** @type {(game: Game, write: WriteOf<"remove_player">) => Partial<Game>} */
export function removePlayer(game, { name }) {
  const seat = game.seats.find((one) => one.name === name);
  if (!seat) return {};
  const seats = game.seats.filter((other) => other !== seat);
  const onTheLeft = seats[game.seats.indexOf(seat) % seats.length]?.name;
  return {
    seats,
    removed: [...(game.removed ?? []), { ...seat, departures: departuresOnLeaving(game, seat) }],
    chosen_dealer: game.chosen_dealer === name ? onTheLeft : game.chosen_dealer,
    seats_taken: game.seats_taken ?? game.seats.length,
  };
}

/**
 * Gives a seat another name. The old one still finds it, since unsent writes may use that.
 * @type {(game: Game, name: string, newName: string) => Partial<Game>}
 */
export function withSeatRenamed(game, name, newName) {
  const seat = game.seats.find((one) => one.name === name);
  if (!seat) return {};
  const { ruleset: _, ...rest } = game;
  const next = { ...game, ...renamed(rest, (other) => (other === name ? newName : other)) };
  return {
    ...next,
    ...withSeat(next, newName, { former_names: [...(seat.former_names ?? []), name] }),
  };
}

/** @type {(game: Game, write: WriteOf<"set_presence">) => Partial<Game>} */
export function setPresence(game, { name, presence }) {
  const seat = game.seats.find((one) => one.name === name);
  if (!seat) return {};
  let departures = departuresOf(game, seat);
  if (presence === "left") departures = departuresOnLeaving(game, seat);
  else if (seat.presence === "left") {
    // Marking a player back before another round cancels their leaving.
    departures = departures.filter(({ position }) => hasRoundFrom(game, position));
  }
  const hasJustStopped = seat.presence === "playing" && presence !== "playing";
  const slips = hasJustStopped ? slipsOfOthers(game, name) : game.slips;
  return { ...withSeat(game, name, { presence, departures }), slips };
}

/** @type {(game: Game, write: WriteOf<"set_seating">) => Partial<Game>} */
export function setSeating(game, { players }) {
  /** @param {Seat} seat */
  const place = ({ name }) => (players.includes(name) ? players.indexOf(name) : players.length);
  return { seats: [...game.seats].sort((one, other) => place(one) - place(other)) };
}

/**
 * Returns a seat's departures once its player has left. Leaving again counts only after a round.
 * @type {(game: Game, seat: Seat) => Departure[]}
 */
function departuresOnLeaving(game, seat) {
  const departures = departuresOf(game, seat);
  const last = departures.at(-1);
  if (last && seat.presence === "left") {
    const since = game.rounds.filter(({ position }) => position >= last.position);
    if (!since.some(({ scores }) => Object.hasOwn(scores, seat.name))) return departures;
  }
  const is_after_end = standings(game).outcome !== null;
  return [...departures, { position: game.positions, is_after_end }];
}
