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
/** @type {Promise<IDBDatabase> | null} */
let database = null;

function openDatabase() {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("scorekeeper");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
    request.onerror = () => reject(request.error);
    request.onsuccess = () => resolve(request.result);
  });
  return database;
}

/** Takes back from IndexedDB whatever localStorage lost. Call this before anything is read. */
export function openStorage() {
  return new Promise((resolve) => {
    setTimeout(resolve, OPENING_PATIENCE_MS);
    openDatabase()
      .then((opened) => {
        const all = opened.transaction(STORE).objectStore(STORE).getAll();
        all.onsuccess = () => {
          for (const { key, text } of all.result) {
            if (JSON.parse(text).at > (stamped(key)?.at ?? 0)) keepAtHand(key, text);
          }
          for (const key of keysAtHand()) if (stamped(key)?.value === null) copyToDisk(key);
          resolve(undefined);
        };
      })
      .catch(resolve);
  });
}

/** Asks the browser not to clear this site's storage when it runs short of room. */
export const askToPersist = () => navigator.storage?.persist?.().catch(() => false);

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
  copyToDisk(key);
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

/** @param {string} key It is marked as empty until IndexedDB has dropped it, or it could return. */
export function forget(key) {
  if (read(key) !== null) keep(key, null);
  atRisk.delete(key);
  if (overflow.has(key) && keysAtHand().includes(key)) localStorage.removeItem(PREFIX + key);
}

/**
 * Makes IndexedDB hold what is now at hand under this key.
 * @param {string} key
 */
async function copyToDisk(key, mayTryAgain = true) {
  try {
    const transaction = (await openDatabase()).transaction(STORE, "readwrite", {
      durability: "strict",
    });
    const [store, copied] = [transaction.objectStore(STORE), stamped(key)];
    if (copied?.value == null) store.delete(key);
    else store.put({ key, text: JSON.stringify(copied) });
    await new Promise((resolve, reject) => {
      Object.assign(transaction, { oncomplete: resolve, onabort: reject });
      transaction.commit();
    });
    if (stamped(key) !== copied) return;
    atRisk.delete(key);
    if (copied?.value === null) {
      overflow.delete(key);
      localStorage.removeItem(PREFIX + key);
    }
  } catch {
    // Safari closes the database of a tab that is in the background, so open it again.
    database = null;
    if (mayTryAgain) copyToDisk(key, false);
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
