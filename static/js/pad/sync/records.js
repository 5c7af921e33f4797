/**
 * The games that this phone holds. They live in IndexedDB alone, and are read one at a time. Only
 * their small summaries are all read at the start, so that a list replays nothing.
 *
 * @import { Write } from "../scoring/writes.js"
 * @import { Game, Summary } from "../types.js"
 *
 * @typedef {object} GameRecord
 * @property {string} id
 * @property {Write[] | null} log The confirmed writes. A copy from an earlier release has none.
 * @property {Game} game The scorebook's scoring of those writes.
 * @property {string} [token] The scorebook's name for the log as far as this phone has it.
 * @property {boolean} [is_in_bin] The scorebook no longer sends the game, since it is in the bin.
 *
 * @typedef {Summary & {seen: number}} OwnSummary
 */

import { Database } from "./database.js";
import { STORAGE_NAME } from "./site.js";

const database = new Database(`${STORAGE_NAME}-games`, { records: "id", summaries: "id" });

/** Fires "stored", with a game's id as its detail, once a change to that game is on the disk. */
export const recordEvents = new EventTarget();

/** @type {Map<string, GameRecord | null>} The games that have been read. Null is one not held. */
const records = new Map();
/** @type {Map<string, OwnSummary>} */
export const ownSummaries = new Map();

/** @type {<T>(work: (transaction: IDBTransaction) => IDBRequest<T>) => Promise<T | undefined>} */
const reading = (work) => database.run("readonly", work).catch(() => undefined);

export async function openRecords() {
  for (const summary of (await reading((all) => all.objectStore("summaries").getAll())) ?? []) {
    ownSummaries.set(summary.id, summary);
  }
}

/** @param {string} id */
export const isLoaded = (id) => records.has(id);

/**
 * Returns a game that has been loaded, or null.
 * @param {string} id
 */
export const recordOf = (id) => records.get(id) ?? null;

/** @param {string} id */
export async function loadRecord(id) {
  if (!isLoaded(id)) {
    const record = await reading((all) => all.objectStore("records").get(id));
    if (!isLoaded(id)) records.set(id, record ?? null);
  }
  return recordOf(id);
}

/**
 * Reads a game again after another tab has changed it.
 * @param {string} id
 */
export async function reloadRecord(id) {
  const before = records.get(id);
  const summary = await reading((all) => all.objectStore("summaries").get(id));
  const record = await reading((all) => all.objectStore("records").get(id));
  if (records.get(id) !== before) return;
  records.set(id, record ?? null);
  if (summary) ownSummaries.set(id, summary);
  else ownSummaries.delete(id);
}

/**
 * Holds a game, or with null forgets it. It can be read back at once.
 * @param {string} id
 * @param {GameRecord | null} record
 * @returns {Promise<boolean>} Whether it is on the disk.
 */
export function storeRecord(id, record) {
  records.set(id, record);
  return write("records", id, record);
}

/** @type {(id: string, summary: OwnSummary | null) => Promise<boolean>} */
export function storeSummary(id, summary) {
  if (summary) ownSummaries.set(id, summary);
  else ownSummaries.delete(id);
  return write("summaries", id, summary);
}

/**
 * Changes a game as it is on the disk, in one transaction, so that two tabs cannot undo each other.
 * @param {string} id
 * @param {(old: GameRecord | null) => {record: GameRecord, summary: OwnSummary} | null} changed
 * @returns {Promise<boolean>} Whether the change is on the disk.
 */
export async function changeRecord(id, changed) {
  let next = /** @type {ReturnType<typeof changed>} */ (null);
  try {
    await database.run("readwrite", (transaction) => {
      const request = transaction.objectStore("records").get(id);
      request.onsuccess = () => {
        next = changed(request.result ?? null);
        if (!next) return;
        try {
          transaction.objectStore("records").put(next.record);
          transaction.objectStore("summaries").put(next.summary);
        } catch {
          transaction.abort();
        }
      };
    });
  } catch {
    return false;
  }
  if (!next) return false;
  records.set(id, next.record);
  ownSummaries.set(id, next.summary);
  recordEvents.dispatchEvent(new CustomEvent("stored", { detail: id }));
  return true;
}

/**
 * Returns every game on the disk. They are not kept in memory.
 * @returns {Promise<GameRecord[]>}
 */
export const everyRecord = async () =>
  (await database.run("readonly", (all) => all.objectStore("records").getAll())) ?? [];

/** @type {(store: string, id: string, value: object | null) => Promise<boolean>} */
async function write(store, id, value) {
  try {
    await database.run("readwrite", (transaction) => {
      if (value) transaction.objectStore(store).put(value);
      else transaction.objectStore(store).delete(id);
      transaction.commit();
    });
  } catch {
    return false;
  }
  recordEvents.dispatchEvent(new CustomEvent("stored", { detail: id }));
  return true;
}
