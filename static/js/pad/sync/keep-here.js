/**
 * With no scorebook, nobody confirms a write. It leaves the outbox once it is in its game's log on
 * the disk. This file does that, and watches how much room the phone has left.
 */

import { applyAsNamedNow, opsIn, replay } from "../scoring/log.js";
import { parseWrite, toJson } from "../scoring/writes.js";
import { openConflict } from "./conflict.js";
import { ownSummaryOf } from "./games.js";
import { remove, unsentIn } from "./outbox.js";
import { changeRecord } from "./records.js";

const LEAST_FREE_BYTES = 2 * 1024 * 1024;

/** `isFull` is set when a write has failed, and `isLow` well before one would. */
export const room = { isFull: false, isLow: false };

/** @param {string} id */
export async function keepHere(id) {
  while (unsentIn(id).length && !openConflict(id)) {
    const writes = unsentIn(id);
    const isStored = await changeRecord(id, (old) => {
      const logged = opsIn(old?.log ?? []);
      const fresh = writes.filter(({ op }) => !logged.has(op));
      const game = old ? fresh.reduce(applyAsNamedNow, old.game) : replay(id, fresh);
      const log = [...(old?.log ?? []), ...fresh.map((write) => parseWrite(toJson(write)))];
      return game && { record: { id, log, game }, summary: ownSummaryOf(game, log.length) };
    });
    room.isFull = !isStored;
    if (!isStored) return;
    remove(id, ...writes);
  }
}

export async function measureRoom() {
  const { quota = Infinity, usage = 0 } =
    (await navigator.storage?.estimate?.().catch(() => null)) ?? {};
  room.isLow = quota - usage < LEAST_FREE_BYTES;
}
