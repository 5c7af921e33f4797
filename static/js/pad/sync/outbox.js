/**
 * Every write waits here, on the phone, until the server has it.
 *
 * @import { Write } from "../types.js"
 * @import { NewWrite } from "./writes.js"
 */

import { forget, keep, newId, readAll } from "./storage.js";
import { addsRound, eventWrite, isSlip, roundIdOf } from "./writes.js";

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

/**
 * @param {string} game
 * @param {NewWrite} write
 */
export function queue(game, write) {
  // The new write goes after all that are waiting, even if the clock has been set back.
  const order = Math.max(Date.now(), Math.floor(writes().at(-1)?.order ?? 0) + 1);
  put(completed(game, write, order));
}

/**
 * Puts these writes in place of a game's unsent ones. The new are stored before the old are removed.
 * @param {string} game
 * @param {NewWrite[]} replacements
 */
export function replaceWrites(game, replacements) {
  const old = writes(game);
  const first = old[0]?.order ?? Date.now();
  const fresh = replacements.map((write, index) => completed(game, write, first + index / 1000));
  for (const write of fresh) keep(`write.${write.op}`, write);
  for (const write of old) if (!fresh.some(({ op }) => op === write.op)) remove(write);
}

/** @type {(game: string, write: NewWrite, order: number) => Write} */
export function completed(game, { refusal: _, ...write }, order) {
  const op = write.op ?? newId();
  const path = write.path.startsWith("events/") ? `events/${op}` : write.path;
  return { ...write, op, game, path, order, made_at: write.made_at ?? write.order ?? Date.now() };
}

/**
 * @param {string} game
 * @param {string} roundId
 * @param {object} body
 * @param {Partial<Write>} extra
 */
export function sendRound(game, roundId, body, extra = {}) {
  queue(game, { path: `rounds/${roundId}`, body, ...extra });
}

/**
 * @param {string} game
 * @param {{type: string} & Record<string, unknown>} body
 * @param {Partial<Write>} extra
 */
export function sendEvent(game, body, extra = {}) {
  queue(game, { ...eventWrite(body), ...extra });
}

/** @param {Omit<Write, "order">} write A write from a file. It is skipped if already here. */
export function adopt(write) {
  if (!writes(write.game).some(({ op }) => op === write.op)) queue(write.game, write);
}

/**
 * Send a refused write again, in its place in the queue.
 * @param {Write} write
 * @param {object} body
 * @param {Partial<Write>} extra
 */
export function retry({ refusal: _, ...write }, body, extra = {}) {
  put({ ...write, ...extra, body });
}

/**
 * Give up a write, and mend those behind it that build on it.
 * @param {Write} write
 */
export function discard(write) {
  const roundId = addsRound(write) && roundIdOf(write);
  for (const later of writes(write.game)) {
    if (later.op === write.op) continue;
    if (!write.path || (roundId && roundIdOf(later) === roundId)) remove(later);
    else if (roundId && later.body.after === roundId) {
      if (isSlip(later)) remove(later);
      else put({ ...later, body: { ...later.body, after: write.body.after } });
    }
  }
  remove(write);
}
