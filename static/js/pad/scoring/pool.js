/**
 * Elimination, as scorekeeper/rules/pool.py follows it. Without it, nobody is ever out.
 *
 * @import { Game, RecordedRound } from "../types.js"
 */

import { listed } from "../../words.js";
import { played } from "./formulas.js";

export class Pool {
  /** @type {Set<string>} */
  out = new Set();
  /** @type {string[]} A name for each rejoin. */
  rejoins = [];

  /**
   * @param {Game} game
   * @param {Map<string, number>} totals The running totals, which a rejoin changes.
   */
  constructor(game, totals) {
    this.game = game;
    this.totals = totals;
    this.putOut(0);
  }

  get stillIn() {
    return [...this.totals.keys()].filter((name) => !this.out.has(name));
  }

  get rejoinAt() {
    const totals = this.stillIn.map((name) => this.totals.get(name) ?? 0);
    return 1 + (totals.length ? Math.max(...totals) : 0);
  }

  get isLate() {
    return this.rejoinAt + this.game.ruleset.first_drop >= (this.game.ruleset.target ?? 0);
  }

  /** @param {RecordedRound} round Lets in those who rejoin with it, and returns any warnings. */
  admit(round) {
    const returning = Object.keys(round.scores).filter((name) => this.out.has(name));
    if (!returning.length) return [];
    const rejoining = returning.filter((name) => played(round).get(name)?.rejoin);
    const intruding = returning.filter((name) => !rejoining.includes(name));
    const { rejoinAt, isLate } = this;
    for (const name of rejoining) {
      this.totals.set(name, rejoinAt);
      this.out.delete(name);
      this.rejoins.push(name);
    }
    const late = `${listed(rejoining)} rejoined at ${rejoinAt}, within one first drop of going out.`;
    return [
      intruding.length
        ? `This round does not count for ${listed(intruding)}, who had gone out.`
        : "",
      rejoining.length && isLate ? late : "",
    ].filter(Boolean);
  }

  /** @param {number} roundsPlayed A player who has left goes out after their last round. */
  putOut(roundsPlayed) {
    const { ruleset, seats, rounds } = this.game;
    if (!ruleset.elimination || !ruleset.target) return;
    for (const { name, presence } of seats) {
      const hasLeft =
        presence === "left" &&
        rounds.findLastIndex(({ scores }) => Object.hasOwn(scores, name)) < roundsPlayed;
      const isThere = roundsPlayed > 0 && (this.totals.get(name) ?? 0) >= ruleset.target;
      if (hasLeft || isThere) this.out.add(name);
    }
  }
}
