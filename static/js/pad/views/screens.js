/**
 * Draws whichever screen the address and the stored state call for.
 *
 * @import { Child } from "../../dom.js"
 * @import { Game } from "../types.js"
 */

import { fill } from "../../dom.js";
import { loadDraft } from "../entry/drafts.js";
import { beginVisit } from "../entry/editing.js";
import { dropOvertakenDrafts, savedInstead } from "../entry/overtaken.js";
import { entryScreen } from "../entry/screen.js";
import { standings } from "../scoring/standings.js";
import { currentGame, loadGame, summaries } from "../sync/games.js";
import { isLoaded } from "../sync/records.js";
import { closeDialog, redrawDialog } from "../ui/dialog.js";
import { isPressing } from "../ui/double-tap.js";
import { leaveScreen, openGameId, openPage, screen } from "../ui/navigation.js";
import { redraw } from "../ui/redraw.js";
import { keepAwake } from "../ui/wake-lock.js";
import { cardCheck } from "./card-check.js";
import { gameView } from "./game.js";
import { binPage, historyPage } from "./history.js";
import { homeView, missingGameView } from "./home.js";
import { morePage } from "./more.js";
import { playersPage } from "./player-records.js";
import { scoreboard } from "./scoreboard.js";

const AFTER_PRESS_MS = 150;
const PAGES = { history: historyPage, players: playersPage, more: morePage, bin: binPage };
const root = /** @type {HTMLElement} */ (document.getElementById("pad"));

let placeShown = "";
let isDrawingDue = false;

/** Draws the pad once the running handler has finished, however many changes that makes. */
export function drawPad() {
  if (!isDrawingDue) queueMicrotask(draw);
  isDrawingDue = true;
}

function draw() {
  isDrawingDue = false;
  const [id, page] = [openGameId(), openPage()];
  // The home needs the latest game, from which the form for a new one is filled in.
  const needed = id || summaries()[0]?.id;
  if (needed && !isLoaded(needed)) {
    loadGame(needed).then(drawPad);
    if (id && !currentGame(id)) return;
  }
  const game = id ? currentGame(id) : null;
  keepAwake(game !== null && (screen() !== undefined || !standings(game).outcome));
  if (game) drawGame(game);
  else if (id) show(`missing ${id}`, null, () => missingGameView(id));
  else show(page ?? "home", null, page ? PAGES[page] : homeView);
}

/** @param {Game} game */
function drawGame(game) {
  dropOvertakenDrafts(game);
  const name = screen();
  if (!name) return show(game.id, game, () => gameView(game));
  if (name === "scoreboard") return show(name, game, () => scoreboard(game));
  if (name === "check") return show(name, game, () => cardCheck(game), { followsFinger: true });
  const draft = loadDraft(game, name);
  if (!draft || savedInstead(game, draft)) return leaveScreen();
  show(`${name} ${draft.roundId}`, game, () => entryScreen(game, draft), { followsFinger: true });
}

/**
 * Draws a screen. One in a new `place` is drawn afresh, and the same one is only redrawn.
 * @param {string} place
 * @param {Game | null} game
 * @param {() => Child} view
 */
function show(place, game, view, { followsFinger = false } = {}) {
  if (place !== placeShown) {
    placeShown = place;
    closeDialog();
    beginVisit(game);
    scrollTo(0, 0);
    fill(root, view());
    /** @type {HTMLElement | null} */ (root.querySelector("main[tabindex]"))?.focus();
    return;
  }
  // A button that moves or is replaced under a pressed finger loses its tap.
  if (followsFinger || !isPressing()) redraw(root, view());
  if (isPressing()) setTimeout(drawPad, AFTER_PRESS_MS);
  else redrawDialog();
}
