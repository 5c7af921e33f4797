/**
 * The changes to who plays and where they sit, as scorekeeper/rules/changes/seats.py makes them.
 *
 * @import { Arrival, Game, Seat } from "../types.js"
 * @import { WriteOf } from "./writes.js"
 */

import { forgettingUndoneEnd } from "./after-end.js";
import { names, sidesOf } from "./deal.js";
import { departuresOf, hasRoundFrom } from "./departures.js";
import { renamed } from "./renames.js";
import { standings } from "./standings.js";

/** @type {(name: string, number: number, arrival: Arrival) => Seat} */
export function newSeat(name, number, { after = 0, score = 0, after_end = false }) {
  const arrival = { starting_score: score, joined_at: after, joined_after_end: after_end };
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
export function addPlayer(before, { name, left_of, starting_score, partner }) {
  if (names(before).includes(name)) return {};
  const game = forgettingUndoneEnd(before);
  const after_end = standings(game).outcome !== null;
  const arrival = { after: game.positions, score: starting_score ?? 0, after_end };
  const seats = [...game.seats];
  const place = left_of == null ? seats.length : names(game).indexOf(left_of) + 1;
  const number = game.seats_taken ?? seats.length;
  const [smallest] = sidesOf(game).sort((one, other) => one.length - other.length);
  const team = seats.find((seat) => seat.name === (partner ?? smallest[0]))?.team;
  seats.splice(place, 0, { ...newSeat(name, number, arrival), team });
  return { ...game, seats, seats_taken: number + 1 };
}

/** @type {(game: Game, write: WriteOf<"remove_player">) => Partial<Game>} */
export function removePlayer(before, { name }) {
  const game = afterLeaving(before, name);
  const seat = game.seats.find((one) => one.name === name);
  if (!seat) return {};
  const seats = game.seats.filter((other) => other !== seat);
  const onTheLeft = seats[game.seats.indexOf(seat) % seats.length]?.name;
  return {
    seats,
    removed: [...(game.removed ?? []), seat],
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
  const hasJustStopped = seat.presence === "playing" && presence !== "playing";
  const slips = hasJustStopped ? slipsOfOthers(game, name) : game.slips;
  if (presence === "left") return { ...afterLeaving(game, name), slips };
  let departures = departuresOf(game, seat);
  if (seat.presence === "left") {
    // Marking a player back before another round cancels their leaving.
    departures = departures.filter(({ position }) => hasRoundFrom(game, position));
  }
  return { ...withSeat(game, name, { presence, departures }), slips };
}

/** @type {(game: Game, write: WriteOf<"set_seating">) => Partial<Game>} */
export function setSeating(game, { players }) {
  /** @param {Seat} seat */
  const place = ({ name }) => (players.includes(name) ? players.indexOf(name) : players.length);
  return { seats: [...game.seats].sort((one, other) => place(one) - place(other)) };
}

/**
 * Returns the game once a player has left. Leaving again counts only if they have played since.
 * @type {(game: Game, name: string) => Game}
 */
function afterLeaving(before, name) {
  const game = forgettingUndoneEnd(before);
  const seat = game.seats.find((one) => one.name === name);
  if (!seat) return before;
  const earlier = departuresOf(game, seat);
  const last = earlier.at(-1);
  if (last && seat.presence === "left") {
    const since = game.rounds.filter(({ position }) => position >= last.position);
    if (!since.some(({ scores }) => Object.hasOwn(scores, name))) return before;
  }
  const is_after_end = standings(game).outcome !== null;
  const departures = [...earlier, { position: game.positions, is_after_end }];
  return { ...game, ...withSeat(game, name, { presence: "left", departures }) };
}
