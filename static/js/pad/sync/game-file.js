/**
 * Carries unsent writes to another device in a game file. They keep their op ids, so whichever
 * phone sends one second changes nothing.
 *
 * @import { Game, Seat, Write } from "../types.js"
 */

import { h } from "../../dom.js";
import { today } from "../../words.js";
import { applyWrite } from "../scoring/changes.js";
import { inGame, names, playing } from "../scoring/deal.js";
import { departuresOf, roundsBefore } from "../scoring/departures.js";
import { played } from "../scoring/formulas.js";
import { enteredIn } from "../scoring/rounds.js";
import { serverGame } from "./games.js";
import { openMeeting, outcomeOf } from "./meeting.js";
import { adopt, completed, writes } from "./outbox.js";
import { setUpOf } from "./start.js";
import { isSlip } from "./writes.js";

const UUID = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";
const LARGEST_FILE = 50 * 1024 * 1024;

/** @param {string[]} ids */
export function saveGameFile(ids) {
  const games = ids.map(gameFile);
  const content = games.length === 1 ? games[0] : { format: 1, games };
  const href = URL.createObjectURL(new Blob([JSON.stringify(content, null, 1)]));
  h("a", { href, download: `rummy-${today()}.json` }).click();
}

/** @param {string} id */
function gameFile(id) {
  const queue = writes(id);
  const known = serverGame(id) ?? queue[0]?.opening;
  const changes = (lostAndUnsent(id) ?? queue).filter((write) => !isSlip(write));
  const history = changes.map(({ op, path, body, by, made_at, order }) => ({
    op,
    path,
    body,
    by,
    made_at: new Date(made_at ?? order).toISOString(),
  }));
  const own = queue.filter((write) => !write.foreign && !isSlip(write));
  // With its link revoked, the phone knows no more of a game than its own writes tell.
  const players = [...new Set(own.flatMap(({ body }) => [...played(body).keys()]))];
  return { format: 1, id, players, ...(known && scorable(own.reduce(applyWrite, known))), history };
}

/** @param {string} id While the scorebook has lost part of this game, the file must hold that too. */
function lostAndUnsent(id) {
  const meeting = openMeeting(id);
  const outcome = meeting && outcomeOf(id, { ...meeting, choices: {} });
  if (outcome?.questions[0]?.kind !== "lost") return null;
  return outcome.everything.map((write, order) => completed(id, write, order));
}

/** @param {Game} game */
function scorable(game) {
  const rounds = game.rounds.map((round) => {
    const { id, dealer, decks } = round;
    return { id, dealer, decks, ...enteredIn(round) };
  });
  /** @param {number} position */
  const before = (position) => roundsBefore(game, position);
  /** @param {Seat} seat */
  const arrival = (seat) => ({ after: before(seat.joined_at), score: seat.starting_score });
  /** @param {Seat} seat */
  const leavings = (seat) => departuresOf(game, seat).map(({ position }) => before(position));
  const late = game.seats.filter((seat) => seat.joined_at || seat.starting_score);
  const leavers = game.seats.filter((seat) => leavings(seat).length);
  return {
    ...setUpOf(game),
    away: names(game).filter((name) => !inGame(game).includes(name)),
    left_after: Object.fromEntries(leavers.map((seat) => [seat.name, leavings(seat)])),
    left_after_end: leavers
      .filter((seat) => departuresOf(game, seat).at(-1)?.is_after_end)
      .map((seat) => seat.name),
    removed: game.removed?.map((seat) => ({
      name: seat.name,
      ...arrival(seat),
      left_after: leavings(seat)[0],
    })),
    sitting_out: inGame(game).filter((name) => !playing(game).includes(name)),
    late: Object.fromEntries(late.map((seat) => [seat.name, arrival(seat)])),
    ended: game.ended_at !== null,
    ended_after: game.ended_at && before(game.ended_at),
    rounds,
  };
}

/**
 * Put a file's writes in this phone's outbox, all or none.
 * @param {File} file
 * @returns {Promise<number>} How many it held.
 */
export async function loadGameFile(file) {
  if (file.size > LARGEST_FILE) throw new Error("A file holds at most 50 MB.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  /** @type {any} */
  let content;
  try {
    content = JSON.parse(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    throw new Error("It is not a game file: it cannot be read as JSON in UTF-8.");
  }
  if (content?.format > 1) throw new Error("It is from a newer Scorekeeper. Upgrade to load it.");
  const games = Array.isArray(content?.games) ? content.games : [content];
  if (games[0]?.history?.[0]?.at) throw new Error("It is an export. Use Import in the scorebook.");
  const found = games.flatMap(writesIn);
  if (!found.length) throw new Error("It holds no unsent changes from a pad.");
  for (const write of found) adopt(write);
  return found.length;
}

/**
 * @param {any} game
 * @returns {Omit<Write, "order">[]}
 */
function writesIn(game) {
  /** @type {(text: unknown, pattern: string) => boolean} */
  const matches = (text, pattern) =>
    typeof text === "string" && new RegExp(`^${pattern}$`).test(text);
  return [game?.history ?? []].flat().map((write, index) => {
    const { op, path, body, by } = write ?? {};
    const made_at = Date.parse(write?.made_at) || undefined;
    const addressed = matches(game.id, UUID) && matches(path, `((rounds|events)/${UUID})?`);
    if (!addressed || !matches(op, UUID) || body?.constructor !== Object) {
      throw new Error(`Entry ${index + 1} of its history is damaged.`);
    }
    return { op, game: game.id, path, body, by, made_at, foreign: true };
  });
}
