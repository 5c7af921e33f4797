/**
 * Guards against a double tap. If the first tap has changed what lies under the finger, the second
 * is ignored. So no tap that moves the page needs a guard of its own.
 *
 * @typedef {{x: number, y: number, at: number, control: Element | null, label: string}} Press
 */

const SECOND_TAP_MS = 350;
const SECOND_TAP_PX = 24;

/** @type {Press | null} */
let lastPress = null;
let isSecondTap = false;
let isFingerDown = false;

export const isPressing = () => isFingerDown;

export function watchPresses() {
  addEventListener("pointerdown", onPress, true);
  addEventListener("pointerup", onRelease, true);
  addEventListener("pointercancel", onRelease, true);
  addEventListener("click", onClick, true);
}

/**
 * Returns the control at a point. Keys that are meant to be tapped quickly count as one control.
 * @type {(x: number, y: number) => Pick<Press, "control" | "label">}
 */
function controlAt(x, y) {
  const element = document.elementFromPoint(x, y);
  const keys = element?.closest("[data-repeats]");
  if (keys) return { control: keys, label: "" };
  const control = element?.closest("button, a, label, summary") ?? element;
  return { control, label: control?.textContent ?? "" };
}

/** @type {(first: Press, event: PointerEvent) => boolean} */
function repeats(first, { clientX: x, clientY: y, timeStamp }) {
  // A busy phone hears of a tap late, so the time is that at which the finger landed.
  const isQuick = timeStamp - first.at < SECOND_TAP_MS;
  if (!isQuick || Math.hypot(x - first.x, y - first.y) >= SECOND_TAP_PX) return false;
  const { control, label } = controlAt(first.x, first.y);
  return control !== first.control || label !== first.label;
}

/** @param {PointerEvent} event */
function onPress(event) {
  const [x, y] = [event.clientX, event.clientY];
  isFingerDown = event.pointerType === "touch";
  isSecondTap = lastPress !== null && repeats(lastPress, event);
  if (isSecondTap) event.stopPropagation();
  else lastPress = { x, y, at: performance.now(), ...controlAt(x, y) };
}

function onRelease() {
  isFingerDown = false;
  startWaiting();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const isByKeyboard = event.detail === 0;
  if (isSecondTap && !isByKeyboard) {
    event.stopPropagation();
    event.preventDefault();
  }
  // On a slow phone the wait for a second tap begins once the first has been drawn.
  if (!isByKeyboard) setTimeout(startWaiting);
}

function startWaiting() {
  if (lastPress && !isSecondTap) lastPress.at = performance.now();
}
