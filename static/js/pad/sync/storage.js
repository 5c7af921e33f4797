/**
 * The small things that the pad keeps: unsent writes, drafts and choices. Each has a key of its own,
 * so that two tabs cannot overwrite each other's. Later releases read these keys.
 *
 * Each is kept twice. localStorage answers at once and tells other tabs, but Chromium writes it to
 * disk only seconds later. IndexedDB is on disk within moments, and has more room.
 *
 * @typedef {{text: string, at: number, value: any}} Kept A value of null marks one that is forgotten.
 */

import { Database } from "./database.js";
import { STORAGE_NAME } from "./site.js";

const PREFIX = `${STORAGE_NAME}.`;
const OPENING_PATIENCE_MS = 1500;

const database = new Database(STORAGE_NAME, { kept: "key" });

/** @type {Map<string, Map<string, Kept>>} Everything, grouped by its key up to the last dot. */
const groups = new Map();
/** @type {Set<string>} The keys that localStorage had no room for. */
const overflow = new Set();
/** @type {Set<string>} The keys that neither store took, which last only as long as the page. */
const atRisk = new Set();

/** Takes back from IndexedDB whatever localStorage lost. Call this before anything is read. */
export async function openStorage() {
  readLocalStorage();
  const patience = new Promise((resolve) => setTimeout(resolve, OPENING_PATIENCE_MS));
  await Promise.race([readDatabase().catch(() => {}), patience]);
}

async function readDatabase() {
  const rows = await database.run("readonly", (all) => all.objectStore("kept").getAll());
  for (const { key, text } of rows ?? []) {
    if (JSON.parse(text).at > (keptUnder(key)?.at ?? 0)) writeLocalStorage(key, text);
  }
  for (const key of keys()) if (read(key) === null) writeDatabase(key);
}

/**
 * Takes in what other tabs have changed.
 * @param {string | null} [storageKey] The one key of localStorage to read, if it is known.
 */
export function readLocalStorage(storageKey) {
  try {
    const storageKeys = storageKey ? [storageKey] : Object.keys(localStorage);
    const ours = storageKeys
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length));
    for (const key of storageKey ? ours : new Set([...ours, ...keys()])) {
      if (!overflow.has(key)) hold(key, localStorage.getItem(PREFIX + key));
    }
  } catch {
    // Storage is switched off, so everything lasts only as long as the page.
  }
}

/** Asks the browser not to clear this site's storage when it runs short of room. */
export const askToPersist = () => navigator.storage?.persist?.().catch(() => false);

/** @param {string} key */
const groupOf = (key) => key.slice(0, Math.max(0, key.lastIndexOf(".")));

/** @param {string} key */
const keptUnder = (key) => groups.get(groupOf(key))?.get(key);

export const keys = () => [...groups.values()].flatMap((group) => [...group.keys()]);

/** @type {(key: string, text: string | null) => void} */
function hold(key, text) {
  if (text === keptUnder(key)?.text) return;
  const group = groups.get(groupOf(key)) ?? new Map();
  try {
    if (text === null) group.delete(key);
    else group.set(key, { ...JSON.parse(text), text });
  } catch {
    // A value that something else has damaged must not keep the others from being read.
  }
  if (group.size) groups.set(groupOf(key), group);
  else groups.delete(groupOf(key));
}

/**
 * Returns a value, or null. It is shared between readers, so copy it before changing it.
 * @param {string} key
 */
export const read = (key) => keptUnder(key)?.value ?? null;

/**
 * Returns the keys that begin with this text and a dot, and have no further dot.
 * @param {string} group
 */
export const keysIn = (group) =>
  [...(groups.get(group)?.keys() ?? [])].filter((key) => read(key) !== null);

/**
 * Returns the middle part of each key that is this kind, a part and one more part.
 * @param {string} kind
 */
export function groupsOf(kind) {
  const own = [...groups.keys()].filter(
    (group) => group.startsWith(`${kind}.`) && keysIn(group).length,
  );
  return own.map((group) => group.slice(kind.length + 1));
}

/** @type {(key: string, value: unknown) => void} */
export function keep(key, value) {
  const text = JSON.stringify({ at: Math.max(Date.now(), (keptUnder(key)?.at ?? 0) + 1), value });
  if (writeLocalStorage(key, text) || value === null) atRisk.delete(key);
  else atRisk.add(key);
  writeDatabase(key);
}

/**
 * Forgets a value. It is marked as empty until IndexedDB has dropped it, or it could return.
 * @param {string} key
 */
export function forget(key) {
  if (read(key) !== null) keep(key, null);
}

/** @type {(key: string, text: string) => boolean} */
function writeLocalStorage(key, text) {
  hold(key, text);
  try {
    localStorage.setItem(PREFIX + key, text);
    overflow.delete(key);
    return true;
  } catch {
    overflow.add(key);
    return false;
  }
}

/** @param {string} key */
async function writeDatabase(key) {
  /** @type {Kept | undefined} */
  let written;
  try {
    await database.run("readwrite", (transaction) => {
      written = keptUnder(key);
      if (written?.value == null) transaction.objectStore("kept").delete(key);
      else transaction.objectStore("kept").put({ key, text: written.text });
      transaction.commit();
    });
    if (keptUnder(key) !== written) return;
    atRisk.delete(key);
    if (written?.value === null) {
      hold(key, null);
      overflow.delete(key);
      localStorage.removeItem(PREFIX + key);
    }
  } catch {
    // The value stays at risk if localStorage had no room for it either.
  }
}

/** Returns whether something of this kind would be lost if the page were closed. */
export const isAtRisk = (kind = "") => [...atRisk].some((key) => key.startsWith(kind));
