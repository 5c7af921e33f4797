/**
 * Starts a game on the phone, without waiting for the server.
 *
 * @import { Ruleset } from "../types.js"
 */

import { today } from "../../words.js";
import { newSeat } from "../scoring/changes.js";
import { rulesOf } from "../scoring/rules.js";
import { sendGame } from "./outbox.js";
import { newId } from "./storage.js";

/**
 * @param {{ruleset: Ruleset, players: string[], dealer: string, title?: string, place: string}} choices
 * @returns {string} The new game's id.
 */
export function startGame({ ruleset, players, dealer, title = "", place }) {
  const details = { title, place, date: today() };
  const id = newId();
  sendGame(
    {
      ...details,
      id,
      version: 0,
      access: "book",
      ruleset,
      seats: players.map((name, number) => newSeat(name, number)),
      rounds: [],
      disputes: [],
      positions: 0,
      ended_at: null,
      chosen_dealer: dealer,
    },
    { ...details, rules: rulesOf(ruleset), players, first_dealer: dealer },
  );
  return id;
}
