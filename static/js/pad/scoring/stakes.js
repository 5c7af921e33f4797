/**
 * What a stake comes to, in whole cents, as scorekeeper/rules/stakes.py works it out.
 *
 * @import { Standings } from "./standings.js"
 * @import { Game } from "../types.js"
 *
 * @typedef {{from: string, to: string, amount: number}} Payment
 */

import { names } from "./deal.js";
import { direction } from "./rules.js";
import { totalFor } from "./standings.js";

/** @type {(game: Game, result: Standings) => Map<string, number>} */
export function balances(game, result) {
  const gains = new Map(names(game).map((name) => [name, 0]));
  const won = result.outcome?.winners ?? [];
  const winners = won.filter((name) => result.scorers.includes(name));
  if (!game.stake || !winners.length) return gains;
  /** @param {string} name */
  const merit = (name) => direction(game.ruleset) * totalFor(game, result, name);
  /** @type {(name: string, cents: number) => void} */
  const add = (name, cents) => gains.set(name, (gains.get(name) ?? 0) + cents);
  const best = Math.max(...winners.map(merit));
  for (const loser of result.scorers.filter((name) => !winners.includes(name))) {
    const behind = Math.max(0, best - merit(loser));
    const entries = 1 + result.pool.rejoins.filter((name) => name === loser).length;
    const payment = (game.stake.game ?? 0) * entries + (game.stake.point ?? 0) * behind;
    add(loser, -payment);
    for (const [place, winner] of winners.entries()) {
      const oddCent = place < payment % winners.length ? 1 : 0;
      add(winner, Math.floor(payment / winners.length) + oddCent);
    }
  }
  return gains;
}

/** @param {Iterable<[string, number]>} byName */
export function settleUp(byName) {
  const left = [...byName].map(([name, cents]) => ({ name, cents }));
  /** @type {Payment[]} */
  const payments = [];
  while (left.some(({ cents }) => cents < 0) && left.some(({ cents }) => cents > 0)) {
    const payer = left.reduce((one, other) => (other.cents < one.cents ? other : one));
    const payee =
      left.find(({ cents }) => cents === -payer.cents) ??
      left.reduce((one, other) => (other.cents > one.cents ? other : one));
    const amount = Math.min(-payer.cents, payee.cents);
    payer.cents += amount;
    payee.cents -= amount;
    payments.push({ from: payer.name, to: payee.name, amount });
  }
  return payments;
}
