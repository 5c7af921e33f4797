/** Sends the outbox, and fetches what others have changed. */

import { remember, serverGame } from "./games.js";
import * as outbox from "./outbox.js";
import { ask } from "./server.js";
import { keepIfRoom } from "./storage.js";

/** @type {Set<string>} One request at a time for a game keeps its answers in order. */
const busy = new Set();

/** @type {Set<string>} Games that the server says it does not hold. */
export const unknownGames = new Set();

/** @param {string} [open] The game on screen, which is fetched even with nothing to send. */
export async function sync(open) {
  const games = new Set(outbox.writes().map((write) => write.game));
  if (open) games.add(open);
  await Promise.all([...games].filter((id) => !busy.has(id)).map(syncGame));
}

/** @param {string} id */
async function syncGame(id) {
  busy.add(id);
  try {
    const first = outbox.writes(id)[0];
    if (!first || first.refusal) await fetchGame(id);
    await flush(id);
  } finally {
    busy.delete(id);
  }
}

/** @param {string} id */
async function flush(id) {
  for (let write = outbox.writes(id)[0]; write && !write.refusal; write = outbox.writes(id)[0]) {
    const path = ["games", id, write.path].filter(Boolean).join("/");
    const body = { ...write.body, op: write.op, by: write.by };
    const reply = await ask(path, { method: "PUT", body });
    if (reply?.data?.id === id) {
      remember(reply.data);
      outbox.remove(write);
    } else if (reply?.data?.error) {
      await fetchGame(id);
      outbox.put({ ...write, refusal: reply.data.error });
    } else return;
  }
}

/** @param {string} id */
async function fetchGame(id) {
  const reply = await ask(`games/${id}`, { version: serverGame(id)?.version });
  if (reply?.status === 404) unknownGames.add(id);
  else if (reply?.data?.id === id) {
    unknownGames.delete(id);
    remember(reply.data);
  }
}

/** The newest games, the unfinished ones and the known players: for the list, tally and joining. */
export async function fetchLists() {
  const [newest, unfinished, known] = await Promise.all(
    ["games", "games?finished=false", "players"].map((path) => ask(path)),
  );
  if (newest?.data?.games && unfinished?.data?.games) {
    keepIfRoom("listed", [...newest.data.games, ...unfinished.data.games]);
  }
  if (known?.data?.players) keepIfRoom("players", known.data.players);
}
