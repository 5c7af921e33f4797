/** What can wait until a tap's result is on screen does so. */

import { onLift } from "./plans.js";

const FRAME_MS = 16;

/** @type {Set<() => unknown>} */
const postponed = new Set();

/** @param {() => unknown} work Done once, however often it is asked for before then. */
export function afterPaint(work) {
  onLift(() => {
    if (postponed.has(work)) return;
    postponed.add(work);
    if (document.hidden) setTimeout(catchUp, 0, work);
    else requestAnimationFrame(() => setTimeout(catchUp, FRAME_MS, work));
  });
}

/** @param {() => unknown} work */
function catchUp(work) {
  // As a deed, since it may tidy away what a plan has drawn.
  if (postponed.delete(work)) onLift(work);
}

// A hidden page has no frames, and the next key or touch must find the page as it looks.
for (const event of ["visibilitychange", "keydown", "pointerdown"]) {
  addEventListener(event, () => [...postponed].forEach(catchUp), true);
}
