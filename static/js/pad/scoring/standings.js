/**
 * The totals and the end of a game, as scorekeeper/rules/standings.py works them out.
 * tests/pad/test_scoring.py checks that the two agree.
 *
 * @import { Dispute, Game, RecordedRound } from "../types.js"
 */

import { listed } from "../../words.js";
import { names, sideOf, sidesOf } from "./deal.js";
import { handWinner, sum } from "./formulas.js";
import { Pool } from "./pool.js";
import { direction, traits } from "./rules.js";

/**
 * @typedef {{ending: "target" | "rounds" | "agreement", winners: string[]}} Outcome
 *
 * @typedef {object} Row
 * @property {RecordedRound} round
 * @property {Map<string, number>} totals
 * @property {boolean} counted
 * @property {string[]} ignored Those whose scores are not counted, since they were out of the pool.
 * @property {string[]} warnings
 *
 * @typedef {object} Standings
 * @property {Row[]} rows
 * @property {Map<string, number>} totals
 * @property {Outcome | null} outcome
 * @property {Pool} pool
 * @property {string[]} scorers Those with a score in a counted round.
 * @property {string[]} leaders Those who would win if the players agreed to stop.
 */

/** @type {(side: string[], points: Map<string, number>) => number} */
export const sumOf = (side, points) => sum(side.map((name) => points.get(name) ?? 0));

/**
 * @param {Game} game
 * @returns {Standings}
 */
export function standings(game) {
  const { ruleset } = game;
  /** @type {Map<string, number>} */
  const totals = new Map();
  /** @type {(name: string, points: number) => void} */
  const add = (name, points) => totals.set(name, (totals.get(name) ?? 0) + points);
  const seated = () => new Map(game.seats.map(({ name }) => [name, totals.get(name) ?? 0]));
  /** @type {Outcome | null} */
  let outcome = null;
  /** @type {Row[]} */
  const rows = [];
  /** @type {Set<string>} */
  const scorers = new Set();
  const pool = new Pool(game, totals);
  const scorersIn = () => [...scorers].filter((name) => !pool.out.has(name));

  /** Where lowest wins, only those still playing count, so that nobody wins by leaving early. */
  function leaders() {
    const last = direction(ruleset) < 0 ? Object.keys(rows.at(-1)?.round.scores ?? {}) : [];
    const circles = [ruleset.elimination ? scorersIn() : last, [...scorers], [...totals.keys()]];
    return best(game, totals, circles.find((circle) => circle.length) ?? names(game));
  }
  /** @type {(ending: Outcome["ending"], sides: string[][]) => Outcome} */
  const wonBy = (ending, sides) => ({ ending, winners: seatedIn(game, sides) });

  for (let position = 0; position <= game.positions; position++) {
    if (!outcome) {
      for (const seat of game.seats) {
        if (seat.joined_at === position) add(seat.name, seat.starting_score);
      }
      if (game.ended_at === position) outcome = wonBy("agreement", leaders());
    }
    const round = game.rounds[rows.length];
    if (round?.position !== position) continue;
    if (outcome) {
      rows.push({ round, totals: seated(), counted: false, ignored: [], warnings: [] });
      continue;
    }
    const warnings = pool.admit(round);
    const ignored = Object.keys(round.scores).filter((name) => pool.out.has(name));
    for (const [name, points] of Object.entries(round.scores)) {
      if (ignored.includes(name)) continue;
      add(name, points);
      scorers.add(name);
    }
    rows.push({ round, totals: seated(), counted: true, ignored, warnings });
    const wereIn = scorersIn();
    pool.putOut(rows.length);
    let winners = ruleset.elimination ? [] : atTarget(game, totals, scorers, leaders(), round);
    if (ruleset.elimination && wereIn.length && pool.stillIn.length < 2) {
      winners = best(game, totals, scorersIn().length ? scorersIn() : wereIn);
    }
    if (winners.length) outcome = wonBy("target", winners);
    else if (rows.length >= (ruleset.rounds ?? Infinity)) outcome = wonBy("rounds", leaders());
  }
  const inFront = outcome?.winners ?? seatedIn(game, leaders());
  return {
    rows,
    totals: seated(),
    outcome,
    pool,
    scorers: seatedIn(game, [[...scorers]]),
    leaders: inFront,
  };
}

/** @type {(game: Game, sides: string[][]) => string[]} */
const seatedIn = (game, sides) => names(game).filter((name) => sides.flat().includes(name));

/**
 * The sides that win at the target with this round, if any do.
 * @param {Game} game
 * @param {Map<string, number>} totals
 * @param {Set<string>} scorers
 * @param {string[][]} leaders
 * @param {RecordedRound} round
 */
function atTarget(game, totals, scorers, leaders, { out }) {
  const { target, tie, must_go_out } = game.ruleset;
  const there = sidesOf(game).filter(
    (side) => side.some((name) => scorers.has(name)) && sumOf(side, totals) >= (target ?? Infinity),
  );
  /** @param {string[]} side */
  const wentOut = (side) => out !== null && side.includes(out);
  if (must_go_out || !there.length) return there.filter(wentOut);
  if (leaders.length === 1 || tie === "shared") return leaders;
  return tie === "went-out" ? leaders.filter(wentOut) : [];
}

/**
 * The sides with the best total, of those that have one of these players.
 * @type {(game: Game, totals: Map<string, number>, among: string[]) => string[][]}
 */
function best(game, totals, among) {
  const sides = sidesOf(game).filter((side) => side.some((name) => among.includes(name)));
  const merits = sides.map((side) => direction(game.ruleset) * sumOf(side, totals));
  return sides.filter((_, place) => merits[place] === Math.max(...merits));
}

/** @param {Standings} result The winners, or else whoever leads. */
export const inFront = ({ outcome, scorers, leaders }) =>
  outcome || scorers.length ? leaders : [];

/** @type {(game: Game, winners: string[]) => string} */
export function whoWins(game, winners) {
  const sides = sidesOf(game).filter((side) => winners.includes(side[0]));
  const verb = sides.length > 1 ? "share the win" : winners.length > 1 ? "win" : "wins";
  return `${listed(sides.map((side) => side.join(" & ")))} ${verb}`;
}

/** @type {(game: Game, result: Standings, name: string) => number} Of the player's side. */
export const totalFor = (game, result, name) =>
  sumOf(sideOf(game, name), finalTotals(game, result));

/**
 * What the end of the game adds to a player's total.
 * @param {Game} game
 * @param {Standings} result
 * @param {string} name
 * @returns {[string, number][]}
 */
export function bonuses({ ruleset }, { rows, totals, outcome }, name) {
  if (!outcome || !traits(ruleset).has_end_bonuses) return [];
  const won = rows.filter((row) => row.counted && handWinner(ruleset, row.round) === name).length;
  const reached = outcome.ending === "target" && outcome.winners.includes(name);
  const shutout = reached && [...totals].every(([other, total]) => other === name || !total);
  /** @type {[string, number][]} */
  const all = [
    [`${won} ${won === 1 ? "box" : "boxes"} at ${ruleset.box_bonus}`, won * ruleset.box_bonus],
    ["Game bonus", reached ? ruleset.game_bonus : 0],
    ["Shutout", shutout ? ruleset.shutout_bonus : 0],
  ];
  return all.filter(([, points]) => points);
}

/** @type {(game: Game, result: Standings) => Map<string, number>} */
export const finalTotals = (game, result) =>
  new Map(
    [...result.totals].map(([name, total]) => [
      name,
      total + sum(bonuses(game, result, name).map(([, points]) => points)),
    ]),
  );

/** @param {Game} game */
export const openDisputes = (game) => game.disputes.filter((dispute) => !dispute.outcome);

/**
 * Whether a dispute's round has been corrected or undone since it was raised.
 * @type {(game: Game, dispute: Dispute) => boolean}
 */
export function isAnswered(game, { round, raised_in = Infinity }) {
  return (game.rounds.find(({ id }) => id === round)?.revision ?? Infinity) > raised_in;
}

/**
 * The sides from first place to last.
 * @param {Game} game
 * @param {Standings} result
 */
export function ranked(game, result) {
  const [totals, front] = [finalTotals(game, result), inFront(result)];
  /** @param {string[]} side */
  const merit = (side) => [
    Number(front.includes(side[0])),
    direction(game.ruleset) * sumOf(side, totals),
  ];
  return sidesOf(game).sort((a, b) => merit(b)[0] - merit(a)[0] || merit(b)[1] - merit(a)[1]);
}
