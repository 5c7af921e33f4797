/**
 * Whose phone this is, and the slips that it has handed in. It keeps a copy of each until a round
 * is saved that agrees with it, or its player lets it go.
 *
 * @import { Place } from "../scoring/deal.js"
 * @import { Game, Slip } from "../types.js"
 *
 * @typedef {Place & {id: string, slip: Slip}} Copy
 */

import { nameKey } from "../../words.js";
import { names, nextPlace, scoreHolders, scorerOf } from "../scoring/deal.js";
import { withPresentNames } from "../scoring/renames.js";
import { isSameEntry } from "../scoring/rounds.js";
import { agrees, indexOf, slipOf } from "../scoring/slip-agreement.js";
import { newId } from "./ids.js";
import { queue } from "./outbox.js";
import { dealtIn } from "./rejoins.js";
import { seriesNamed } from "./series.js";
import { keep, read } from "./storage.js";

/**
 * The keys under which a choice of players is kept. One that is made in a series holds for all its
 * games, whatever the series was called at the time.
 * @param {Pick<Game, "id" | "series">} game
 */
function choiceKeys({ id, series }) {
  const seriesNames = series ? [series, ...(seriesNamed(series)?.former_names ?? [])] : [];
  return [...seriesNames.map((name) => `me.series ${nameKey(name)}`), `me.${id}`];
}

/** @type {(game: Game) => string[]} */
export function myPlayers(game) {
  const choice = choiceKeys(game).map(read).find(Boolean) ?? { players: [] };
  const chosen = withPresentNames(game, choice).players.map(nameKey);
  return names(game).filter((name) => chosen.includes(nameKey(name)));
}

/**
 * Returns the players whose slips this phone hands in. A team that has one score has one slip.
 * @type {(game: Game) => string[]}
 */
export function mySlipOwners(game) {
  const mine = myPlayers(game);
  if (!mine.length) return [];
  return scoreHolders(game, dealtIn(game)).filter((holder) =>
    scorerOf(game, holder).some((name) => mine.includes(name)),
  );
}

/** @type {(game: Pick<Game, "id" | "series">, players: string[]) => void} */
export function setMyPlayers(game, players) {
  for (const key of choiceKeys(game)) keep(key, { players });
}

/** @type {(game: Game) => Copy[]} */
const copiesIn = (game) => withPresentNames(game, read(`handed.${game.id}`) ?? []);

/** @type {(game: Game, isDone: (copy: Copy) => boolean) => void} */
export function forgetCopies(game, isDone) {
  const rest = copiesIn(game).filter((copy) => !isDone(copy));
  if (rest.length < copiesIn(game).length) keep(`handed.${game.id}`, rest.length ? rest : null);
}

/**
 * Keeps a copy of a slip, and sends it unless its round has been saved already.
 * @type {(game: Game, slip: Slip, place: Place) => void}
 */
export function handIn(game, slip, { after, number }) {
  const [id, at] = [newId(), indexOf(game, { after, number })];
  forgetCopies(game, (copy) => copy.slip.player === slip.player && indexOf(game, copy) === at);
  keep(`handed.${game.id}`, [...copiesIn(game), { id, slip, after, number }]);
  if (at !== game.rounds.length) return;
  queue(game.id, { type: "slip", id, slip, after: nextPlace(game).after });
}

/** @type {(game: Game, player: string) => void} */
export function withdrawSlip(game, player) {
  forgetCopies(
    game,
    (copy) => copy.slip.player === player && indexOf(game, copy) === game.rounds.length,
  );
  queue(game.id, { type: "withdraw_slip", id: newId(), player, after: nextPlace(game).after });
}

/** @type {(game: Game, copy: Copy) => boolean} */
function isSaved(game, copy) {
  const round = game.rounds[indexOf(game, copy)];
  return round !== undefined && agrees(game.ruleset, copy.slip, round);
}

/** @param {Game} game */
export const forgetSavedCopies = (game) => forgetCopies(game, (copy) => isSaved(game, copy));

/**
 * Returns whether the game still has this slip, which another phone may have replaced.
 * @type {(game: Game, slip: Slip) => boolean}
 */
function isWaiting(game, { player, entry }) {
  const waiting = slipOf(game, player);
  return waiting !== undefined && isSameEntry(waiting.entry, entry);
}

/**
 * Returns the copies of slips that are neither waiting for their round nor in it.
 * @param {Game} game
 */
export const strayCopies = (game) =>
  copiesIn(game).filter((copy) =>
    indexOf(game, copy) === game.rounds.length ? !isWaiting(game, copy.slip) : !isSaved(game, copy),
  );
