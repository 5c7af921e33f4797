/**
 * Where the pad is. The game's id is the fragment, so that one cached page serves every game.
 * Entering a round is a step in the browser's history, so that Back leaves it.
 *
 * @import { Slot } from "./entry/drafts.js"
 * @typedef {Slot | "scoreboard"} Screen
 */

import { ignoreEcho } from "./echo.js";
import { afterPaint } from "./paint.js";

export const openGameId = () =>
  location.hash
    .slice(1)
    .toLowerCase()
    .replace(/[^0-9a-z-]/g, "");

/** @type {{screen?: Screen} | null} Where the pad is, until the history has been told. */
let untold = null;

/** @returns {Screen | undefined} What is shown in place of the standings. */
export const screen = () => (untold ?? history.state)?.screen;

/** @param {Screen} name */
export const enterScreen = (name = "draft") => moveTo(name);

export const leaveScreen = () => moveTo(undefined);

/** @param {string} id */
export function openGame(id) {
  ignoreEcho();
  location.hash = id;
}

export const redrawPad = () => dispatchEvent(new Event("redraw"));

/** @param {Screen | undefined} name */
function moveTo(name) {
  untold = { screen: name };
  afterPaint(tellHistory);
  ignoreEcho();
  redrawPad();
}

function tellHistory() {
  const [state, isInside] = [untold, history.state?.screen];
  untold = null;
  // Going back takes a moment, in which the round must not be saved a second time.
  if (isInside) history.replaceState(state, "");
  else if (state?.screen) history.pushState(state, "");
  if (isInside && !state?.screen) history.back();
}
