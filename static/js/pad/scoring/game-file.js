/**
 * A game as a game file has it, and the game that such a file opens with.
 *
 * @import { Game, GameFile, Seat } from "../types.js"
 */

import { inGame, names, playing, teamsOf } from "./deal.js";
import { departuresOf, roundsBefore } from "./departures.js";
import { rulesetFrom } from "./house-rules.js";
import { enteredIn } from "./rounds.js";
import { rulesOf } from "./rules.js";
import { newSeat } from "./seat-changes.js";

/**
 * Returns the game before its first round. The file's rounds are left to the writes that follow.
 * @type {(id: string, file: GameFile) => Game}
 */
export function openingOf(id, file) {
  const { players, teams, late = {}, away = [], left_after = {}, left_after_end = [] } = file;
  const seats = players.map((name, number) => {
    const arrival = Object.hasOwn(late, name) ? late[name] : {};
    const leavings = Object.hasOwn(left_after, name) ? [left_after[name]].flat() : [];
    const is_after_end = left_after_end.includes(name);
    /** @type {Seat} */
    const seat = {
      ...newSeat(name, number, arrival),
      team: teams ? teams.findIndex((team) => team.includes(name)) : null,
      presence: away.includes(name) ? "left" : "playing",
      departures: leavings.map((position) => ({ position, is_after_end })),
    };
    return seat;
  });
  const removed = (file.removed ?? []).map(({ name, left_after: position, ...arrival }, at) => ({
    ...newSeat(name, players.length + at, arrival),
    departures: [{ position, is_after_end: false }],
  }));
  return {
    id,
    version: 0,
    access: "book",
    title: file.title ?? "",
    place: file.place ?? "",
    date: file.date ?? null,
    series: file.series,
    stake: file.stake,
    follows: file.follows,
    ruleset: rulesetFrom(file.rules ?? {}),
    seats,
    removed,
    seats_taken: seats.length + removed.length,
    rounds: [],
    disputes: [],
    positions: 0,
    ended_at: file.ended ? (file.ended_after ?? 0) : null,
    chosen_dealer: file.first_dealer ?? players[0],
  };
}

/**
 * Returns the game as it stands, without the history that led to it.
 * @param {Game} game
 * @returns {GameFile}
 */
export function fileOf(game) {
  const { title, place, date, series, stake, follows } = game;
  /** @param {number} position */
  const before = (position) => roundsBefore(game, position);
  /** @param {Seat} seat */
  const arrival = (seat) => ({
    after: before(seat.joined_at),
    score: seat.starting_score,
    after_end: seat.joined_after_end || undefined,
  });
  /** @param {Seat} seat */
  const leavings = (seat) => departuresOf(game, seat).map(({ position }) => before(position));
  const late = game.seats.filter(
    (seat) => seat.joined_at || seat.starting_score || seat.joined_after_end,
  );
  const leavers = game.seats.filter((seat) => leavings(seat).length);
  const leftAfterEnd = leavers.filter((seat) => departuresOf(game, seat).at(-1)?.is_after_end);
  return {
    title,
    place,
    date,
    series,
    stake,
    follows,
    rules: rulesOf(game.ruleset),
    players: names(game),
    teams: teamsOf(game).length ? teamsOf(game) : undefined,
    first_dealer: game.rounds[0]?.dealer ?? game.chosen_dealer ?? undefined,
    away: names(game).filter((name) => !inGame(game).includes(name)),
    sitting_out: inGame(game).filter((name) => !playing(game).includes(name)),
    late: Object.fromEntries(late.map((seat) => [seat.name, arrival(seat)])),
    left_after: Object.fromEntries(leavers.map((seat) => [seat.name, leavings(seat)])),
    left_after_end: leftAfterEnd.map((seat) => seat.name),
    removed: game.removed?.map((seat) => ({
      name: seat.name,
      ...arrival(seat),
      left_after: leavings(seat)[0] ?? 0,
    })),
    ended: game.ended_at !== null,
    ended_after: game.ended_at === null ? undefined : before(game.ended_at),
    rounds: game.rounds.map((round) => {
      const { id, dealer, decks } = round;
      return { id, dealer, decks, ...enteredIn(round) };
    }),
  };
}
