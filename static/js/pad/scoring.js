/**
 * The part of scorekeeper/rules that the pad repeats, so that it never waits for the server.
 * It is pure, and tests/browser/test_differential.py holds it to the Python.
 *
 * Names are users' text, so they key Maps: an object already has a "constructor".
 *
 * @import { Entry, Game, RecordedRound, Round, Ruleset, Side } from "./types.js"
 */

import { RANKS, rankOf } from "../cards.js";

/** @param {number[]} figures */
export const sum = (figures) => figures.reduce((total, figure) => total + figure, 0);

/** @param {string | undefined} written Cards in the server's own form. */
export const cardsIn = (written) => written?.match(/[^\s/]+/g) ?? [];

/** @param {Ruleset} rules */
export const countsTables = (rules) => rules.formula === "table-minus-hand";

/**
 * @param {Ruleset} rules
 * @param {string} card
 */
export const cardValue = (rules, card) => rules.values[RANKS.indexOf(rankOf(card))];

/**
 * @param {Ruleset} rules
 * @param {Entry} entry
 * @param {Side} side
 */
export function sideValue(rules, entry, side) {
  return entry[`${side}_points`] ?? sum(cardsIn(entry[side]).map((card) => cardValue(rules, card)));
}

/** @param {Round} round */
export function played(round) {
  const entries = new Map(Object.entries(round.entries ?? {}));
  if (round.out != null && !entries.has(round.out)) entries.set(round.out, {});
  return entries;
}

/** @param {Round} round */
export function finisher(round) {
  if (round.out !== undefined) return round.out;
  const emptyHanded = [...played(round)].filter(
    ([, entry]) => entry.score === undefined && !entry.hand && !entry.hand_points,
  );
  return emptyHanded.length === 1 ? emptyHanded[0][0] : null;
}

/** @typedef {(rules: Ruleset, round: Round, name: string, entry: Entry) => number} Formula */

/** @type {Record<Ruleset["formula"], Formula>} */
const FORMULAS = {
  "table-minus-hand": (rules, _round, _name, entry) =>
    sideValue(rules, entry, "table") - sideValue(rules, entry, "hand"),

  "winner-takes-hands": (rules, round, name, entry) => {
    const hands = [...played(round).values()].map((other) => sideValue(rules, other, "hand"));
    const own = sideValue(rules, entry, "hand");
    const out = finisher(round);
    if (out !== null) return out === name ? sum(hands) - own : 0;
    if (own > Math.min(...hands)) return 0;
    const sharing = hands.filter((held) => held === own).length;
    return Math.floor(sum(hands.map((held) => held - own)) / sharing);
  },
};

/**
 * @param {Ruleset} rules
 * @param {Round} round
 */
export function scoreRound(rules, round) {
  return new Map(
    [...played(round)].map(([name, entry]) => {
      const points = entry.score ?? FORMULAS[rules.formula](rules, round, name, entry);
      return [name, points + (entry.adjust ?? 0)];
    }),
  );
}

/**
 * @typedef {{ending: "target" | "rounds" | "agreement", winners: string[]}} Outcome
 * @typedef {{round: RecordedRound, totals: Map<string, number>, counted: boolean}} Row
 * @typedef {{rows: Row[], totals: Map<string, number>, outcome: Outcome | null}} Standings
 */

/**
 * @param {Game} game
 * @returns {Standings}
 */
export function standings(game) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  /** @type {(name: string, points: number) => void} */
  const add = (name, points) => totals.set(name, (totals.get(name) ?? 0) + points);
  const seated = () => new Map(game.seats.map(({ name }) => [name, totals.get(name) ?? 0]));
  /** @type {Outcome | null} */
  let outcome = null;
  /** @type {Row[]} */
  const rows = [];
  for (let position = 0; position <= game.positions; position++) {
    if (!outcome) {
      for (const seat of game.seats) {
        if (seat.joined_at === position) add(seat.name, seat.starting_score);
      }
      if (game.ended_at === position) {
        outcome = { ending: "agreement", winners: leaders(game, totals) };
      }
    }
    const round = game.rounds[rows.length];
    if (round?.position !== position) continue;
    const counted = !outcome;
    if (counted) {
      for (const [name, points] of Object.entries(round.scores)) add(name, points);
      outcome = outcomeAfter(game, totals, round, rows.length + 1);
    }
    rows.push({ round, totals: seated(), counted });
  }
  return { rows, totals: seated(), outcome };
}

/**
 * @param {Game} game
 * @param {Map<string, number>} totals
 * @param {RecordedRound} round
 * @param {number} number
 * @returns {Outcome | null}
 */
function outcomeAfter(game, totals, round, number) {
  const { target, rounds, tie } = game.ruleset;
  const winners = leaders(game, totals);
  if (target !== null && Math.max(...totals.values()) >= target) {
    if (winners.length === 1 || tie === "shared") return { ending: "target", winners };
    if (tie === "went-out" && round.out !== null && winners.includes(round.out)) {
      return { ending: "target", winners: [round.out] };
    }
  }
  return rounds !== null && number >= rounds ? { ending: "rounds", winners } : null;
}

/**
 * @param {Game} game
 * @param {Map<string, number>} totals
 */
export function leaders(game, totals) {
  const best = Math.max(...totals.values());
  return names(game).filter((name) => totals.get(name) === best);
}

/** @param {Game} game */
export const names = (game) => game.seats.map((seat) => seat.name);

/** @param {Game} game */
export const openDisputes = (game) => game.disputes.filter((dispute) => !dispute.outcome);

/** @param {Game} game */
export const playing = (game) =>
  game.seats.filter((seat) => seat.presence === "playing").map((seat) => seat.name);

/** @param {Game} game */
export const inGame = (game) =>
  game.seats.filter((seat) => seat.presence !== "left").map((seat) => seat.name);

/**
 * @param {number} players
 * @param {[number, number][]} steps
 */
const figureFor = (players, steps) =>
  (steps.findLast(([least]) => players >= least) ?? steps[0])[1];

/**
 * @param {Game} game
 * @param {string[]} players Those in the round.
 */
export function dealFor(game, players = playing(game)) {
  const { ruleset, chosen_dealer: chosen } = game;
  const last = game.rounds.at(-1)?.dealer ?? game.seats[game.seats.length - 1].name;
  const dealer =
    chosen !== null && players.includes(chosen) ? chosen : leftOf(game, chosen ?? last, players);
  const headcount = new Set([...inGame(game), ...players]).size;
  return {
    dealer,
    starter: leftOf(game, dealer, players),
    cards: figureFor(players.length, ruleset.cards_by_players),
    decks: ruleset.decks ?? figureFor(headcount, ruleset.decks_by_players),
  };
}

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
