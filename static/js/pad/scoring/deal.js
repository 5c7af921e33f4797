/**
 * Who is in the game and who deals next, as scorekeeper/rules/game.py works them out.
 *
 * @import { Game, Ruleset } from "../types.js"
 *
 * @typedef {{after: string | null, number?: number}} Place Where a round goes in its game.
 */

import { handWinner } from "./formulas.js";
import { scheduled, traits } from "./rules.js";

/** @param {Game} game */
export const names = (game) => game.seats.map((seat) => seat.name);

/** @param {Game} game */
export const playing = (game) =>
  game.seats.filter((seat) => seat.presence === "playing").map((seat) => seat.name);

/** @param {Game} game */
export const inGame = (game) =>
  game.seats.filter((seat) => seat.presence !== "left").map((seat) => seat.name);

/** @type {(game: Game) => Required<Place>} */
export const nextPlace = ({ rounds }) => ({
  after: rounds.at(-1)?.id ?? null,
  number: rounds.length + 1,
});

/**
 * @param {number} players
 * @param {[number, number][]} steps
 */
const figureFor = (players, steps) =>
  (steps.findLast(([least]) => players >= least) ?? steps[0])[1];

/**
 * Returns the deal of the next round, among these players.
 * @param {Game} game
 * @param {string[]} players
 */
export function dealFor(game, players = playing(game)) {
  const { ruleset, chosen_dealer: chosen } = game;
  const [last, number] = [game.rounds.at(-1), game.rounds.length + 1];
  const from = chosen ?? last?.dealer ?? game.seats[game.seats.length - 1].name;
  let dealer =
    chosen !== null && (players.includes(chosen) || traits(ruleset).everyone_plays)
      ? chosen
      : leftOf(game, from, players);
  if (chosen === null && last && traits(ruleset).winner_deals)
    dealer = handWinner(ruleset, last) ?? last.dealer;
  const headcount = new Set([...inGame(game), ...players]).size;
  const undone = game.undone?.at(-1);
  const isUndone = undone && players.every((name) => Object.hasOwn(undone.scores, name));
  return {
    dealer,
    starter: leftOf(game, dealer, players),
    cards: cardsDealt(ruleset, players.length, number),
    contract:
      number > (ruleset.rounds ?? number) ? "" : (scheduled(ruleset, number).contract ?? ""),
    wild: scheduled(ruleset, number).wild ?? null,
    decks: isUndone && !ruleset.decks ? undone.decks : decksFor(ruleset, headcount),
  };
}

/** @type {(rules: Ruleset, players: number, roundNumber: number) => number} */
export const cardsDealt = (rules, players, roundNumber) =>
  scheduled(rules, roundNumber).cards ?? rules.cards ?? figureFor(players, rules.cards_by_players);

/** @type {(rules: Ruleset, players: number) => number} */
export const decksFor = (rules, players) =>
  rules.decks ?? figureFor(players, rules.decks_by_players);

/** @param {Game} game */
export function rematchDealer(game) {
  return leftOf(game, game.rounds[0]?.dealer ?? dealFor(game).dealer, inGame(game));
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {string[]} players
 */
function leftOf(game, name, players) {
  const seating = names(game);
  const after = seating.indexOf(name) + 1;
  const circle = [...seating.slice(after), ...seating.slice(0, after)];
  return circle.find((other) => players.includes(other)) ?? circle[0];
}

/** @param {Game} game */
export function teamsOf({ seats }) {
  const teams = [...new Set(seats.flatMap(({ team }) => team ?? []))].sort((a, b) => a - b);
  return teams.map((team) => seats.filter((seat) => seat.team === team).map((seat) => seat.name));
}

/**
 * Returns those who win or lose together: the teams, or else each player alone.
 * @param {Game} game
 */
export const sidesOf = (game) =>
  game.seats[0].team == null ? names(game).map((name) => [name]) : teamsOf(game);

/** @type {(game: Game, name: string) => string[]} */
export const sideOf = (game, name) => sidesOf(game).find((side) => side.includes(name)) ?? [name];

/**
 * Returns whether a team has one score, which is stored as that of its first member who plays.
 * @param {Game} game
 */
export const scoresByTeam = (game) => !traits(game.ruleset).has_cards && teamsOf(game).length > 0;

/**
 * Returns those of a round's players for whom something has to be entered.
 * @type {(game: Game, players: string[]) => string[]}
 */
export function scoreHolders(game, players) {
  if (!scoresByTeam(game)) return players;
  return players.filter((name) => sideOf(game, name).find((one) => players.includes(one)) === name);
}

/**
 * Returns those who have this player's score: the player alone, or their team if it has only one.
 * @type {(game: Game, name: string) => string[]}
 */
export const scorerOf = (game, name) => (scoresByTeam(game) ? sideOf(game, name) : [name]);

/** @type {(game: Game, name: string) => string} */
export const scorerName = (game, name) => scorerOf(game, name).join(" & ");

/** @param {Game} game */
export const scorerNames = (game) => [
  ...new Set(names(game).map((name) => scorerName(game, name))),
];

/**
 * Returns figures that are kept by player, under the names that a screen shows them with.
 * @type {(game: Game, points: Map<string, number>) => Map<string, number>}
 */
export function byScorer(game, points) {
  const sums = new Map();
  for (const [name, own] of points) {
    const scorer = scorerName(game, name);
    sums.set(scorer, (sums.get(scorer) ?? 0) + own);
  }
  return sums;
}
