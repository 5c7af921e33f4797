/**
 * Where the pad is. The game's id is the fragment, so that one cached page serves every game.
 *
 * Entering a round is a step in the browser's history, so that Back leaves it. Closing the round
 * keeps that step as a spare for the next: `history.back()` takes a moment, and would undo any move
 * made in it. Back from a spare passes over the step under it, which shows the same.
 *
 * @import { Slot } from "./entry/drafts.js"
 * @typedef {Slot | "scoreboard"} Screen
 */

import { ignoreEcho } from "./echo.js";
import { afterPaint } from "./paint.js";
import { onLift, plannable, pretend } from "./plans.js";

/** @type {{id: string, screen?: Screen} | null} Where the pad is, until the history is told. */
let untold = null;

export const openGameId = () =>
  untold?.id ??
  location.hash
    .slice(1)
    .toLowerCase()
    .replace(/[^0-9a-z-]/g, "");

const gameIfSpare = () => history.state?.isSpare && openGameId();
let spareOf = gameIfSpare();

addEventListener("popstate", () => {
  untold = null;
  if (history.state?.isUnder && spareOf === openGameId()) history.back();
  spareOf = gameIfSpare();
});

/** @returns {Screen | undefined} What is shown in place of the standings. */
export const screen = () => (untold ?? history.state)?.screen;

/** @param {Screen} name */
export const enterScreen = (name = "draft") => moveTo(name);

export const leaveScreen = plannable(() => moveTo(undefined));

/** @param {string} id Empty for the list of games. */
export const openGame = (id) => moveTo(undefined, id);

/** @param {string} id Gives the attributes of a link that opens that game. */
export function linkTo(id) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    openGame(id);
  };
  return { href: `#${id}`, onclick: plannable(onclick) };
}

export const redrawPad = () => dispatchEvent(new Event("redraw"));

/** @param {Screen | undefined} name */
function moveTo(name, id = openGameId()) {
  const from = untold;
  const move = () => (untold = { id, screen: name });
  pretend(move, () => (untold = from));
  onLift(move);
  afterPaint(tellHistory);
  ignoreEcho();
  redrawPad();
}

function tellHistory() {
  if (!untold) return;
  const { id, screen: name } = untold;
  const step = { screen: name, isSpare: !name };
  untold = null;
  if (id !== openGameId()) {
    // Setting `location.hash` would scroll a page that the player may have moved already.
    history.pushState(null, "", `#${id}`);
    dispatchEvent(new Event("hashchange"));
  }
  if (history.state?.screen || history.state?.isSpare) history.replaceState(step, "");
  else if (step.screen) {
    history.replaceState({ isUnder: true }, "");
    history.pushState(step, "");
  }
  spareOf = gameIfSpare();
}
