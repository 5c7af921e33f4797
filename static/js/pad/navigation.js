/**
 * Where the pad is. The game's id is the fragment, so that one cached page serves every game.
 * Entering a round is a step in the browser's history, so that Back leaves it.
 *
 * @import { Slot } from "./entry/drafts.js"
 * @typedef {Slot | "scoreboard"} Screen
 */

import { ignoreEcho } from "./echo.js";

export const openGameId = () =>
  location.hash
    .slice(1)
    .toLowerCase()
    .replace(/[^0-9a-z-]/g, "");

/** @returns {Screen | undefined} What is shown in place of the standings. */
export const screen = () => history.state?.screen;

/** @param {Screen} name */
export function enterScreen(name = "draft") {
  history.pushState({ screen: name }, "");
  moved();
}

export function leaveScreen() {
  if (!screen()) return;
  // Going back takes a moment, in which the round must not be saved a second time.
  history.replaceState(null, "");
  moved();
  history.back();
}

/** @param {string} id */
export function openGame(id) {
  ignoreEcho();
  location.hash = id;
}

export const redrawPad = () => dispatchEvent(new Event("redraw"));

function moved() {
  ignoreEcho();
  redrawPad();
}
