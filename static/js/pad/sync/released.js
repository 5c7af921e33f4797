/**
 * Takes over the games and unsent writes that releases 0.1.0 and 0.2.0 stored. It runs at every
 * start, since a tab with the old pad may still be open, and may go on writing those keys.
 *
 * @import { Game } from "../types.js"
 */

import { presetNamed } from "../scoring/house-rules.js";
import { parseWrite } from "../scoring/writes.js";
import { remember } from "./games.js";
import { put } from "./outbox.js";
import { loadRecord } from "./records.js";
import { forget, keysIn, read } from "./storage.js";

export async function takeOverReleasedGames() {
  for (const key of keysIn("game")) {
    const game = read(key);
    const known = game && (await loadRecord(game.id));
    const isNewer = game && (!known || game.version > known.game.version);
    // A copy without a log stands for its rounds alone, until the scorebook sends the log.
    if (!isNewer || (await remember({ id: game.id, game: withPresentRules(game), log: null })))
      forget(key);
  }
  for (const key of keysIn("write")) {
    const old = read(key);
    put(old.game, {
      ...parseWrite({ made_at: old.order, ...old }),
      order: old.order,
      number: old.number,
      known: old.round,
      is_from_file: old.foreign,
      // Release 0.1.0 kept a conflict as a refusal. Sending that write again lines it up.
      refusal: old.refusal?.code === "conflict" ? undefined : old.refusal?.message,
    });
    forget(key);
  }
  // An open question is asked again when the scorebook next answers, and a rematch is now recorded.
  for (const key of [...keysIn("meeting"), ...keysIn("rematch")]) forget(key);
}

/**
 * Those releases knew fewer house rules, so each newer one is as the game's preset has it.
 * @type {(game: Game) => Game}
 */
const withPresentRules = (game) => ({
  ...game,
  ruleset: { ...presetNamed(game.ruleset.preset), ...game.ruleset },
});
