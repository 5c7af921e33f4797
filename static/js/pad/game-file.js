/** Saves a game from this phone as a game file, unsent rounds and all. */

import { h } from "../dom.js";
import { applyWrite } from "./changes.js";
import { serverGame } from "./games.js";
import { writes } from "./outbox.js";
import { names, played, playing } from "./scoring.js";

/** @param {string} id */
export function saveGameFile(id) {
  const queue = writes(id);
  const known = serverGame(id) ?? queue[0]?.opening;
  if (!known) return;
  const game = queue.reduce(applyWrite, known);
  // A game file has no starting scores: each goes into its player's first round.
  const owed = new Map(game.seats.map((seat) => [seat.name, seat.starting_score]));
  const rounds = game.rounds.map((round) => {
    const entries = [...played(round)].map(([name, entry]) => {
      const adjust = (entry.adjust ?? 0) + (owed.get(name) ?? 0);
      owed.delete(name);
      return [name, { ...entry, adjust: adjust || undefined }];
    });
    const { id, out, dealer, decks, note } = round;
    return { id, out, dealer, decks, note, entries: Object.fromEntries(entries) };
  });
  const { preset, target, rounds: limit, decks, tie } = game.ruleset;
  const file = {
    format: 1,
    id,
    title: game.title,
    place: game.place,
    date: game.date,
    rules: { preset, target, rounds: limit, decks, tie },
    players: names(game),
    away: names(game).filter((name) => !playing(game).includes(name)),
    ended: game.ended_at !== null,
    rounds,
  };
  const href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 1)]));
  h("a", { href, download: `rummy-${game.date}.json` }).click();
}
