/** Starts the pad, and keeps it in step with the scorebook and with its other tabs. */

import { takeOverReleasedDrafts } from "./entry/released-drafts.js";
import { standings } from "./scoring/standings.js";
import { currentGame, loadGame, summaries } from "./sync/games.js";
import { measureRoom } from "./sync/keep-here.js";
import { readiness, stayReady } from "./sync/offline.js";
import { gamesWithUnsent, outboxEvents } from "./sync/outbox.js";
import { openRecords, recordEvents, reloadRecord } from "./sync/records.js";
import { takeOverReleasedGames } from "./sync/released.js";
import { HAS_SCOREBOOK, STORAGE_NAME } from "./sync/site.js";
import { askToPersist, isAtRisk, openStorage, readLocalStorage } from "./sync/storage.js";
import { fetchLists, sync } from "./sync/sync.js";
import { watchPresses } from "./ui/double-tap.js";
import { openGameId } from "./ui/navigation.js";
import { followLinkToDialog } from "./views/links.js";
import { drawPad } from "./views/screens.js";

const POLL_MS = 2000;
const LIST_POLL_MS = 6000;
const READY_CHECK_MS = 10 * 60_000;

/** Sends the outbox, polls the open game unless the page is hidden, and redraws. */
async function refresh() {
  const isPolled = HAS_SCOREBOOK && openGameId() && !document.hidden;
  if (!isPolled && !gamesWithUnsent().length) return;
  await sync(isPolled ? [openGameId()] : []);
  drawPad();
}

function arrive() {
  followLinkToDialog();
  drawPad();
  if (document.hidden) return;
  refresh();
  fetchLists().then(drawPad);
}

/** A win shows the week's tally, so the lists are polled again once a game is over. */
function pollLists() {
  const game = currentGame(openGameId());
  if (!game || standings(game).outcome) arrive();
}

let nextReadyCheck = 0;

async function checkReadiness() {
  if (document.hidden) return;
  await Promise.all([stayReady(), measureRoom()]);
  const wait = readiness.state === "not-kept" ? LIST_POLL_MS : READY_CHECK_MS;
  clearTimeout(nextReadyCheck);
  nextReadyCheck = setTimeout(checkReadiness, wait);
  drawPad();
}

function followOtherTabs() {
  const tabs = new BroadcastChannel(STORAGE_NAME);
  recordEvents.addEventListener("stored", (event) =>
    tabs.postMessage(/** @type {CustomEvent} */ (event).detail),
  );
  tabs.onmessage = ({ data: id }) => reloadRecord(id).then(drawPad);
  addEventListener("storage", ({ key }) => {
    readLocalStorage(key);
    drawPad();
  });
}

followOtherTabs();
await Promise.all([openStorage(), openRecords()]);
await takeOverReleasedGames();
takeOverReleasedDrafts();
await Promise.all(
  [openGameId(), summaries()[0]?.id, ...gamesWithUnsent()].filter(Boolean).map(loadGame),
);
askToPersist();
watchPresses();
history.scrollRestoration = "manual";
for (const event of ["popstate", "redraw"]) addEventListener(event, drawPad);
for (const event of ["hashchange", "online", "visibilitychange"]) addEventListener(event, arrive);
for (const event of ["online", "reconnect", "visibilitychange"])
  addEventListener(event, checkReadiness);
addEventListener("beforeunload", (event) => isAtRisk("unsent") && event.preventDefault());
outboxEvents.addEventListener("change", drawPad);
outboxEvents.addEventListener("added", refresh);
recordEvents.addEventListener("stored", drawPad);
addEventListener("answered", refresh);
setInterval(refresh, POLL_MS);
if (HAS_SCOREBOOK) setInterval(pollLists, LIST_POLL_MS);
arrive();
checkReadiness();
