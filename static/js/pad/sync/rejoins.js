/**
 * Who rejoins a pool, and so who is dealt in to the next round. A rejoin is part of the round that
 * it comes before. Until that is saved only this phone knows of it, unless it has been handed in.
 *
 * @import { Game } from "../types.js"
 */

import { dealFor, playing } from "../scoring/deal.js";
import { standings } from "../scoring/standings.js";
import { keep, read } from "./storage.js";

/**
 * Returns those who were chosen on this phone to rejoin after this round.
 * @type {(game: Game, after: string | null | undefined) => string[]}
 */
export function chosenToRejoin(game, after) {
  const kept = read(`rejoining.${game.id}`);
  return kept && kept.after === after ? kept.players : [];
}

/** @type {(game: Game) => string[]} */
export function rejoining(game) {
  const chosen = chosenToRejoin(game, game.rounds.at(-1)?.id);
  const handedIn = (game.slips ?? []).flatMap(({ player, entry }) => (entry.rejoin ? player : []));
  // A correction may have raised the figure to the target since the rejoin was chosen.
  const isOn = chosen.length > 0 && standings(game).pool.hasRoomToRejoin;
  return isOn ? [...chosen, ...handedIn] : handedIn;
}

/** @type {(game: Game, players: string[]) => void} */
export function setRejoining(game, players) {
  keep(`rejoining.${game.id}`, { after: game.rounds.at(-1)?.id, players });
}

/** @param {Game} game */
export function dealtIn(game) {
  if (!game.ruleset.elimination) return playing(game);
  const { out } = standings(game).pool;
  return playing(game).filter((name) => !out.has(name) || rejoining(game).includes(name));
}

/** @param {Game} game */
export const nextDeal = (game) => dealFor(game, dealtIn(game));
