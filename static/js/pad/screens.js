/**
 * Draws whichever screen the address and the stored state call for.
 *
 * @import { Child } from "../dom.js"
 */

import { fill } from "../dom.js";
import { redraw } from "../redraw.js";
import { keepAwake } from "./awake.js";
import { closeDialog } from "./dialog.js";
import { isJustTapped, isPressing } from "./echo.js";
import { board } from "./entry/board.js";
import { loadDraft } from "./entry/drafts.js";
import { rehearseEntry } from "./entry/rehearsal.js";
import { openEntry } from "./entry/screen.js";
import { currentGame, summaries } from "./games.js";
import { drawLaterParts, holdLaterParts, holdUnseenParts, isAnyPartNoticed } from "./later.js";
import { layer, makeReady, showLayer } from "./layers.js";
import { openGameId, screen } from "./navigation.js";
import { readiness } from "./offline.js";
import { writes } from "./outbox.js";
import { afterPaint } from "./paint.js";
import { isPlanning, onLift } from "./plans.js";
import { standings } from "./scoring.js";
import { connection } from "./server.js";
import { isAtRisk, read } from "./storage.js";
import { denials } from "./sync.js";
import { gameView } from "./views/game.js";
import { listView, missingGameView } from "./views/list.js";
import { scoreboard } from "./views/scoreboard.js";

const AFTER_PRESS_MS = 150;

const layers = {
  entry: layer(board.element),
  scoreboard: layer(),
  game: layer(),
  list: layer(),
  spare: layer(),
};
layers.entry.classList.add("entry-layer");
document.getElementById("pad")?.append(...Object.values(layers));

let drawn = { place: "", state: "", front: layers.list };
let isAsked = false;
// Asking the browser during a tap would make it lay out the screen that is going.
let isScrolled = false;
addEventListener("scroll", () => {
  isScrolled = scrollY !== 0;
});

/** Once for all that a tap changes, and before the next frame. */
export function drawPad() {
  if (!isAsked) queueMicrotask(drawIfChanged);
  isAsked = true;
}

/**
 * Which screen is due, what it depends on, the name of its layer, and how to make it.
 * @returns {{place: string, on: unknown, name: keyof typeof layers, make: () => Child | void}}
 */
function due() {
  const id = openGameId();
  const game = id ? currentGame(id) : null;
  const name = screen();
  if (!isPlanning()) keepAwake(game !== null && (name !== undefined || !standings(game).outcome));
  const draft = game && name && name !== "scoreboard" && loadDraft(game, name);
  if (game && draft) {
    // A round being entered depends on nothing, so that no news can disturb it.
    return {
      place: draft.roundId,
      on: [],
      name: "entry",
      make: () => openEntry(game, draft),
    };
  }
  if (game && name === "scoreboard") {
    const on = [game.etag, writes(), connection];
    return { place: name, on, name, make: () => scoreboard(game) };
  }
  const book = read("book");
  const status = [writes(), connection, [...denials], readiness, isAtRisk("write"), book?.etag];
  if (!id) {
    const games = summaries();
    return { place: "list", on: [status, games], name: "list", make: () => listView(games) };
  }
  if (!game) return { place: id, on: status, name: "game", make: () => missingGameView(id) };
  const drafts = [loadDraft(game), loadDraft(game, "correction")];
  return {
    place: id,
    on: [status, game.etag, drafts],
    name: "game",
    make: () => gameView(game, drafts),
  };
}

export function drawIfChanged() {
  isAsked = false;
  const { place, on, name, make } = due();
  const state = JSON.stringify(on);
  const moved = place !== drawn.place;
  if (!moved && state === drawn.state) return;
  if (!moved && isPressing() && !isPlanning()) return void setTimeout(drawPad, AFTER_PRESS_MS);
  const view = make();
  // A plan must not draw on the layer that shows. On the spare, the later parts would blink.
  const usesSpare = isPlanning() && layers[name] === drawn.front && (moved || !isAnyPartNoticed());
  const front = layers[usesSpare ? "spare" : name];
  const isParked = front !== drawn.front;
  if (view && isParked) redraw(front, view);
  if (isParked && isPlanning()) makeReady(front);
  onLift(() => {
    drawn = { place, state, front };
    if (usesSpare) [layers[name], layers.spare] = [front, layers[name]];
    if (moved && isScrolled) scrollTo(0, 0);
    if (moved) closeDialog();
    else holdUnseenParts();
    if (view) board.user = null;
    if (view && !isParked) redraw(front, view);
    showLayer(Object.values(layers), front);
    if (!isJustTapped()) drawLaterParts();
    if (!view) board.takeFocus();
    afterPaint(tidyParked);
  });
}

function tidyParked() {
  const { front } = drawn;
  if (front !== layers.entry) rehearseEntry();
  if (front !== layers.game) holdLaterParts(layers.game);
  // Only a game that lies under another screen is worth keeping.
  const stale = [
    layers.spare,
    layers.scoreboard,
    layers.list,
    front === layers.list && layers.game,
  ];
  for (const parked of stale) {
    if (parked && parked !== front) fill(parked);
  }
}
