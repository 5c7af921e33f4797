/**
 * The totals and the end of a game, as scorekeeper/rules/standings.py works them out.
 * tests/pad/test_scoring.py checks that the two agree.
 *
 * @import { Dispute, Game, RecordedRound } from "../types.js"
 */

import { names } from "./deal.js";
import { handWinner, sum } from "./formulas.js";
import { direction, traits } from "./rules.js";

/**
 * @typedef {{ending: "target" | "rounds" | "agreement", winners: string[]}} Outcome
 * @typedef {{round: RecordedRound, totals: Map<string, number>, counted: boolean}} Row
 * @typedef {{rows: Row[], totals: Map<string, number>, outcome: Outcome | null}} Standings
 */

/**
 * @param {Game} game
 * @returns {Standings}
 */
export function standings(game) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  /** @type {(name: string, points: number) => void} */
  const add = (name, points) => totals.set(name, (totals.get(name) ?? 0) + points);
  const seated = () => new Map(game.seats.map(({ name }) => [name, totals.get(name) ?? 0]));
  /** @type {Outcome | null} */
  let outcome = null;
  /** @type {Row[]} */
  const rows = [];
  for (let position = 0; position <= game.positions; position++) {
    if (!outcome) {
      for (const seat of game.seats) {
        if (seat.joined_at === position) add(seat.name, seat.starting_score);
      }
      if (game.ended_at === position) {
        outcome = {
          ending: "agreement",
          winners: leaders(game, totals, game.rounds.slice(0, rows.length)),
        };
      }
    }
    const round = game.rounds[rows.length];
    if (round?.position !== position) continue;
    const counted = !outcome;
    if (counted) {
      for (const [name, points] of Object.entries(round.scores)) add(name, points);
      outcome = outcomeAfter(game, totals, game.rounds.slice(0, rows.length + 1));
    }
    rows.push({ round, totals: seated(), counted });
  }
  return { rows, totals: seated(), outcome };
}

/**
 * @param {Game} game
 * @param {Map<string, number>} totals
 * @param {RecordedRound[]} counted
 * @returns {Outcome | null}
 */
function outcomeAfter(game, totals, counted) {
  const { target, rounds, tie } = game.ruleset;
  const round = counted[counted.length - 1];
  const winners = leaders(game, totals, counted);
  const reached = scorersIn(game, counted).map((name) => totals.get(name) ?? 0);
  if (target !== null && game.ruleset.must_go_out) {
    const isThere = round.out !== null && (totals.get(round.out) ?? 0) >= target;
    if (isThere) return { ending: "target", winners: [round.out ?? ""] };
  } else if (target !== null && Math.max(...reached) >= target) {
    if (winners.length === 1 || tie === "shared") return { ending: "target", winners };
    if (tie === "went-out" && round.out !== null && winners.includes(round.out)) {
      return { ending: "target", winners: [round.out] };
    }
  }
  return rounds !== null && counted.length >= rounds ? { ending: "rounds", winners } : null;
}

/**
 * @param {Game} game
 * @param {Map<string, number>} totals
 * @param {RecordedRound[]} counted Only their players can lead, and where lowest wins only the last's.
 */
export function leaders(game, totals, counted) {
  const sign = direction(game.ruleset);
  const circles = [
    sign < 0 ? scorersIn(game, counted.slice(-1)) : [],
    scorersIn(game, counted),
    [...totals.keys()],
  ];
  const running = circles.find((circle) => circle.length) ?? names(game);
  /** @param {string} name */
  const merit = (name) => sign * (totals.get(name) ?? 0);
  const best = Math.max(...running.map(merit));
  return names(game).filter((name) => running.includes(name) && merit(name) === best);
}

/** @type {(game: Game, result: Standings) => string[]} The winners, or else whoever leads. */
export const inFront = (game, { totals, outcome }) =>
  outcome?.winners ??
  (scorersIn(game, game.rounds).length ? leaders(game, totals, game.rounds) : []);

/** @type {(game: Game, rounds: RecordedRound[]) => string[]} */
export const scorersIn = (game, rounds) =>
  names(game).filter((name) => rounds.some(({ scores }) => Object.hasOwn(scores, name)));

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
 * The seats from first place to last.
 * @param {Game} game
 * @param {Standings} result
 */
export function ranked(game, result) {
  const [totals, best] = [finalTotals(game, result), inFront(game, result)];
  /** @type {(seat: {name: string}) => number[]} */
  const merit = ({ name }) => [
    Number(best.includes(name)),
    direction(game.ruleset) * (totals.get(name) ?? 0),
  ];
  return [...game.seats].sort((a, b) => merit(b)[0] - merit(a)[0] || merit(b)[1] - merit(a)[1]);
}
