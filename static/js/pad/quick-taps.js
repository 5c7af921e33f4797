/**
 * Clicks a button as the finger lifts. The browser's own click comes only after it has played a
 * mouse over the page, which takes a slow phone 10 ms and more. Any touch in doubt is left to it.
 */

import { isBehindDialog } from "./dialog.js";
import { isEcho } from "./echo.js";

const LONGEST_TAP_MS = 400;
const SCROLL_SETTLES_MS = 200;
const SLIP_PX = 10;

export function listenForTaps() {
  /** @type {TouchEvent | null} */
  let start = null;
  let scrolledAt = Number.NEGATIVE_INFINITY;

  /** @param {TouchEvent} event */
  function onStart(event) {
    // The deck has its own gestures, and only a real click puts a phone's keyboard away.
    const isOurs = !event.defaultPrevented && !document.activeElement?.matches("input");
    start = isOurs && event.touches.length === 1 ? event : null;
  }

  /** @param {TouchEvent} event */
  function onEnd(event) {
    const control = /** @type {Element} */ (event.target).closest("button, a");
    if (!start || !control || !event.cancelable || isEcho()) return;
    // The screen may have changed under the finger.
    if (control.closest(".parked") || isBehindDialog(control)) return;
    const [from, to] = [start.changedTouches[0], event.changedTouches[0]];
    const isTap =
      event.timeStamp - start.timeStamp < LONGEST_TAP_MS &&
      // A touch that stops the page gliding is no tap.
      start.timeStamp - scrolledAt > SCROLL_SETTLES_MS &&
      Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) < SLIP_PX;
    if (!isTap) return;
    event.preventDefault();
    /** @type {HTMLElement} */ (control).click();
  }

  addEventListener("touchstart", onStart);
  addEventListener("touchend", onEnd);
  addEventListener("pointercancel", () => (start = null));
  addEventListener("scroll", (event) => (scrolledAt = event.timeStamp), true);
}
