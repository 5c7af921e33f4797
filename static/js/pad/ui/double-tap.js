/**
 * Guards against a double tap: its second half must not land on whatever the first half brought
 * on screen.
 */

const SECOND_TAP_MS = 350;
const SECOND_TAP_PX = 24;

/** @typedef {{x: number, y: number, at: number}} Press */
/** @type {Press | null} */
let lastPress = null;
/** @type {Press | null} Where, and since when, a press counts as a second tap. */
let guarded = null;
let isSecondTap = false;
let isFingerDown = false;

/** Call this when the screen changes. It does nothing unless a tap has just happened. */
export function ignoreSecondTap() {
  const now = performance.now();
  if (lastPress && now - lastPress.at < 2 * SECOND_TAP_MS) guarded = { ...lastPress, at: now };
}

export const isPressing = () => isFingerDown;

export function watchPresses() {
  addEventListener("pointerdown", onPress, true);
  addEventListener("pointerup", onRelease, true);
  addEventListener("pointercancel", onRelease, true);
  addEventListener("click", onClick, true);
}

/** @param {PointerEvent} event */
function onPress(event) {
  const [x, y] = [event.clientX, event.clientY];
  isSecondTap =
    guarded !== null &&
    performance.now() - guarded.at < SECOND_TAP_MS &&
    Math.hypot(x - guarded.x, y - guarded.y) < SECOND_TAP_PX;
  if (isSecondTap) event.stopPropagation();
  else guarded = null;
  lastPress = { x, y, at: performance.now() };
  isFingerDown = event.pointerType === "touch";
}

function onRelease() {
  isFingerDown = false;
  if (lastPress) lastPress.at = performance.now();
}

/** @param {MouseEvent} event A click from the keyboard has a `detail` of 0. */
function onClick(event) {
  if (isSecondTap && event.detail > 0) {
    event.stopPropagation();
    event.preventDefault();
  }
}
