/** The second tap of a double tap must not land on whatever the first one brought on screen. */

import { onLift } from "./plans.js";

const ECHO_MS = 350;
const ECHO_PX = 24;

/** @typedef {{x: number, y: number, at: number}} Press */

/** @type {Press | null} */
let lastPress = null;
/** @type {Press | null} */
let guarded = null;
let swallowing = false;
let pressing = false;

/** Call when a tap changes what is under the finger. */
export function ignoreEcho() {
  onLift(() => {
    if (lastPress && isJustTapped()) guarded = { ...lastPress, at: performance.now() };
  });
}

export const isJustTapped = () =>
  lastPress !== null && performance.now() - lastPress.at < 2 * ECHO_MS;

/** A button that is replaced between press and release loses its tap. */
export const isPressing = () => pressing;

export const isEcho = () => swallowing;

export function listenForEchoes() {
  addEventListener("pointerdown", onPress, true);
  addEventListener("pointerup", onRelease, true);
  addEventListener("pointercancel", onRelease, true);
  addEventListener("click", onClick, true);
}

function onRelease() {
  pressing = false;
  if (lastPress) lastPress.at = performance.now();
}

/** @param {PointerEvent} event */
function onPress(event) {
  const [x, y] = [event.clientX, event.clientY];
  swallowing =
    guarded !== null &&
    performance.now() - guarded.at < ECHO_MS &&
    Math.hypot(x - guarded.x, y - guarded.y) < ECHO_PX;
  if (swallowing) event.stopPropagation();
  else guarded = null;
  lastPress = { x, y, at: performance.now() };
  pressing = event.pointerType === "touch";
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (swallowing && event.detail > 0) {
    event.stopPropagation();
    event.preventDefault();
  }
}
