/**
 * Starts a game on the phone, without waiting for the scorebook.
 *
 * @import { Game, GameFile } from "../types.js"
 */

import { nameKey, today } from "../../words.js";
import { inGame, names, rematchDealer, teamsOf } from "../scoring/deal.js";
import { rulesetFrom } from "../scoring/house-rules.js";
import { rulesOf } from "../scoring/rules.js";
import { summaries } from "./games.js";
import { idFrom, newId } from "./ids.js";
import { queue } from "./outbox.js";
import { ownSummaries } from "./records.js";

/**
 * Starts a game, and returns its id. Two phones that start one rematch give it the same id and the
 * same first op, so the scorebook takes the second for a repeat.
 * @param {GameFile} file
 * @param {Game} [rematchOf]
 */
export function startGame(file, rematchOf) {
  const id = rematchOf ? rematchId(rematchOf, file) : newId();
  const isStarted = ownSummaries.has(id);
  if (!isStarted)
    queue(id, { type: "start", op: id, file: { ...file, date: today(), follows: rematchOf?.id } });
  return id;
}

/** @type {(game: Game, file: GameFile) => string} */
function rematchId(game, { players, rules = {}, teams = [] }) {
  const written = [rules, rulesOf(game.ruleset)].map((one) =>
    JSON.stringify(rulesOf(rulesetFrom(one))),
  );
  // Rounds that were played under other rules cannot be one game with those of a plain rematch.
  const otherRules = written[0] === written[1] ? "" : written[0];
  const sides = teams.map((team) => team.map(nameKey).sort()).sort();
  const known = [...(game.rematches ?? []), ...summaries(), ...summaries({ binned: true })];
  for (let count = 0; ; count++) {
    const id = idFrom(game.id, players.map(nameKey).sort(), sides, otherRules, count);
    if (!known.some((one) => one.id === id && !isInPlay(one))) return id;
  }
}

/** @param {{in_play?: boolean, finished?: boolean, binned?: boolean}} game */
const isInPlay = ({ in_play, finished, binned }) => in_play ?? !(finished || binned);

/**
 * Returns the rematch of this game that is being played, whichever phone started it.
 * @type {(game: Game) => {id: string, may_open: boolean} | undefined}
 */
export function rematchInPlay(game) {
  const listed = [...summaries(), ...summaries({ binned: true })].filter(
    (one) => one.follows === game.id,
  );
  const own = listed.find(isInPlay);
  if (own) return { id: own.id, may_open: true };
  return game.rematches?.findLast(
    ({ id, in_play }) => in_play && !listed.some((one) => one.id === id),
  );
}

/**
 * Returns a game with the same players and rules again, and the first deal moved on.
 * @type {(game: Game) => GameFile}
 */
export function sameAgain(game) {
  const { place, series, stake } = game;
  const players = inGame(game).length > 1 ? inGame(game) : names(game);
  const teams = teamsOf(game)
    .map((team) => team.filter((name) => players.includes(name)))
    .filter((team) => team.length);
  const rules = rulesOf(game.ruleset);
  return {
    players,
    rules,
    teams: teams.length > 1 ? teams : undefined,
    first_dealer: rematchDealer(game),
    place,
    series,
    stake,
  };
}
