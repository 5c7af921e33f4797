/**
 * The writes that are not confirmed yet. They are the end of their game's log on this phone.
 *
 * @import { NewWrite, Write } from "../scoring/writes.js"
 *
 * @typedef {Write & {order: number}} Unsent
 */

import { addsRound, isAboutSlip, roundIdOf } from "../scoring/writes.js";
import { newId } from "./ids.js";
import { forget, groupsOf, keep, keysIn, read } from "./storage.js";

/** Fires "change" with a game's id as its detail, and "added" if there is something new to send. */
export const outboxEvents = new EventTarget();

/** @type {(type: "change" | "added", id: string) => boolean} */
const announce = (type, id) => outboxEvents.dispatchEvent(new CustomEvent(type, { detail: id }));

export const gamesWithUnsent = () => groupsOf("unsent");

/**
 * Returns a game's unsent writes, in the order that they must be sent.
 * @param {string} id
 * @returns {Unsent[]}
 */
export function unsentIn(id) {
  const writes = keysIn(`unsent.${id}`).map(read);
  return writes.sort((one, other) => one.order - other.order || one.op.localeCompare(other.op));
}

/**
 * An op id from a script may hold a dot, which would put its key in another group.
 * @type {(id: string, write: Write) => string}
 */
const keyOf = (id, { op }) => `unsent.${id}.${op.replaceAll(".", "·")}`;

/** @type {(id: string, ...writes: Unsent[]) => void} */
export function put(id, ...writes) {
  for (const write of writes) keep(keyOf(id, write), write);
  announce("change", id);
  if (writes.some(({ refusal }) => !refusal)) announce("added", id);
}

/** @type {(id: string, ...writes: Write[]) => void} */
export function remove(id, ...writes) {
  for (const write of writes) forget(keyOf(id, write));
  announce("change", id);
}

/**
 * Adds writes after all that are waiting, even if the clock has been set back.
 * @type {(id: string, ...writes: NewWrite[]) => void}
 */
export function queue(id, ...writes) {
  const first = Math.max(Date.now(), Math.floor(unsentIn(id).at(-1)?.order ?? 0) + 1);
  put(id, ...writes.map((write, at) => ({ ...withSignature(write), order: first + at })));
}

/**
 * Puts these writes in place of a game's unsent ones. The new are stored before the old go.
 * @type {(id: string, replacements: NewWrite[]) => void}
 */
export function replaceUnsent(id, replacements) {
  const old = unsentIn(id);
  const first = old[0]?.order ?? Date.now();
  const fresh = replacements.map((write, at) => ({
    ...withSignature(write),
    order: first + at / 1000,
  }));
  for (const write of fresh) keep(keyOf(id, write), write);
  remove(id, ...old.filter((write) => !fresh.some(({ op }) => op === write.op)));
}

/** @type {(write: NewWrite) => Write} */
function withSignature(write) {
  const { op = newId(), made_at = Date.now() } = write;
  return { ...write, op, made_at, refusal: undefined };
}

/**
 * Gives up a write, and drops or re-links the later ones that build on it.
 * @type {(id: string, write: Write) => void}
 */
export function discard(id, write) {
  if (write.type === "start") return remove(id, ...unsentIn(id));
  for (const later of unsentIn(id)) {
    if (!addsRound(write) || later.op === write.op) continue;
    const isAfterIt = "after" in later && later.after === write.round;
    if (roundIdOf(later) === write.round || (isAfterIt && isAboutSlip(later))) remove(id, later);
    else if (isAfterIt && write.type === "record") put(id, { ...later, after: write.after });
  }
  remove(id, write);
}
