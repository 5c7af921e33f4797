/**
 * Answers a tap as the finger lifts. The browser's own click comes only after it has played a
 * mouse over the page, which takes a slow phone 10 ms and more. Any touch in doubt is left to it.
 */

import { isBehindDialog } from "./dialog.js";
import { isEcho } from "./echo.js";
import { afterPaint } from "./paint.js";
import { carryOutPlan, dropPlan, isPlannable, makePlan } from "./plans.js";
import { drawIfChanged, drawPad } from "./screens.js";

const LONGEST_TAP_MS = 400;
const SCROLL_SETTLES_MS = 200;
const SLIP_PX = 10;

/** @type {(touch: TouchEvent) => HTMLElement | null} A disabled button is sent touches too. */
const controlUnder = ({ target }) => /** @type {Element} */ (target).closest("button:enabled, a");

export function listenForTaps() {
  /** @type {TouchEvent | null} */
  let start = null;
  let scrolledAt = Number.NEGATIVE_INFINITY;

  /** @param {TouchEvent} event */
  function onStart(event) {
    const control = controlUnder(event);
    // Only a real click puts a phone's keyboard away, unless the form itself is about to go.
    const isTyping =
      document.activeElement?.matches("input") && !control?.matches("form > .primary");
    // The deck has its own gestures.
    const isOurs = !event.defaultPrevented && !isTyping;
    start = isOurs && event.touches.length === 1 ? event : null;
    const handler = start && !isEcho() && control?.onclick;
    if (handler && isPlannable(handler)) {
      makePlan(() => Reflect.apply(handler, null, [new Event("click")]), drawIfChanged);
    } else dropPlan();
  }

  /** @param {TouchEvent} event */
  function onEnd(event) {
    const control = controlUnder(event);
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
    if (carryOutPlan()) afterPaint(drawPad);
    else control.click();
  }

  addEventListener("touchstart", onStart);
  addEventListener("touchend", onEnd);
  addEventListener("pointercancel", () => (start = null));
  // After `onEnd`, which has by then carried out the plan of a true tap.
  for (const event of ["touchend", "pointercancel", "input", "storage"])
    addEventListener(event, dropPlan);
  addEventListener("scroll", (event) => (scrolledAt = event.timeStamp), true);
}
