/**
 * What the pad keeps on the phone. Each thing has a key of its own, so that two tabs cannot
 * overwrite each other's writes. Later releases read these keys: see docs/development.md.
 *
 * Everything is kept twice. localStorage answers at once and tells other tabs, but Chromium
 * writes it to disk only seconds later; IndexedDB is on disk within moments, and has more room.
 *
 * @typedef {{at: number, value: any}} Stamped
 */

const PREFIX = "scorekeeper.";
const STORE = "kept";
const OPENING_PATIENCE_MS = 1500;

/** @type {Map<string, string>} The entries that localStorage had no room for. */
const overflow = new Map();
/** @type {Set<string>} The keys that neither store took, which last only as long as the page. */
const atRisk = new Set();
/** @type {Map<string, {text: string, stamped: Stamped | null}>} */
const parsed = new Map();
/** @type {IDBDatabase | null} */
let database = null;

/** Take back from IndexedDB whatever localStorage lost. Call before anything is read. */
export function openStorage() {
  return new Promise((resolve) => {
    setTimeout(resolve, OPENING_PATIENCE_MS);
    const request = indexedDB.open("scorekeeper");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
    request.onerror = resolve;
    request.onsuccess = () => {
      database = request.result;
      const all = database.transaction(STORE).objectStore(STORE).getAll();
      all.onsuccess = () => {
        for (const { key, text } of all.result) {
          if (JSON.parse(text).at > (stamped(key)?.at ?? 0)) keepAtHand(key, text);
        }
        resolve(undefined);
      };
    };
  }).catch(() => {});
}

/**
 * @param {string} key
 * @returns {Stamped | null}
 */
function stamped(key) {
  try {
    const text = overflow.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null";
    if (parsed.get(key)?.text !== text) parsed.set(key, { text, stamped: JSON.parse(text) });
    return parsed.get(key)?.stamped ?? null;
  } catch {
    return null;
  }
}

/** @param {string} key Its value is shared between readers, so copy it before changing it. */
export const read = (key) => stamped(key)?.value ?? null;

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  const text = JSON.stringify({ at: Math.max(Date.now(), (stamped(key)?.at ?? 0) + 1), value });
  if (keepAtHand(key, text)) atRisk.delete(key);
  else atRisk.add(key);
  onDisk(
    (store) => store.put({ key, text }),
    () => overflow.get(key) === text && atRisk.delete(key),
  );
}

/**
 * @param {string} key
 * @param {string} text
 */
function keepAtHand(key, text) {
  try {
    localStorage.setItem(PREFIX + key, text);
    overflow.delete(key);
    return true;
  } catch {
    overflow.set(key, text);
    return false;
  }
}

/** @param {string} key */
export function forget(key) {
  overflow.delete(key);
  atRisk.delete(key);
  onDisk((store) => store.delete(key));
  if (stamped(key)) localStorage.removeItem(PREFIX + key);
  parsed.delete(key);
}

/**
 * @param {(store: IDBObjectStore) => unknown} change
 * @param {() => unknown} [done]
 */
function onDisk(change, done) {
  try {
    const transaction = database?.transaction(STORE, "readwrite", { durability: "strict" });
    if (!transaction) return;
    change(transaction.objectStore(STORE));
    transaction.oncomplete = done ?? null;
    transaction.commit();
  } catch {
    // The browser closed the database. The value is in localStorage, or its key is in `atRisk`.
  }
}

/** @param {string} kind The part of a key before its first dot. */
export function readAll(kind) {
  return [...new Set([...overflow.keys(), ...keysAtHand()])]
    .filter((key) => key.startsWith(`${kind}.`))
    .map(read)
    .filter((value) => value !== null);
}

function keysAtHand() {
  try {
    return Object.keys(localStorage).flatMap((key) => key.split(PREFIX).slice(1));
  } catch {
    return [];
  }
}

/** Whether something would be lost if this page were closed. */
export const isAtRisk = (kind = "") => [...atRisk].some((key) => key.startsWith(kind));

/** A random UUID. It is made by hand, because plain http has no crypto.randomUUID. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
