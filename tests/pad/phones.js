/**
 * Runs the pad's outbox and syncing for several phones, for phones.py. Each line of standard input
 * is one phone's action, and is answered with what that phone then holds. A request is printed
 * too, and its answer is read back.
 */

import { createInterface } from "node:readline";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const hear = async () => JSON.parse((await lines.next()).value ?? "null");
const say = (message) => console.log(JSON.stringify(message));

function newStorage() {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, text) => Object.assign(storage, { [key]: text }),
    removeItem: (key) => delete storage[key],
  };
  const storage = Object.create(methods);
  return storage;
}

globalThis.crypto ??= (await import("node:crypto")).webcrypto;
globalThis.document = { cookie: "" };
globalThis.dispatchEvent = () => {};
globalThis.fetch = async (url, { method = "GET", body, headers }) => {
  say({ request: { url, method, body, headers } });
  const reply = await hear();
  if (!reply.status) throw new TypeError("out of reach");
  return new Response(reply.text || null, { status: reply.status, headers: reply.headers });
};

const load = (name) => import(`${process.argv[2]}/sync/${name}.js`);
const { currentGame } = await load("games");
const { countBoth, meet, openMeeting, outcomeOf, twinsIn } = await load("meeting");
const { queue, writes } = await load("outbox");
const { handIn, strayCopies } = await load("slips");
const { sync } = await load("sync");
const { correctionWrite, voidWrite } = await load("writes");

const { toRound } = await load("../entry/draft");
const { comingDraft } = await load("../entry/slip-drafts");

const ACTIONS = {
  sync: (id) => sync([id]),
  queue,
  undo: (id, round) => queue(id, voidWrite(round)),
  correct: (id, stored, round) => queue(id, correctionWrite(stored, round)),
  answer: (id, choices) => meet(id, openMeeting(id).theirs, choices),
  handIn: (id, slip, place) => handIn(currentGame(id), slip, place),
  countBoth: (id) => countBoth(currentGame(id), twinsIn(id)[0]),
};

const phones = {};
for (let order = await hear(); order; order = await hear()) {
  const { phone, id, action, values } = order;
  phones[phone] ??= newStorage();
  Object.defineProperty(globalThis, "localStorage", { value: phones[phone], configurable: true });
  await ACTIONS[action](id, ...values);
  const meeting = openMeeting(id);
  const questions = meeting ? outcomeOf(id, meeting).questions : [];
  const game = currentGame(id);
  say({
    game,
    coming: game?.slips?.length ? toRound(game, comingDraft(game)) : null,
    strays: game ? strayCopies(game) : [],
    unsent: writes(id),
    twins: twinsIn(id),
    questions: questions.filter(({ key }) => !meeting.choices[key]),
  });
}
