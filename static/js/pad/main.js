/** Starts the pad, and keeps it in step with the server. */

import { listenForEchoes } from "./echo.js";
import { openGameId } from "./navigation.js";
import { stayReady } from "./offline.js";
import { outboxEvents } from "./outbox.js";
import { afterPaint } from "./paint.js";
import { listenForTaps } from "./quick-taps.js";
import { drawPad } from "./screens.js";
import { isAtRisk, openStorage } from "./storage.js";
import { fetchLists, sync } from "./sync.js";
import { loadRulebooks } from "./views/rules.js";

const POLL_MS = 2000;
const LIST_POLL_MS = 6000;
const READY_CHECK_MS = 10 * 60_000;

/** While the page is hidden it still sends, but does not poll. */
async function refresh() {
  await sync(document.hidden ? [] : [openGameId()].filter(Boolean));
  drawPad();
}

function arrive() {
  drawPad();
  if (!document.hidden) afterPaint(fetchNews);
}

function fetchNews() {
  refresh();
  fetchLists().then(drawPad);
}

function checkReadiness() {
  if (!document.hidden) stayReady().then(drawPad).then(loadRulebooks);
}

await openStorage();
listenForEchoes();
listenForTaps();
history.scrollRestoration = "manual";
for (const event of ["popstate", "redraw", "storage"]) addEventListener(event, drawPad);
for (const event of ["hashchange", "online", "visibilitychange"]) addEventListener(event, arrive);
for (const event of ["online", "reconnect", "visibilitychange"])
  addEventListener(event, checkReadiness);
addEventListener("beforeunload", (event) => isAtRisk("write") && event.preventDefault());
outboxEvents.addEventListener("change", drawPad);
outboxEvents.addEventListener("added", () => afterPaint(refresh));
setInterval(refresh, POLL_MS);
setInterval(() => openGameId() || arrive(), LIST_POLL_MS);
setInterval(checkReadiness, READY_CHECK_MS);
arrive();
checkReadiness();
