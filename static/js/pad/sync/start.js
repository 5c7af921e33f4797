/**
 * Starts a game on the phone, without waiting for the server.
 *
 * @import { Game, Ruleset } from "../types.js"
 * @import { NewWrite } from "./writes.js"
 */

import { today } from "../../words.js";
import { newSeat } from "../scoring/changes.js";
import { names, teamsOf } from "../scoring/deal.js";
import { rulesOf } from "../scoring/rules.js";
import { isOwner } from "./games.js";
import { queue } from "./outbox.js";
import { newId } from "./storage.js";

/**
 * A game before its first round.
 * @param {Pick<Game, "ruleset" | "place" | "series" | "stake"> & {players: string[], dealer: string, title?: string, teams?: string[][]}} choices
 * @returns {Game}
 */
export function openingOf({
  ruleset,
  players,
  dealer,
  title = "",
  place,
  series,
  stake,
  teams = [],
}) {
  return {
    id: newId(),
    version: 0,
    access: isOwner() ? "book" : "score",
    series,
    stake,
    title,
    place,
    date: today(),
    started_at: Date.now(),
    ruleset,
    seats: players.map((name, number) => ({
      ...newSeat(name, number),
      team: teams.length ? teams.findIndex((team) => team.includes(name)) : null,
    })),
    rounds: [],
    disputes: [],
    positions: 0,
    ended_at: null,
    chosen_dealer: dealer,
  };
}

/** @param {Game} opening */
export const startGame = (opening) => queue(opening.id, openingWrite(opening));

/** @type {(opening: Game) => NewWrite} The write that starts this game in the scorebook. */
export const openingWrite = (opening) => ({
  path: "",
  body: { ...setUpOf(opening), first_dealer: opening.chosen_dealer },
  opening,
  made_at: opening.started_at,
});

/** @param {Game} game What a game file says of it before any round. */
export function setUpOf(game) {
  const { title, place, date, series, stake, ruleset } = game;
  const teams = teamsOf(game).length ? teamsOf(game) : undefined;
  return {
    title,
    place,
    date,
    series,
    stake,
    rules: rulesOf(ruleset),
    players: names(game),
    teams,
  };
}
