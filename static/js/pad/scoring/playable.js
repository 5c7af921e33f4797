/**
 * Why a game cannot be played, said before it is started.
 *
 * @import { Ruleset } from "../types.js"
 */

import { DECK } from "../../cards.js";
import { counted } from "../../words.js";
import { cardsDealt, decksFor } from "./deal.js";
import { isWild, ranksIn, traits } from "./rules.js";

/**
 * Returns what keeps these rules from being scored, if anything does.
 * @type {(rules: Ruleset, players: number, teams?: string[][]) => string | undefined}
 */
export function whyUnscorable(rules, players, teams = []) {
  if (players < 2 || players > rules.most_players) {
    const allowed = rules.most_players > 2 ? `2 to ${rules.most_players}` : 2;
    return `${rules.name} is for ${allowed} players, not ${players}.`;
  }
  if (rules.elimination && !rules.target) return "Players go out at the target, so give one.";
  if (DECK.every((card) => isWild(rules, card))) return "Not every card can be wild.";
  if (teams.length === 1) return "Put the players in two or more teams.";
  if (teams.length && !takesTeams(rules)) {
    const why = rules.elimination ? "players go out one by one" : "one player takes the points";
    return `${rules.name} cannot be played in teams, since ${why}.`;
  }
}

/** @param {Ruleset} rules */
export const takesTeams = (rules) => traits(rules).takes_teams && !rules.elimination;

/** @type {typeof whyUnscorable} */
export function whyUnplayable(rules, players, teams) {
  if (rules.must_go_out && !rules.target) return "Going out to win needs a score to play to.";
  return whyUnscorable(rules, players, teams) ?? whyUndealable(rules, players);
}

/** @type {(rules: Ruleset, players: number) => string | undefined} */
function whyUndealable(rules, players) {
  if (!traits(rules).has_cards) return undefined;
  const decks = decksFor(rules, players);
  const pack = decks * (ranksIn(rules).length * rules.suits + rules.jokers);
  const played = rules.schedule.slice(0, rules.rounds ?? undefined);
  const deals = [1, ...played.map((_, index) => index + 1)].map((number) =>
    cardsDealt(rules, players, number),
  );
  const most = Math.max(...deals);
  if (players * most < pack) return undefined;
  return `${counted(decks, "deck")} cannot deal ${most} cards each to ${players} players. Add a deck, or deal fewer cards.`;
}
