/**
 * What a list needs to know of a game, in the form in which the scorebook lists it.
 *
 * @import { Game, Ruleset, Summary } from "../types.js"
 */

import { names, teamsOf } from "./deal.js";
import { places } from "./places.js";
import { countsLowAces, rulesOf, traits } from "./rules.js";
import { balances } from "./stakes.js";
import { finalTotals, inFront, openDisputes, standings } from "./standings.js";

/** @type {(game: Game) => Summary} */
export function summarise(game) {
  const result = standings(game);
  const { rows, outcome } = result;
  return {
    id: game.id,
    version: game.version,
    binned: game.binned,
    follows: game.follows,
    title: game.title,
    place: game.place,
    date: game.date,
    started_at: game.started_at ? new Date(game.started_at).toISOString() : undefined,
    series: game.series,
    rules: rulesOf(game.ruleset),
    rules_name: game.ruleset.name,
    scoring: scoringOf(game.ruleset),
    players: names(game),
    teams: teamsOf(game),
    scorers: result.scorers,
    totals: Object.fromEntries(finalTotals(game, result)),
    balances: Object.fromEntries(balances(game, result)),
    places: Object.fromEntries(places(game, result)),
    rounds_counted: rows.filter((row) => row.counted).length,
    finished: outcome !== null,
    leaders: inFront(result),
    winners: outcome?.winners ?? [],
    provisional: outcome !== null && openDisputes(game).length > 0,
  };
}

/**
 * Returns the settings that affect scores. They must equal `Ruleset.scoring` in the Python.
 * @param {Ruleset} rules
 */
function scoringOf(rules) {
  if (!traits(rules).has_cards) return [rules.formula, rules.name.toLowerCase()];
  const settings = [
    rules.formula,
    rules.values,
    rules.jokers ? rules.joker_value : null,
    countsLowAces(rules) ? rules.low_ace : null,
    rules.going_rummy,
    rules.out_bonus,
    rules.upcard_rules,
    ...traits(rules).own_rules.map((key) => Reflect.get(rules, key)),
  ];
  return rules.wild_value === null ? settings : [...settings, rules.wild_value];
}
