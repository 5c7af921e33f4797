/**
 * What the pad keeps on the phone. Each thing has a key of its own, so that two tabs cannot
 * overwrite each other's writes. Later releases read these keys: see docs/architecture.md.
 */

const PREFIX = "scorekeeper.";

export class StorageFullError extends Error {
  constructor() {
    super("This phone’s storage is full or switched off, so that was not saved.");
  }
}

/**
 * @param {string} key
 * @returns {any}
 */
export function read(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    throw new StorageFullError();
  }
}

/**
 * For what the pad can do without.
 * @param {string} key
 * @param {unknown} value
 */
export function keepIfRoom(key, value) {
  try {
    keep(key, value);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function forget(key) {
  if (read(key) !== null) localStorage.removeItem(PREFIX + key);
}

/** @param {string} kind The part of a key before its first dot. */
export function readAll(kind) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(`${PREFIX}${kind}.`))
      .map((key) => read(key.slice(PREFIX.length)))
      .filter((value) => value !== null);
  } catch {
    return [];
  }
}

/** A UUID. Plain http has no crypto.randomUUID. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
