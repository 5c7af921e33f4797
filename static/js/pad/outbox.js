/**
 * Every write waits here, on the phone, until the server has it.
 *
 * @import { Game, Write } from "./types.js"
 */

import { forget, keep, newId, readAll } from "./storage.js";

/** Fires "change" whenever the outbox changes, and "added" when there is something new to send. */
export const outboxEvents = new EventTarget();

/**
 * @param {string} [game]
 * @returns {Write[]} In the order that they must be sent.
 */
export function writes(game) {
  return readAll("write")
    .filter((write) => game === undefined || write.game === game)
    .sort((one, other) => one.order - other.order || one.op.localeCompare(other.op));
}

/** @param {Write} write */
export function put(write) {
  keep(`write.${write.op}`, write);
  outboxEvents.dispatchEvent(new Event("change"));
  if (!write.refusal) outboxEvents.dispatchEvent(new Event("added"));
}

/** @param {Write} write */
export function remove(write) {
  forget(`write.${write.op}`);
  outboxEvents.dispatchEvent(new Event("change"));
}

// Counted from the queue, not the clock, which can be set back.
const nextOrder = () => (writes().at(-1)?.order ?? 0) + 1;

/**
 * @param {Game} opening
 * @param {object} gameFile
 */
export function startGame(opening, gameFile) {
  put({ op: newId(), order: nextOrder(), game: opening.id, path: "", body: gameFile, opening });
}

/**
 * @param {string} game
 * @param {string} roundId
 * @param {object} body
 */
export function sendRound(game, roundId, body) {
  put({ op: newId(), order: nextOrder(), game, path: `rounds/${roundId}`, body });
}

/**
 * @param {string} game
 * @param {{type: string} & Record<string, unknown>} body
 */
export function sendEvent(game, body, order = nextOrder()) {
  const op = newId();
  put({ op, order, game, path: `events/${op}`, body });
}

/**
 * Send a refused write again, in its place in the queue.
 * @param {Write} write
 * @param {object} body
 */
export function retry({ refusal: _, ...write }, body) {
  put({ ...write, body });
}

/**
 * Give up a write, and mend those behind it that build on it.
 * @param {Write} write
 */
export function discard(write) {
  const roundId = write.path.startsWith("rounds/") ? write.path.split("/")[1] : undefined;
  for (const later of writes(write.game)) {
    if (later.op === write.op) continue;
    if (write.opening || (roundId && later.body.round === roundId)) remove(later);
    else if (roundId && later.body.after === roundId) {
      put({ ...later, body: { ...later.body, after: write.body.after } });
    }
  }
  remove(write);
}
