/** Starts the pad, and draws whichever screen the address and the stored state call for. */

import { fill, h, redraw } from "../dom.js";
import { closeDialog, openDialog } from "./dialog.js";
import { isPressing, listenForEchoes } from "./echo.js";
import { loadDraft } from "./entry/drafts.js";
import { entryScreen } from "./entry/screen.js";
import { currentGame, summaries } from "./games.js";
import { entering, openGameId } from "./navigation.js";
import { outboxEvents, writes } from "./outbox.js";
import { connection } from "./server.js";
import { StorageFullError } from "./storage.js";
import { fetchLists, sync, unknownGames } from "./sync.js";
import { gameView } from "./views/game.js";
import { listView, missingGameView } from "./views/list.js";

const POLL_MS = 2000;
const AFTER_PRESS_MS = 150;

const root = /** @type {HTMLElement} */ (document.getElementById("pad"));
let drawn = { place: "", state: "" };

function draw() {
  const id = openGameId();
  const game = id ? currentGame(id) : null;
  const draft = game && entering() && loadDraft(game, entering());
  const waiting = game ? [loadDraft(game), loadDraft(game, "correction")] : [];
  const place = `${id} ${draft ? draft.roundId : ""}`;
  // A round being entered is never redrawn from outside, and nothing is redrawn needlessly.
  const shown = [game, waiting, writes(), summaries(), connection, unknownGames.has(id)];
  const state = draft ? "" : JSON.stringify(shown);
  if (place === drawn.place && state === drawn.state) return;
  const moved = place !== drawn.place;
  if (!moved && isPressing()) return void setTimeout(draw, AFTER_PRESS_MS);
  drawn = { place, state };
  if (moved) closeDialog();
  const view =
    game && draft
      ? entryScreen(game, draft)
      : game
        ? gameView(game, waiting)
        : id
          ? missingGameView(id)
          : listView();
  (moved ? fill : redraw)(root, view);
  if (moved) scrollTo(0, 0);
}

async function refresh() {
  await sync(document.hidden ? undefined : openGameId());
  draw();
}

async function arrive() {
  draw();
  await Promise.all([refresh(), fetchLists()]);
  draw();
}

/** @param {unknown} error */
function report(error) {
  if (error instanceof StorageFullError) openDialog("Not saved", h("p", {}, error.message));
}

listenForEchoes();
history.scrollRestoration = "manual";
addEventListener("error", (event) => report(event.error));
addEventListener("unhandledrejection", (event) => report(event.reason));
addEventListener("popstate", draw);
addEventListener("redraw", draw);
addEventListener("storage", draw);
addEventListener("hashchange", arrive);
addEventListener("online", arrive);
document.addEventListener("visibilitychange", () => document.hidden || arrive());
outboxEvents.addEventListener("change", () => queueMicrotask(draw));
outboxEvents.addEventListener("added", () => queueMicrotask(refresh));
setInterval(() => (openGameId() || document.hidden ? refresh() : arrive()), POLL_MS);
arrive();
