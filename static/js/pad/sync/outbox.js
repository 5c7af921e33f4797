/**
 * Every write waits here, on the phone, until the server has it.
 *
 * @import { Game, Write } from "../types.js"
 */

import { signer } from "./signer.js";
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

/** @param {Omit<Write, "op" | "order"> & Partial<Write>} write */
function add(write) {
  // The new write goes after all that are waiting, even if the clock has been set back.
  const order = Math.max(Date.now(), (writes().at(-1)?.order ?? 0) + 1);
  put({ op: newId(), order, by: signer(), ...write });
}

/**
 * @param {Game} opening
 * @param {object} gameFile
 */
export function sendGame(opening, gameFile) {
  add({ game: opening.id, path: "", body: gameFile, opening });
}

/**
 * @param {string} game
 * @param {string} roundId
 * @param {object} body
 * @param {Partial<Write>} extra
 */
export function sendRound(game, roundId, body, extra = {}) {
  add({ game, path: `rounds/${roundId}`, body, ...extra });
}

/**
 * @param {string} game
 * @param {{type: string} & Record<string, unknown>} body
 * @param {Partial<Write>} extra
 */
export function sendEvent(game, body, extra = {}) {
  const op = newId();
  add({ op, game, path: `events/${op}`, body, ...extra });
}

/** @param {Omit<Write, "order">} write A write from a file. It is skipped if already here. */
export function adopt(write) {
  if (!writes(write.game).some(({ op }) => op === write.op)) add(write);
}

/**
 * Send a refused write again, in its place in the queue.
 * @param {Write} write
 * @param {object} body
 * @param {Partial<Write>} extra
 */
export function retry({ refusal: _, ...write }, body, extra = {}) {
  put({ ...write, ...extra, body, by: signer() });
}

/**
 * Give up a write, and mend those behind it that build on it.
 * @param {Write} write
 */
export function discard(write) {
  const roundId = "after" in write.body ? write.path.split("/")[1] : undefined;
  for (const later of writes(write.game)) {
    if (later.op === write.op) continue;
    if (!write.path || (roundId && (later.body.round === roundId || later.path === write.path)))
      remove(later);
    else if (roundId && later.body.after === roundId) {
      put({ ...later, body: { ...later.body, after: write.body.after } });
    }
  }
  remove(write);
}
