/** Starts the pad, and draws whichever screen the address and the stored state call for. */

import { fill, redraw } from "../dom.js";
import { keepAwake } from "./awake.js";
import { closeDialog } from "./dialog.js";
import { isPressing, listenForEchoes } from "./echo.js";
import { loadDraft } from "./entry/drafts.js";
import { entryScreen, rehearseEntry } from "./entry/screen.js";
import { currentGame, summaries } from "./games.js";
import { openGameId, screen } from "./navigation.js";
import { readiness, stayReady } from "./offline.js";
import { outboxEvents, writes } from "./outbox.js";
import { standings } from "./scoring.js";
import { connection } from "./server.js";
import { isAtRisk, openStorage, read } from "./storage.js";
import { denials, fetchLists, sync } from "./sync.js";
import { gameView } from "./views/game.js";
import { listView, missingGameView } from "./views/list.js";
import { scoreboard } from "./views/scoreboard.js";

const POLL_MS = 2000;
const LIST_POLL_MS = 6000;
const READY_CHECK_MS = 10 * 60_000;
const AFTER_PRESS_MS = 150;

const root = /** @type {HTMLElement} */ (document.getElementById("pad"));
let rehearsed = false;
let drawn = { place: "", state: "" };

/** Which screen is due, what it depends on, and how to make it. */
function due() {
  const id = openGameId();
  const game = id ? currentGame(id) : null;
  const name = screen();
  keepAwake(game !== null && (name !== undefined || !standings(game).outcome));
  const draft = game && name && name !== "scoreboard" && loadDraft(game, name);
  // A round being entered depends on nothing, so that no news can disturb it.
  if (game && draft) return { place: draft.roundId, on: [], make: () => entryScreen(game, draft) };
  if (game && name === "scoreboard") {
    return { place: name, on: [game.etag, writes(), connection], make: () => scoreboard(game) };
  }
  const status = [writes(), connection, [...denials], readiness, isAtRisk("write"), read("book")];
  if (!id) return { place: "list", on: [status, summaries()], make: listView };
  if (!game) return { place: id, on: status, make: () => missingGameView(id) };
  if (!rehearsed) setTimeout(rehearseEntry, AFTER_PRESS_MS, game);
  rehearsed = true;
  const drafts = [loadDraft(game), loadDraft(game, "correction")];
  return { place: id, on: [status, game.etag, drafts], make: () => gameView(game, drafts) };
}

function draw() {
  const { place, on, make } = due();
  const state = JSON.stringify(on);
  const moved = place !== drawn.place;
  if (!moved && state === drawn.state) return;
  if (!moved && isPressing()) return void setTimeout(draw, AFTER_PRESS_MS);
  drawn = { place, state };
  if (moved) closeDialog();
  if (moved && scrollY) scrollTo(0, 0);
  (moved ? fill : redraw)(root, make());
}

/** While the page is hidden it still sends, but does not poll. */
async function refresh() {
  await sync(document.hidden ? [] : [openGameId()].filter(Boolean));
  draw();
}

async function arrive() {
  draw();
  if (!document.hidden) await Promise.all([refresh(), fetchLists().then(draw)]);
}

function checkReadiness() {
  if (!document.hidden) stayReady().then(draw);
}

await openStorage();
listenForEchoes();
history.scrollRestoration = "manual";
for (const event of ["popstate", "redraw", "storage"]) addEventListener(event, draw);
for (const event of ["hashchange", "online", "visibilitychange"]) addEventListener(event, arrive);
for (const event of ["online", "reconnect", "visibilitychange"])
  addEventListener(event, checkReadiness);
addEventListener("beforeunload", (event) => isAtRisk("write") && event.preventDefault());
outboxEvents.addEventListener("change", () => queueMicrotask(draw));
outboxEvents.addEventListener("added", () => queueMicrotask(refresh));
setInterval(refresh, POLL_MS);
setInterval(() => openGameId() || arrive(), LIST_POLL_MS);
setInterval(checkReadiness, READY_CHECK_MS);
arrive();
checkReadiness();
