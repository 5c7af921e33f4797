/** Keeps the screen on during a game, where the browser allows it. */

let isWanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
let wasRefused = false;

/**
 * Keeps the screen on, or lets it go. Call it often, since a hidden page loses its lock.
 * @param {boolean} wanted
 */
export function keepAwake(wanted) {
  isWanted = wanted;
  if (wanted && !document.hidden)
    lock ??= navigator.wakeLock?.request("screen").catch(refused) ?? null;
  else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

function refused() {
  wasRefused = true;
  return null;
}

// Safari refuses a lock that no tap asked for.
addEventListener(
  "pointerup",
  () => {
    if (!wasRefused) return;
    [wasRefused, lock] = [false, null];
    keepAwake(isWanted);
  },
  true,
);
