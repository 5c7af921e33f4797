/**
 * The standings of a selection of games, as the API's /standings gives them.
 *
 * @import { Game, Ruleset, Summary } from "../types.js"
 * @import { Payment } from "./stakes.js"
 *
 * @typedef {{name: string, games: number, wins: number, points: number | null, balance: number}} Place
 * @typedef {{games: number, players: Place[], payments: Payment[], provisional: boolean}} League
 */

import { nameKey } from "../../words.js";
import { TRAITS } from "../presets.js";
import { names, teamsOf } from "./deal.js";
import { countsLowAces, traits } from "./rules.js";
import { balances, settleUp } from "./stakes.js";
import { finalTotals, openDisputes, standings } from "./standings.js";

/**
 * @param {Summary[]} selected
 * @param {string[]} [spellings] The usual way to write each name.
 * @returns {League}
 */
export function league(selected, spellings = []) {
  const games = selected.filter((game) => game.finished && !game.binned && game.rounds_counted > 0);
  const usual = new Map(spellings.map((name) => [nameKey(name), name]));
  /** @type {Map<string, Place & {points: number}>} */
  const places = new Map();
  for (const game of games) {
    const gains = new Map(Object.entries(game.balances ?? {}));
    for (const seated of game.scorers ?? game.players) {
      const [key, name] = [nameKey(seated), usual.get(nameKey(seated)) ?? seated];
      const place = places.get(key) ?? { name, games: 0, wins: 0, points: 0, balance: 0 };
      place.games++;
      place.wins += Number(game.winners.includes(seated));
      place.points += game.totals[seated];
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

/** @param {Game} game What the server would list of it. */
export function summarise(game) {
  const result = standings(game);
  const { rows, outcome } = result;
  return {
    id: game.id,
    version: game.version,
    binned: game.binned,
    title: game.title,
    date: game.date,
    series: game.series,
    rules_name: game.ruleset.name,
    scoring: scoringOf(game.ruleset),
    players: names(game),
    teams: teamsOf(game),
    scorers: result.scorers,
    totals: Object.fromEntries(finalTotals(game, result)),
    balances: Object.fromEntries(balances(game, result)),
    rounds_counted: rows.filter((row) => row.counted).length,
    finished: outcome !== null,
    winners: outcome?.winners ?? [],
    provisional: outcome !== null && openDisputes(game).length > 0,
  };
}

/** @param {Ruleset} rules It must equal `Ruleset.scoring` in the Python. */
const scoringOf = (rules) => [
  rules.formula,
  rules.values,
  rules.jokers ? rules.joker_value : null,
  countsLowAces(rules) ? rules.low_ace : null,
  rules.going_rummy,
  rules.out_bonus,
  rules.upcard_rules,
  ...Object.keys(traits(rules).own_rules).map((key) => Reflect.get(rules, key)),
];
