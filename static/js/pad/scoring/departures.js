/**
 * When players left a game, as scorekeeper/rules/changes records it.
 *
 * @import { Departure, Game, Seat } from "../types.js"
 */

/**
 * How many rounds on the sheet come before a position.
 * @type {(game: Game, position: number) => number}
 */
export const roundsBefore = ({ rounds }, position) =>
  rounds.filter((round) => round.position < position).length;

/** @type {(game: Game, position: number) => boolean} */
export const hasRoundFrom = ({ rounds }, position) =>
  rounds.some((round) => round.position >= position);

/**
 * The times at which a seat's player left. A copy of a game that release 0.2.0 stored does not
 * record them, so until the scorebook sends another a leaver has left after their last round.
 * @type {(game: Game, seat: Seat) => Departure[]}
 */
export function departuresOf(game, { name, presence, departures }) {
  if (departures) return departures;
  if (presence !== "left") return [];
  const last = game.rounds.findLast(({ scores }) => Object.hasOwn(scores, name));
  return [{ position: last ? last.position + 1 : 0, is_after_end: false }];
}

/**
 * The game with each departure replaced by what `changed` makes of it.
 * @type {(game: Game, changed: (departure: Departure, seat: Seat) => Departure) => Game}
 */
export const withDepartures = (game, changed) =>
  withSeats(game, (seat) => ({
    ...seat,
    departures: departuresOf(game, seat).map((departure) => changed(departure, seat)),
  }));

/**
 * The game with each seat, even a removed player's, replaced by what `changed` makes of it.
 * @type {(game: Game, changed: (seat: Seat) => Seat) => Game}
 */
export const withSeats = (game, changed) => ({
  ...game,
  seats: game.seats.map(changed),
  removed: game.removed?.map(changed),
});
