/**
 * A finger rests on a button for some 80 ms, and the pad uses them to plan the tap: it runs the
 * handler and draws the result out of sight. Whatever would last, or be seen, waits for the lift.
 *
 * @typedef {(() => unknown)[]} Steps
 * @typedef {{onLift: Steps, onceMade: Steps, ifDropped: Steps}} Plan
 */

/** @type {WeakSet<Function>} */
const plannables = new WeakSet();
/** @type {Plan | null} */
let planning = null;
/** @type {Plan | null} */
let waitingPlan = null;

/**
 * Vouches that a handler changes nothing but through `onLift`, and waits only for its own deeds.
 * @template {Function} Handler
 * @param {Handler} handler
 */
export function plannable(handler) {
  plannables.add(handler);
  return handler;
}

/** @param {Function} handler */
export const isPlannable = (handler) => plannables.has(handler);

export const isPlanning = () => planning !== null;

/** @param {() => unknown} deed Outside a plan it is done at once, and outdates any that waits. */
export function onLift(deed) {
  if (planning) planning.onLift.push(deed);
  else {
    dropPlan();
    deed();
  }
}

/**
 * @param {() => unknown} change Seen by the plan that is being made, and by nothing else.
 * @param {() => unknown} undo
 */
export function pretend(change, undo) {
  if (planning) change();
  planning?.onceMade.unshift(undo);
}

/** @param {() => unknown} tidy */
export function ifDropped(tidy) {
  planning?.ifDropped.push(tidy);
}

/**
 * @param {() => void} tap It declines by having no deed, and is then clicked at the lift.
 * @param {() => void} draw
 */
export function makePlan(tap, draw) {
  dropPlan();
  /** @type {Plan} */
  const plan = { onLift: [], onceMade: [], ifDropped: [] };
  planning = plan;
  try {
    tap();
    if (!plan.onLift.length) return;
    draw();
    waitingPlan = plan;
  } finally {
    planning = null;
    takeSteps(plan.onceMade);
  }
}

/** Tells whether there was one. */
export function carryOutPlan() {
  const plan = waitingPlan;
  waitingPlan = null;
  takeSteps(plan?.onLift);
  return plan !== null;
}

export function dropPlan() {
  takeSteps(waitingPlan?.ifDropped);
  waitingPlan = null;
}

/** @param {Steps} steps */
function takeSteps(steps = []) {
  for (const step of steps) step();
}
