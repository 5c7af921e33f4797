/**
 * Starts a game and opens it. A phone that goes on to a rematch still knows whose it is.
 *
 * @import { Game, GameFile } from "../types.js"
 */

import { myPlayers, setMyPlayers } from "../sync/own-slips.js";
import { startGame } from "../sync/start.js";
import { openGame } from "../ui/navigation.js";

/** @type {(file: GameFile, rematchOf?: Game) => void} */
export function beginGame(file, rematchOf) {
  const id = startGame(file, rematchOf);
  if (rematchOf) goToRematch(rematchOf, id);
  else openGame(id);
}

/** @type {(game: Game, id: string) => void} */
export function goToRematch(game, id) {
  if (myPlayers(game).length) setMyPlayers({ id }, myPlayers(game));
  openGame(id);
}
