/**
 * A game's log is its start and then every write, in order. The game is what they add up to.
 *
 * @import { Game } from "../types.js"
 * @import { NewWrite, Write } from "./writes.js"
 */

import { applyWrite } from "./changes.js";
import { openingOf } from "./game-file.js";
import { withPresentNames } from "./renames.js";
import { roundIn } from "./rounds.js";

/**
 * Applies a write that may call a player by a name which they have since lost.
 * @type {(game: Game, write: NewWrite) => Game}
 */
export const applyAsNamedNow = (game, write) => applyWrite(game, withPresentNames(game, write));

/**
 * Returns each write after the start with the game before and after it.
 * @type {(id: string, log: Write[]) => {opening: Game | null, steps: {write: Write, before: Game, after: Game}[]}}
 */
export function walk(id, [start, ...writes]) {
  if (start?.type !== "start") return { opening: null, steps: [] };
  const opening = { ...openingOf(id, start.file), started_at: start.made_at };
  /** @type {Game} */
  let game = opening;
  const steps = writes.map((write) => {
    const before = game;
    game = applyAsNamedNow(game, write);
    return { write, before, after: game };
  });
  return { opening, steps };
}

/**
 * Returns the game that a log makes, or null if the log lacks its start.
 * @type {(id: string, log: Write[]) => Game | null}
 */
export function replay(id, log) {
  const { opening, steps } = walk(id, log);
  return steps.at(-1)?.after ?? opening;
}

/**
 * Gives each write of a log what its maker knew, which is needed to line it up with another copy.
 * @type {(id: string, log: Write[]) => Write[]}
 */
export function withContexts(id, log) {
  const { opening, steps } = walk(id, log);
  if (!opening) return log;
  const writes = steps.map(({ write, before }) => {
    if (!("round" in write) || write.type === "insert") return write;
    const about = write.type === "record" ? before.undone?.at(-1)?.id : write.round;
    const known = roundIn(before, about) ?? before.voided?.find((one) => one.id === about)?.content;
    return { ...write, known, number: before.rounds.length + 1 };
  });
  return [log[0], ...writes];
}

/** @param {Write[]} log */
export const opsIn = (log) => new Set(log.map(({ op }) => op));
