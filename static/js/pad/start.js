/**
 * Starts a game on the phone, without waiting for the server.
 *
 * @import { Ruleset } from "./types.js"
 */

import { today } from "../words.js";
import { newSeat } from "./changes.js";
import { openGame } from "./navigation.js";
import { startGame } from "./outbox.js";
import { newId } from "./storage.js";

/** @param {Ruleset} ruleset As a game file gives it. */
export function rulesOf({ preset, target, rounds, decks, tie, house }) {
  return { preset, target, rounds, decks, tie, ...house };
}

/**
 * @param {{ruleset: Ruleset, players: string[], dealer: string, title?: string, place: string}} choices
 */
export function start({ ruleset, players, dealer, title = "", place }) {
  const details = { title, place, date: today() };
  const id = newId();
  startGame(
    {
      ...details,
      id,
      version: 0,
      access: "book",
      ruleset,
      seats: players.map((name) => newSeat(name)),
      rounds: [],
      disputes: [],
      positions: 0,
      ended_at: null,
      chosen_dealer: dealer,
    },
    { ...details, rules: rulesOf(ruleset), players, first_dealer: dealer },
  );
  openGame(id);
  return id;
}
