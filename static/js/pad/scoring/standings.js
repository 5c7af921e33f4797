/**
 * The totals and the end of a game, as scorekeeper/rules/standings.py works them out.
 * tests/pad/test_scoring.py checks that the two agree.
 *
 * @import { Rejoin } from "./pool.js"
 * @import { Dispute, Game, RecordedRound } from "../types.js"
 */

import { listed } from "../../words.js";
import { names, sideOf, sidesOf } from "./deal.js";
import { departuresOf, roundsBefore } from "./departures.js";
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
 * @property {Map<string, Rejoin>} rejoined
 *
 * @typedef {object} Pause What happened between two rounds, in the order in which it counts.
 * @property {[string, number][]} arrivals Each has a starting score.
 * @property {string[]} leavers
 * @property {boolean} isEnded
 * @property {[string, number][]} arrivalsAfterEnd
 * @property {string[]} leaversAfterEnd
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
  const tally = new Tally(game);
  tally.followPause();
  for (const round of game.rounds) {
    tally.addRound(round);
    tally.followPause();
  }
  const { rows, outcome, pool } = tally;
  return {
    rows,
    totals: tally.seatedTotals(),
    outcome,
    pool,
    scorers: seatedIn(game, [[...tally.scorers]]),
    leaders: outcome?.winners ?? seatedIn(game, tally.leaders()),
  };
}

/**
 * The pauses in which something happened, by the number of rounds before each.
 * @param {Game} game
 */
function pausesIn(game) {
  /** @type {Map<number, Pause>} */
  const pauses = new Map();
  /** @param {number} position */
  function pauseAt(position) {
    const count = roundsBefore(game, position);
    const blank = {
      arrivals: [],
      leavers: [],
      isEnded: false,
      arrivalsAfterEnd: [],
      leaversAfterEnd: [],
    };
    const pause = pauses.get(count) ?? blank;
    pauses.set(count, pause);
    return pause;
  }
  const isPool = game.ruleset.elimination;
  // A removed player had a place in the pool until then. No name begins with a space, so theirs
  // cannot be taken for that of someone who is seated now.
  const removed = (game.removed ?? []).map((seat, nth) => ({ ...seat, name: ` ${nth}` }));
  for (const seat of isPool ? [...game.seats, ...removed] : game.seats) {
    const arrivals = seat.joined_after_end ? "arrivalsAfterEnd" : "arrivals";
    pauseAt(seat.joined_at)[arrivals].push([seat.name, seat.starting_score]);
    if (!isPool) continue;
    for (const { position, is_after_end } of departuresOf(game, seat)) {
      pauseAt(position)[is_after_end ? "leaversAfterEnd" : "leavers"].push(seat.name);
    }
  }
  if (game.ended_at !== null) pauseAt(game.ended_at).isEnded = true;
  return pauses;
}

/** Goes through a game from its start, so that nothing can change what came before it. */
class Tally {
  /** @type {Map<string, number>} */
  totals = new Map();
  /** @type {Set<string>} */
  scorers = new Set();
  /** @type {Row[]} */
  rows = [];
  /** @type {Outcome | null} */
  outcome = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.pauses = pausesIn(game);
    this.pool = new Pool(game.ruleset, this.totals);
  }

  followPause() {
    const pause = this.pauses.get(this.rows.length);
    if (!pause || this.outcome) return;
    for (const [name, startingScore] of pause.arrivals) this.add(name, startingScore);
    this.letLeave(pause.leavers);
    if (pause.isEnded && !this.outcome) this.end("agreement", this.leaders());
    if (this.outcome) return;
    for (const [name, startingScore] of pause.arrivalsAfterEnd) this.add(name, startingScore);
    this.letLeave(pause.leaversAfterEnd);
  }

  /** @param {RecordedRound} round */
  addRound(round) {
    if (this.outcome) {
      const nothing = { ignored: [], warnings: [], rejoined: new Map() };
      this.rows.push({ round, totals: this.seatedTotals(), counted: false, ...nothing });
      return;
    }
    const admitted = this.pool.admit(round);
    const ignored = Object.keys(round.scores).filter((name) => this.pool.out.has(name));
    for (const [name, points] of Object.entries(round.scores)) {
      if (ignored.includes(name)) continue;
      this.add(name, points);
      this.scorers.add(name);
    }
    this.rows.push({ round, totals: this.seatedTotals(), counted: true, ignored, ...admitted });
    const winners = this.winnersWith(round);
    const isLast = this.rows.length >= (this.game.ruleset.rounds ?? Infinity);
    if (winners.length) this.end("target", winners);
    else if (isLast) this.end("rounds", this.leaders());
  }

  /**
   * The sides that win at the target with this round, if any do.
   * @param {RecordedRound} round
   */
  winnersWith(round) {
    const { game, totals, scorers, pool } = this;
    if (!game.ruleset.elimination) return atTarget(game, totals, scorers, this.leaders(), round);
    const wereIn = this.scorersIn();
    pool.checkTotals(this.rows.length);
    return wereIn.length && pool.stillIn.length < 2 ? this.bestOf(this.scorersIn(), wereIn) : [];
  }

  /** @param {string[]} players */
  letLeave(players) {
    if (!players.length) return;
    const { pool } = this;
    const wereIn = this.scorersIn();
    pool.putOut(players, { roundsPlayed: this.rows.length, byLeaving: true });
    if (pool.stillIn.length < 2) {
      this.end("target", this.bestOf(this.scorersIn(), wereIn, [...this.scorers], pool.stillIn));
    }
  }

  /** Where lowest wins, only those still playing count, so that nobody wins by leaving early. */
  leaders() {
    const { ruleset } = this.game;
    const last = direction(ruleset) < 0 ? Object.keys(this.rows.at(-1)?.round.scores ?? {}) : [];
    const playingOn = ruleset.elimination ? this.scorersIn() : last;
    return this.bestOf(playingOn, [...this.scorers], this.pool.stillIn);
  }

  scorersIn() {
    return [...this.scorers].filter((name) => !this.pool.out.has(name));
  }

  /**
   * The sides with the best total, in the first of these circles that has a seated player.
   * @param {string[][]} circles
   */
  bestOf(...circles) {
    const { game, totals } = this;
    const seated = names(game);
    const among = circles.find((circle) => circle.some((name) => seated.includes(name))) ?? seated;
    const sides = sidesOf(game).filter((side) => side.some((name) => among.includes(name)));
    const merits = sides.map((side) => direction(game.ruleset) * sumOf(side, totals));
    return sides.filter((_, place) => merits[place] === Math.max(...merits));
  }

  /**
   * @param {string} name
   * @param {number} points
   */
  add(name, points) {
    this.totals.set(name, (this.totals.get(name) ?? 0) + points);
  }

  /**
   * @param {Outcome["ending"]} ending
   * @param {string[][]} sides
   */
  end(ending, sides) {
    this.outcome = { ending, winners: seatedIn(this.game, sides) };
  }

  seatedTotals() {
    return new Map(this.game.seats.map(({ name }) => [name, this.totals.get(name) ?? 0]));
  }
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
 * Returns the winners, or else whoever leads.
 * @param {Standings} result
 */
export const inFront = ({ outcome, scorers, leaders }) =>
  outcome || scorers.length ? leaders : [];

/** @type {(game: Game, winners: string[]) => string} */
export function whoWins(game, winners) {
  const sides = sidesOf(game).filter((side) => winners.includes(side[0]));
  const verb = sides.length > 1 ? "share the win" : winners.length > 1 ? "win" : "wins";
  return `${listed(sides.map((side) => side.join(" & ")))} ${verb}`;
}

/**
 * Returns the final total of a player's side.
 * @type {(game: Game, result: Standings, name: string) => number}
 */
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
