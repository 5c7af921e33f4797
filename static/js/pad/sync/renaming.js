/** Renames a player in all their games, on a pad that has no scorebook to do it. */

import { sameName } from "../../words.js";
import { heldGames } from "./games.js";
import { keepHere } from "./keep-here.js";
import { queue } from "./outbox.js";

/**
 * Giving a player the name of another makes them one person, unless they ever sat in one game.
 * @param {string} oldName
 * @param {string} newName
 * @returns {Promise<string | undefined>} The problem, if nothing was renamed.
 */
export async function renamePlayer(oldName, newName) {
  const theirs = [...heldGames(), ...heldGames({ binned: true })].flatMap(({ id, players }) => {
    const name = players.find((player) => sameName(player, oldName));
    return name === undefined || name === newName
      ? []
      : { id, name, others: players.filter((one) => one !== name) };
  });
  if (theirs.some(({ others }) => others.some((other) => sameName(other, newName)))) {
    return `${oldName} and ${newName} have played in the same game, so they are two people.`;
  }
  for (const { id, name } of theirs) queue(id, { type: "rename", name, to: newName });
  for (const { id } of theirs) await keepHere(id);
}
