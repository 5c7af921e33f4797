/**
 * Runs one phone's log, outbox and syncing, for phones.py. Each line of standard input is an
 * action, and is answered with what the phone then holds. A request is printed too, and its answer
 * is read back. With "alone" as its second argument, it is the stand-alone pad.
 */

import { createInterface } from "node:readline";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const hear = async () => JSON.parse((await lines.next()).value ?? "null");
const say = (message) => console.log(JSON.stringify(message));

const dataset = process.argv[3] === "alone" ? { scorebook: "none" } : {};
const forgetful = { getItem: () => null, setItem() {}, removeItem() {} };
Object.defineProperty(globalThis, "localStorage", { value: forgetful });
globalThis.crypto ??= (await import("node:crypto")).webcrypto;
globalThis.document = { cookie: "", documentElement: { dataset } };
globalThis.location = { href: "https://example.org/pad/" };
globalThis.dispatchEvent = () => {};

let lastRequest = Promise.resolve();
globalThis.fetch = async (url, { method = "GET", body, headers }) => {
  lastRequest = lastRequest.then(() => {
    say({ request: { url, method, body, headers } });
    return hear();
  });
  const reply = await lastRequest;
  if (!reply.status) throw new TypeError("out of reach");
  return new Response(reply.text || null, { status: reply.status, headers: reply.headers });
};

const load = (name) => import(`${process.argv[2]}/${name}.js`);

// Node has no IndexedDB, so each store is a map.
const { Database } = await load("sync/database");
const stores = { kept: new Map(), records: new Map(), summaries: new Map() };
Database.prototype.run = async function run(_mode, work) {
  const requests = [];
  const objectStore = (name) => ({
    get: (key) => requests[requests.push({ result: structuredClone(stores[name].get(key)) }) - 1],
    getAll: () => ({ result: structuredClone([...stores[name].values()]) }),
    put: (value) => stores[name].set(value[this.keyPaths[name]], structuredClone(value)),
    delete: (key) => stores[name].delete(key),
  });
  const request = work({ objectStore, commit() {} });
  for (const one of requests) one.onsuccess?.();
  return request?.result;
};

const { comingDraft } = await load("entry/drafts");
const { liveRound, toRound } = await load("entry/live-round");
const { leaderboard } = await load("scoring/leaderboard");
const { correctionWrite, parseWrite, voidWrite } = await load("scoring/writes");
const { countBoth, duplicatesIn, openConflict, outcomeOf, takeTheirCopy } =
  await load("sync/conflict");
const { fileOfEverything, loadFile } = await load("sync/files");
const { currentGame, heldGames, loadGame } = await load("sync/games");
const { queue, unsentIn } = await load("sync/outbox");
const { handIn, strayCopies, withdrawSlip } = await load("sync/own-slips");
const { renamePlayer } = await load("sync/renaming");
const { saveRules } = await load("sync/saved-rules");
const { sameAgain, startGame } = await load("sync/start");
const { fetchLists, sync } = await load("sync/sync");

const ACTIONS = {
  sync: (id) => sync(id ? [id] : []),
  fetchLists,
  queue,
  send: (id, json) => queue(id, parseWrite(json)),
  undo: (id, round) => queue(id, voidWrite(round)),
  correct: (id, stored, round) => queue(id, correctionWrite(stored, round)),
  answer: (id, choices) => takeTheirCopy(id, openConflict(id).theirs, choices),
  handIn: (id, slip, place) => handIn(currentGame(id), slip, place),
  withdraw: (id, player) => withdrawSlip(currentGame(id), player),
  countBoth: (id) => countBoth(currentGame(id), duplicatesIn(id)[0]),
  rematch: (id) => startGame(sameAgain(currentGame(id)), currentGame(id)),
  rename: (_id, name, to) => renamePlayer(name, to),
  saveRules: (_id, rules) => saveRules(rules),
  saveFile: async () => (await fileOfEverything()).text,
  loadFile: (_id, text) => loadFile(new Blob([text])).catch((error) => error.message),
  summaries: () => ({ games: heldGames(), standings: leaderboard(heldGames()) }),
};

for (let order = await hear(); order; order = await hear()) {
  const { id, action, values } = order;
  const result = await ACTIONS[action](id, ...values);
  const game = await loadGame(id);
  const conflict = openConflict(id);
  const questions = conflict ? outcomeOf(id, conflict).questions : [];
  say({
    result,
    game,
    coming: game?.slips?.length ? toRound(liveRound(game, comingDraft(game))) : null,
    strays: game ? strayCopies(game) : [],
    unsent: unsentIn(id),
    duplicates: duplicatesIn(id),
    questions: questions.filter(({ key }) => !conflict.choices[key]),
  });
}
