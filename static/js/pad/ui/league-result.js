/**
 * Standings in the form in which a result is sent.
 *
 * @import { League, Place } from "../scoring/league.js"
 * @import { Payment } from "../scoring/stakes.js"
 * @import { Result } from "./picture.js"
 */

import { counted, gain, money, whoLeads } from "../../words.js";

export const PROVISIONAL = "Provisional, while a dispute is open";

/** @param {Payment} payment */
export const whoPays = ({ from, to, amount }) => `${from} pays ${to} ${money(amount)}`;

/** @type {(name: string, table: League, caveats?: string[]) => Result} */
export function leagueResult(name, { games, players, payments, provisional }, caveats = []) {
  /** @param {Place} place */
  const figure = ({ wins, balance }) =>
    counted(wins, "win") + (payments.length ? `, ${gain(balance)}` : "");
  return {
    heading: name,
    about: [whoLeads(players, "the standings"), `After ${counted(games, "game")}`],
    rows: players.map((place) => ({
      name: place.name,
      figure: figure(place),
      leads: place.wins === players[0].wins,
    })),
    notes: [...payments.map(whoPays), ...(provisional ? [PROVISIONAL] : []), ...caveats],
  };
}
