/**
 * Which game and which screen the pad is showing.
 *
 * The game's id is the address's fragment, so that one cached page serves every game.
 *
 * Opening a round or the scoreboard adds a step to the browser's history, so that Back closes it.
 * The Close button does not call `history.back()`, which finishes later and would undo whatever
 * the player did meanwhile. It marks the step as spare, and the next round uses it again. A spare
 * step shows the same as the step under it, so Back skips that one.
 *
 * @typedef {"draft" | "correction" | `slip${number}` | "scoreboard" | "check"} Screen
 */

import { redrawPad } from "./redraw.js";

const PAGES = /** @type {const} */ (["history", "players", "more", "bin"]);

/** Returns which of the pad's own pages is open, if one is. */
export const openPage = () => PAGES.find((page) => location.hash === `#${page}`);

/** Returns the id of the open game, which is empty while the home or another page is showing. */
export const openGameId = () =>
  openPage()
    ? ""
    : location.hash
        .slice(1)
        .toLowerCase()
        .replace(/[^0-9a-z-]/g, "");

/** @param {string} id */
export function openGame(id) {
  location.hash = id;
}

/**
 * Returns the name of what is shown in place of the game's totals, if anything is.
 * @returns {Screen | undefined}
 */
export const screen = () => history.state?.screen;

/** @param {Screen} name */
export function enterScreen(name = "draft") {
  if (!screen() && !history.state?.isSpare) {
    history.replaceState({ isUnder: true }, "");
    history.pushState(null, "");
  }
  setStep({ screen: name });
}

export const leaveScreen = () => setStep({ isSpare: true });

const gameIfSpare = () => history.state?.isSpare && openGameId();
let spareOf = gameIfSpare();

/** @param {{screen?: Screen, isSpare?: boolean}} step */
function setStep(step) {
  history.replaceState(step, "");
  spareOf = gameIfSpare();
  redrawPad();
}

addEventListener("popstate", () => {
  if (history.state?.isUnder && spareOf === openGameId()) history.back();
  spareOf = gameIfSpare();
});
