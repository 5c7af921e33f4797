/**
 * Elimination, as scorekeeper/rules/pool.py follows it. Without it, nobody is ever out.
 *
 * @import { RecordedRound, Ruleset } from "../types.js"
 *
 * @typedef {{roundsPlayed: number, byLeaving: boolean}} Exit When a player went out.
 * @typedef {{outOn: number, backAt: number}} Rejoin
 */

import { listed } from "../../words.js";
import { played } from "./formulas.js";

export class Pool {
  /** @type {Map<string, Exit>} */
  out = new Map();
  /** @type {string[]} A name for each rejoin. */
  rejoins = [];

  /**
   * The pool changes the running totals that it is given whenever a player rejoins.
   * @param {Ruleset} rules
   * @param {Map<string, number>} totals
   */
  constructor(rules, totals) {
    this.rules = rules;
    this.totals = totals;
  }

  get stillIn() {
    return [...this.totals.keys()].filter((name) => !this.out.has(name));
  }

  get rejoinAt() {
    const totals = this.stillIn.map((name) => this.totals.get(name) ?? 0);
    return 1 + (totals.length ? Math.max(...totals) : 0);
  }

  /** Whether a player who rejoined now would be below the target. */
  get hasRoomToRejoin() {
    return this.rejoinAt < (this.rules.target ?? 0);
  }

  get isLate() {
    return this.rejoinAt + this.rules.first_drop >= (this.rules.target ?? 0);
  }

  /**
   * Lets in those who rejoin with this round, and warns of whoever else plays while out.
   * @param {RecordedRound} round
   */
  admit(round) {
    /** @type {Map<string, Rejoin>} */
    const rejoined = new Map();
    /** @type {string[]} */
    const warnings = [];
    const returning = Object.keys(round.scores).filter((name) => this.out.has(name));
    if (!returning.length) return { rejoined, warnings };
    const rejoining = returning.filter((name) => played(round).get(name)?.rejoin);
    const intruding = returning.filter((name) => !rejoining.includes(name));
    const { rejoinAt, isLate } = this;
    for (const name of rejoining) {
      rejoined.set(name, { outOn: this.totals.get(name) ?? 0, backAt: rejoinAt });
      this.totals.set(name, rejoinAt);
      this.out.delete(name);
      this.rejoins.push(name);
    }
    if (intruding.length) {
      warnings.push(`This round does not count for ${listed(intruding)}, who had gone out.`);
    }
    if (rejoining.length && isLate) {
      const names = listed(rejoining);
      warnings.push(`${names} rejoined at ${rejoinAt}, within one first drop of going out.`);
    }
    return { rejoined, warnings };
  }

  /**
   * Puts out those who have reached the target. Call it after each round.
   * @param {number} roundsPlayed
   */
  checkTotals(roundsPlayed) {
    const { elimination, target } = this.rules;
    if (!elimination || !target) return;
    const reached = [...this.totals].filter(([, total]) => total >= target).map(([name]) => name);
    this.putOut(reached, { roundsPlayed, byLeaving: false });
  }

  /**
   * Puts players out. One who is out already keeps the time at which they went out.
   * @param {string[]} players
   * @param {Exit} when
   */
  putOut(players, when) {
    for (const name of players) if (!this.out.has(name)) this.out.set(name, when);
  }
}
