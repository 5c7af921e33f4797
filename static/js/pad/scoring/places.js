/**
 * The finishing order, as scorekeeper/rules/places.py works it out, and the reason for a win that
 * the totals alone would not explain.
 *
 * @import { Standings } from "./standings.js"
 * @import { Game } from "../types.js"
 */

import { listed } from "../../words.js";
import { sideOf, sidesOf, teamsOf } from "./deal.js";
import { direction } from "./rules.js";
import { totalFor } from "./standings.js";

/**
 * Each player's place in a finished game. One with no score has none, unless their team has one.
 * @type {(game: Game, result: Standings) => Map<string, number>}
 */
export function places(game, result) {
  if (!result.outcome) return new Map();
  const keys = sortKeys(game, result).flatMap(({ side, key }) =>
    side.map((name) => ({ name, key })),
  );
  /** @param {number[]} key */
  const placeOf = (key) => 1 + keys.filter((other) => compare(other.key, key) < 0).length;
  return new Map(keys.map(({ name, key }) => [name, placeOf(key)]));
}

/**
 * The sides from first to last, in a game still being played too. Those with no score go last.
 * @type {(game: Game, result: Standings) => string[][]}
 */
export function sidesInOrder(game, result) {
  const keyed = sortKeys(game, result).sort((one, other) => compare(one.key, other.key));
  const unplaced = sidesOf(game).filter((side) => !hasScore(result, side));
  return [...keyed.map(({ side }) => side), ...unplaced];
}

/**
 * Why a better total than the winner's did not win. It is empty if there is no such total.
 * @type {(game: Game, result: Standings) => string}
 */
export function whyTheyWon(game, result) {
  if (!result.outcome) return "";
  const { winners } = result.outcome;
  const best = totalFor(game, result, winners[0]);
  /** @type {Map<string, string[]>} */
  const byReason = new Map();
  for (const side of sidesOf(game)) {
    const lead = (totalFor(game, result, side[0]) - best) * direction(game.ruleset);
    if (lead <= 0 || winners.includes(side[0])) continue;
    const reason = whyNotWinning(game, result, side);
    byReason.set(reason, [...(byReason.get(reason) ?? []), side.join(" & ")]);
  }
  return [...byReason].map(([why, sides]) => `${listed(sides)} ${why}, so cannot win.`).join(" ");
}

/** @type {(game: Game, result: Standings, side: string[]) => string} */
function whyNotWinning(game, result, side) {
  const exit = result.pool.out.get(side[0]);
  if (!hasScore(result, side)) return "played no round";
  if (exit) return exit.byLeaving ? "had left" : "had gone out";
  if (satOutLastRound(game, result).includes(side[0])) return "sat out the last round";
  if (game.ruleset.must_go_out && result.outcome?.ending === "target") {
    return "did not go out in the last round";
  }
  return "had fewer points before the boxes were added";
}

/**
 * Those who cannot win, since lowest wins and their side missed the last round.
 * @type {(game: Game, result: Standings) => string[]}
 */
function satOutLastRound(game, { rows }) {
  const last = rows.findLast((row) => row.counted);
  if (direction(game.ruleset) > 0 || game.ruleset.elimination || !last) return [];
  const playingOn = Object.keys(last.round.scores).flatMap((name) => sideOf(game, name));
  if (!playingOn.length) return [];
  return sidesOf(game)
    .flat()
    .filter((name) => !playingOn.includes(name));
}

/** @type {(result: Standings, side: string[]) => boolean} */
const hasScore = ({ scorers }, side) => side.some((name) => scorers.includes(name));

/**
 * For each side that has a score, a key that is smaller for a better place.
 * @param {Game} game
 * @param {Standings} result
 */
function sortKeys(game, result) {
  const satOut = teamsOf(game).length ? [] : satOutLastRound(game, result);
  /** @param {string} name */
  function keyOf(name) {
    const behind = -direction(game.ruleset) * totalFor(game, result, name);
    const exit = result.pool.out.get(name);
    if (result.outcome?.winners.includes(name)) return [0];
    if (exit) return [2, -exit.roundsPlayed, -Number(exit.byLeaving), behind];
    return [satOut.includes(name) ? 2 : 1, behind];
  }
  return sidesOf(game)
    .filter((side) => hasScore(result, side))
    .map((side) => ({ side, key: keyOf(side[0]) }));
}

/** @type {(one: number[], other: number[]) => number} */
const compare = (one, other) => one.map((part, at) => part - other[at]).find(Boolean) ?? 0;
