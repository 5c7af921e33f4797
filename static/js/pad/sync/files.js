/**
 * Makes a file of games, and loads one. A file holds each game's log with its op ids, so a write
 * counts once however many phones and files bring it.
 *
 * @import { Write } from "../scoring/writes.js"
 * @import { Game, Rules } from "../types.js"
 *
 * @typedef {{id: string, log: Write[]}} FiledGame
 * @typedef {{added: number, updated: number, undecided: number, rules: number, failed: number}} Loaded
 */

import { titleOr } from "../../words.js";
import { LIMITS } from "../presets.js";
import { checkLog, checkRules } from "../scoring/file-check.js";
import { played } from "../scoring/formulas.js";
import { fileOf } from "../scoring/game-file.js";
import { applyAsNamedNow, opsIn, replay, withContexts } from "../scoring/log.js";
import { rulesOf } from "../scoring/rules.js";
import { parseWrite, toJson } from "../scoring/writes.js";
import { openConflict, takeTheirCopy } from "./conflict.js";
import { heldGames, loadGame, logOf } from "./games.js";
import { keepHere } from "./keep-here.js";
import { gamesWithUnsent, queue, unsentIn } from "./outbox.js";
import { everyRecord, ownSummaries, recordOf } from "./records.js";
import { logOfCopy } from "./restore.js";
import { addRules, savedRules } from "./saved-rules.js";
import { HAS_SCOREBOOK } from "./site.js";
import { keep, read } from "./storage.js";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const WRITE_PATH = /^((rounds|events)(\/[\w.:-]+)?)?$/;

/** @param {string[]} ids */
export async function fileOfGames(ids) {
  await Promise.all(ids.map(loadGame));
  const games = ids.map(loadedGameJson);
  return JSON.stringify(games.length === 1 ? games[0] : { format: 1, games });
}

/** Returns the text of a file that holds every game and all saved rules, and each log's length. */
export async function fileOfEverything() {
  const unsent = gamesWithUnsent();
  await Promise.all(unsent.map(loadGame));
  const stored = (await everyRecord()).filter(({ id }) => !unsent.includes(id));
  const games = [
    ...stored.map(({ id, game, log }) => gameJson(id, game, log ?? logOfCopy(game))),
    ...unsent.map(loadedGameJson),
  ];
  /** @param {(typeof games)[number]} game */
  const startOf = (game) => String(game.history[0]?.made_at);
  games.sort((one, other) => (startOf(one) < startOf(other) ? -1 : 1));
  const text = JSON.stringify({ format: 1, games, rulesets: savedRules().map(rulesOf) });
  return {
    text,
    lengths: Object.fromEntries(games.map(({ id, history }) => [id, history.length])),
  };
}

/** @param {string} id */
function loadedGameJson(id) {
  const [log, record] = [logOf(id), recordOf(id)];
  return gameJson(id, replay(id, log) ?? (record && log.reduce(applyAsNamedNow, record.game)), log);
}

/** @type {(id: string, game: Game | null, log: Write[]) => {id: string, history: ReturnType<typeof toJson>[]}} */
function gameJson(id, game, log) {
  // With its link revoked, the phone knows no more of a game than its own writes tell.
  const players = log.flatMap((write) =>
    "entered" in write ? [...played(write.entered).keys()] : [],
  );
  const state = game ? fileOf(game) : { players: [...new Set(players)] };
  const file = { format: 1, id, ...state, history: log.map(toJson) };
  return file;
}

/**
 * Notes that a file holds these games, each as far as this many writes.
 * @param {Record<string, number>} lengths
 */
export const noteFiled = (lengths) => keep("filed", { ...read("filed"), ...lengths });

/** Returns the finished games that are in no saved file as they now stand. */
export function unfiledGames() {
  const filed = read("filed") ?? {};
  return heldGames().filter(({ id, finished, writes }) => finished && filed[id] !== writes);
}

/**
 * Takes in what this phone lacks. A file with any fault changes nothing, and throws its cause.
 * @type {(file: File) => Promise<Loaded>}
 */
export async function loadFile(file) {
  const { games, rulesets } = await readFile(file);
  const loaded = {
    added: 0,
    updated: 0,
    undecided: 0,
    failed: 0,
    rules: rulesets.filter(addRules).length,
  };
  /** @type {Record<string, number>} */
  const lengths = {};
  for (const { id, log } of games) {
    const isNew = !ownSummaries.has(id);
    await loadGame(id);
    const known = opsIn(logOf(id));
    if (log.some(({ op }) => !known.has(op))) {
      const isKept = HAS_SCOREBOOK ? sendOn(id, log, known) : await merge(id, log);
      if (!isKept) loaded.failed++;
      else if (openConflict(id)) loaded.undecided++;
      else loaded[isNew ? "added" : "updated"]++;
    }
    if (logOf(id).length === log.length && !openConflict(id)) lengths[id] = log.length;
  }
  if (!HAS_SCOREBOOK) noteFiled(lengths);
  return loaded;
}

/**
 * The whole log is queued, since it shows what its phone knew of the scorebook's copy. If a part of
 * it is waiting already, only the writes that this phone lacks are added.
 * @type {(id: string, log: Write[], known: Set<string>) => true}
 */
function sendOn(id, log, known) {
  const waiting = opsIn(unsentIn(id));
  const isPartWaiting = log.some(({ op }) => waiting.has(op));
  const offered = withContexts(id, log).filter(({ op }) => !(isPartWaiting && known.has(op)));
  queue(id, ...offered.map((write) => ({ ...forOneGame(write), is_from_file: true })));
  return true;
}

/**
 * A scorebook takes no rename for a single game, but giving the seat to the new name does the same.
 * @type {(write: Write) => Write}
 */
function forOneGame(write) {
  if (write.type !== "rename") return write;
  const { to, ...rest } = write;
  return { ...rest, type: "replace_player", with: to };
}

/** @type {(id: string, log: Write[]) => Promise<boolean>} */
async function merge(id, log) {
  const isKept = await takeTheirCopy(id, {
    game: replay(id, log),
    log,
    withdrawn: [],
    is_file: true,
  });
  await keepHere(id);
  return isKept;
}

/** @type {(file: File) => Promise<{games: FiledGame[], rulesets: Rules[]}>} */
async function readFile(file) {
  if (file.size > LIMITS.file_bytes) throw new Error("A file holds at most 50 MB.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  /** @type {any} */
  let content;
  try {
    content = JSON.parse(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    throw new Error("It is not a file of games, or it was cut short: it cannot be read as JSON.");
  }
  if (content?.format > 1) throw new Error("It is from a newer Scorekeeper. Upgrade to load it.");
  /** @type {any[]} */
  const games = Array.isArray(content?.games) ? content.games : [content];
  if (games.some((game) => !Array.isArray(game?.history) || game.history[0]?.at)) {
    throw new Error(
      "It was not saved by a pad. Other game files go into a scorebook, by its Import page.",
    );
  }
  const { rulesets = [] } = content;
  withPlace("Its saved rules are damaged", () => rulesets.forEach(checkRules));
  return { games: games.map(filedGame), rulesets };
}

/** @type {(game: any, index: number) => FiledGame} */
const filedGame = (game, index) =>
  withPlace(`Game ${index + 1}${describe(game)} is damaged`, () => {
    if (!UUID.test(game.id)) throw new Error("its id cannot be read");
    /** @type {Write[]} */
    const log = game.history.map(writeIn);
    if (opsIn(log).size < log.length) throw new Error("its history holds a change twice");
    // A scorebook checks each write as it arrives, and may already have the start of the game.
    if (!HAS_SCOREBOOK || log[0]?.type === "start") checkLog(game.id, log, game);
    return { id: game.id, log };
  });

/** @param {any} game */
const describe = ({ title, players }) =>
  Array.isArray(players) ? `, “${titleOr(title, players.map(String))}”,` : "";

/** @type {(entry: any, index: number) => Write} */
function writeIn(entry, index) {
  const isWrite =
    typeof entry?.op === "string" &&
    WRITE_PATH.test(entry.path) &&
    entry.body?.constructor === Object;
  if (!isWrite) throw new Error(`entry ${index + 1} of its history cannot be read`);
  return parseWrite(entry);
}

/** @type {<T>(place: string, work: () => T) => T} */
function withPlace(place, work) {
  try {
    return work();
  } catch (error) {
    // A value of the wrong shape fails inside the scoring, with words that are meant for programmers.
    const cause =
      error?.constructor === Error
        ? /** @type {Error} */ (error).message
        : "part of it has the wrong form";
    throw new Error(`${place}: ${cause}.`);
  }
}
