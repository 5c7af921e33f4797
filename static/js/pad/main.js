/** Starts the pad, and keeps it in step with the server. */

import { standings } from "./scoring/standings.js";
import { currentGame, isOwner } from "./sync/games.js";
import { stayReady } from "./sync/offline.js";
import { outboxEvents } from "./sync/outbox.js";
import { askToPersist, isAtRisk, openStorage } from "./sync/storage.js";
import { fetchLists, sync } from "./sync/sync.js";
import { watchPresses } from "./ui/double-tap.js";
import { openGameId } from "./ui/navigation.js";
import { openNewGame } from "./views/new-game.js";
import { drawPad } from "./views/screens.js";

const POLL_MS = 2000;
const LIST_POLL_MS = 6000;
const READY_CHECK_MS = 10 * 60_000;

/** Sends the outbox, polls the open game unless the page is hidden, and redraws. */
async function refresh() {
  await sync(document.hidden ? [] : [openGameId()].filter(Boolean));
  drawPad();
}

/** The pages link to the new-game form as "#new", or as "#new=" and the name of some rules. */
async function followLinkToForm() {
  const rulesName = new URLSearchParams(location.hash.slice(1)).get("new");
  if (rulesName === null) return;
  history.replaceState(null, "", "#");
  await fetchLists();
  if (isOwner()) openNewGame({ rulesName });
}

function arrive() {
  followLinkToForm();
  drawPad();
  if (document.hidden) return;
  refresh();
  fetchLists().then(drawPad);
}

/** A win shows the week's tally, so the lists are polled again once a game is over. */
function isInPlay() {
  const game = currentGame(openGameId() || "none");
  return game !== null && !standings(game).outcome;
}

function checkReadiness() {
  if (!document.hidden) stayReady().then(drawPad);
}

await openStorage();
askToPersist();
watchPresses();
history.scrollRestoration = "manual";
for (const event of ["popstate", "redraw", "storage"]) addEventListener(event, drawPad);
for (const event of ["hashchange", "online", "visibilitychange"]) addEventListener(event, arrive);
for (const event of ["online", "reconnect", "visibilitychange"])
  addEventListener(event, checkReadiness);
addEventListener("beforeunload", (event) => isAtRisk("write") && event.preventDefault());
outboxEvents.addEventListener("change", drawPad);
outboxEvents.addEventListener("added", refresh);
addEventListener("answered", refresh);
setInterval(refresh, POLL_MS);
setInterval(() => isInPlay() || arrive(), LIST_POLL_MS);
setInterval(checkReadiness, READY_CHECK_MS);
arrive();
checkReadiness();
