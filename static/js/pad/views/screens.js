/**
 * Draws whichever screen the address and the stored state call for.
 *
 * @import { Child } from "../../dom.js"
 */

import { fill } from "../../dom.js";
import { loadDraft } from "../entry/drafts.js";
import { EntryScreen } from "../entry/screen.js";
import { endSavedDrafts } from "../entry/slip-drafts.js";
import { standings } from "../scoring/standings.js";
import { currentGame, summaries } from "../sync/games.js";
import { closeDialog } from "../ui/dialog.js";
import { ignoreSecondTap, isPressing } from "../ui/double-tap.js";
import { leaveScreen, openGameId, screen } from "../ui/navigation.js";
import { redraw } from "../ui/redraw.js";
import { keepAwake } from "../ui/wake-lock.js";
import { cardCheck } from "./card-check.js";
import { gameView } from "./game.js";
import { listView, missingGameView } from "./list.js";
import { scoreboard } from "./scoreboard.js";

const AFTER_PRESS_MS = 150;
const root = /** @type {HTMLElement} */ (document.getElementById("pad"));

let placeShown = "";
let isDrawingDue = false;
/** @type {EntryScreen} */
let entering;

/** Draws the pad once the running handler has finished, however many changes that makes. */
export function drawPad() {
  if (!isDrawingDue) queueMicrotask(draw);
  isDrawingDue = true;
}

function draw() {
  isDrawingDue = false;
  const id = openGameId();
  const game = id ? currentGame(id) : null;
  const name = screen();
  keepAwake(game !== null && (name !== undefined || !standings(game).outcome));

  if (!id) return show("list", () => listView(summaries()));
  if (!game) return show(id, () => missingGameView(id));
  if (name === "scoreboard") return show(name, () => scoreboard(game));
  if (name === "check") return placeShown === name ? undefined : moveTo(name, cardCheck(game));
  const draft = name && loadDraft(game, name);
  if (name && !draft) return leaveScreen();
  if (!draft) {
    endSavedDrafts(game);
    return show(id, () => gameView(game));
  }

  // A round that is being entered draws itself, so news from other phones cannot disturb it.
  if (placeShown === draft.roundId) return entering.hear(game);
  entering = new EntryScreen(game, draft);
  moveTo(draft.roundId, entering.element);
  entering.element.focus();
}

/**
 * @param {string} place Names the screen. A new one is drawn afresh, and the same one is redrawn.
 * @param {() => Child} view
 */
function show(place, view) {
  if (place !== placeShown) moveTo(place, view());
  // A button that moves or is replaced under a pressed finger loses its tap.
  else if (isPressing()) setTimeout(drawPad, AFTER_PRESS_MS);
  else redraw(root, view());
}

/**
 * @param {string} place
 * @param {Child} content
 */
function moveTo(place, content) {
  placeShown = place;
  closeDialog();
  scrollTo(0, 0);
  fill(root, content);
  ignoreSecondTap();
}
