/**
 * Keeps true the record of who came or left only once the game was over, as
 * scorekeeper/rules/changes/after_end.py does.
 *
 * @import { Departure, Game } from "../types.js"
 */

import { departuresOf, hasRoundFrom, withSeats } from "./departures.js";
import { standings } from "./standings.js";

/**
 * If the end that players came or left after has been taken back, they did so during play. Call it
 * before an arrival, a departure or an end is recorded, so that the new one counts later.
 * @type {(game: Game) => Game}
 */
export function forgettingUndoneEnd(game) {
  /** @param {Departure} departure */
  const isSinceEnd = ({ is_after_end, position }) => is_after_end && !hasRoundFrom(game, position);
  const atTheEnd = withSeats(game, (seat) => ({
    ...seat,
    departures: departuresOf(game, seat).filter((one) => !isSinceEnd(one)),
  }));
  if (standings(atTheEnd).outcome) return game;
  return withSeats(game, (seat) => ({
    ...seat,
    departures: departuresOf(game, seat).map((one) =>
      isSinceEnd(one) ? { ...one, is_after_end: false } : one,
    ),
    joined_after_end: seat.joined_after_end && hasRoundFrom(game, seat.joined_at),
  }));
}
