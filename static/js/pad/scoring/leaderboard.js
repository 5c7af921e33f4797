/**
 * The standings of a selection of games, as the API's /standings gives them.
 *
 * @import { Summary } from "../types.js"
 * @import { Payment } from "./stakes.js"
 *
 * @typedef {{name: string, games: number, wins: number, points: number | null, balance: number}} Standing
 * @typedef {{games: number, players: Standing[], payments: Payment[], provisional: boolean}} Leaderboard
 */

import { nameKey } from "../../words.js";
import { TRAITS } from "../presets.js";
import { sum } from "./formulas.js";
import { settleUp } from "./stakes.js";

/**
 * Returns the standings of these games, with each name as `spellings` has it.
 * @param {Summary[]} selected
 * @param {string[]} [spellings]
 * @returns {Leaderboard}
 */
export function leaderboard(selected, spellings = []) {
  const games = selected.filter(countsInStandings);
  const usual = new Map(spellings.map((name) => [nameKey(name), name]));
  /** @type {Map<string, Standing & {points: number}>} */
  const places = new Map();
  for (const game of games) {
    const gains = new Map(Object.entries(game.balances ?? {}));
    for (const seated of game.scorers ?? game.players) {
      const [key, name] = [nameKey(seated), usual.get(nameKey(seated)) ?? seated];
      const place = places.get(key) ?? { name, games: 0, wins: 0, points: 0, balance: 0 };
      place.games++;
      if (game.winners.includes(seated)) place.wins++;
      place.points += pointsOf(game, seated);
      place.balance += gains.get(seated) ?? 0;
      places.set(key, place);
    }
  }
  const areAlike = new Set(games.map(({ scoring }) => JSON.stringify(scoring))).size === 1;
  const formula = areAlike && TRAITS[String(games[0].scoring?.[0])];
  const sign = formula ? (formula.lowest_wins ? -1 : 1) : 0;
  const players = [...places]
    .sort(
      ([key, a], [other, b]) =>
        b.wins - a.wins ||
        a.games - b.games ||
        sign * (b.points - a.points) ||
        (key < other ? -1 : 1),
    )
    .map(([, place]) => ({ ...place, points: sign ? place.points : null }));
  const payments = settleUp(players.map(({ name, balance }) => [name, balance]));
  return {
    games: games.length,
    players,
    payments,
    provisional: games.some((game) => game.provisional),
  };
}

/**
 * Returns a player's total in a game. Where a team has one score, each member has the team's.
 * @type {(game: Summary, name: string) => number}
 */
function pointsOf(game, name) {
  const hasCards = TRAITS[String(game.scoring?.[0])]?.has_cards ?? true;
  return hasCards ? game.totals[name] : sideTotal(game, name);
}

/** @type {(game: Summary, name: string) => string[]} */
const sideIn = (game, name) => game.teams?.find((team) => team.includes(name)) ?? [name];

/** @type {(game: Summary, name: string) => number} */
export const sideTotal = (game, name) =>
  sum(sideIn(game, name).map((member) => game.totals[member]));

/**
 * Returns how often a player finished ahead of each rival, and behind. Partners are no rivals.
 * @type {(selected: Summary[], name: string) => {rival: string, ahead: number, behind: number, games: number}[]}
 */
export function headToHead(selected, name) {
  const records = new Map();
  for (const game of selected.filter(countsInStandings)) {
    const [scorers, places] = [game.scorers ?? [], game.places ?? {}];
    const own = scorers.find((one) => nameKey(one) === nameKey(name));
    if (own === undefined) continue;
    for (const rival of scorers.filter((other) => !sideIn(game, own).includes(other))) {
      const record = records.get(nameKey(rival)) ?? { rival, ahead: 0, behind: 0, games: 0 };
      record.games++;
      if (places[own] < places[rival]) record.ahead++;
      if (places[own] > places[rival]) record.behind++;
      records.set(nameKey(rival), record);
    }
  }
  return [...records.values()].sort((one, other) => other.games - one.games);
}

/** @param {Summary} game */
const countsInStandings = (game) => game.finished && !game.binned && game.rounds_counted > 0;
