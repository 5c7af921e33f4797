/**
 * Finds the writes that the scorebook has lost of a game, as after a backup is restored. It is pure.
 *
 * @import { Write } from "../scoring/writes.js"
 * @import { Game } from "../types.js"
 * @import { GameRecord } from "./records.js"
 *
 * @typedef {object} Loss
 * @property {Game} shared What both still have.
 * @property {Write[]} lost The writes that add the rest to that.
 * @property {Write[]} waiting The unsent writes, under the names that they are to be sent with.
 */

import { names } from "../scoring/deal.js";
import { fileOf } from "../scoring/game-file.js";
import { opsIn, replay, withContexts } from "../scoring/log.js";
import { renamed } from "../scoring/renames.js";
import { enteredIn, positionIn, roundIn } from "../scoring/rounds.js";
import { correctionWrite, roundIdOf } from "../scoring/writes.js";
import { idFrom } from "./ids.js";

const OWNERS_TYPES = ["set_details", "set_series", "set_binned"];

/**
 * Compares the op ids of the two logs. Returns null if the scorebook has lost nothing.
 * @param {GameRecord} ours
 * @param {{game: Game | null, log: Write[], withdrawn: string[]}} theirs
 * @param {Write[]} waiting
 * @returns {Loss | null}
 */
export function findLoss(ours, theirs, waiting) {
  if (!ours.log) return lossWithoutLog(ours.game, theirs.game, waiting);
  const [kept, withdrawn] = [opsIn(theirs.log), new Set(theirs.withdrawn)];
  if (ours.log.every(({ op }) => kept.has(op) || withdrawn.has(op))) return null;
  const whole = withContexts(ours.id, ours.log);
  const log = whole.filter(
    (write, at) => !withdrawn.has(write.op) && !isMerged(write, whole.slice(at + 1), kept),
  );
  const isOwner = (theirs.game ?? ours.game).access === "book";
  /**
   * A rename is made in all of a player's games at once, so it is not sent for one.
   * @param {Write} write
   */
  const maySend = ({ type }) => type !== "rename" && (isOwner || !OWNERS_TYPES.includes(type));
  const resent = inTheirNames([...log, ...waiting], theirs.log).filter(maySend);
  const unsent = opsIn(waiting);
  return {
    shared:
      replay(
        ours.id,
        log.filter(({ op, type }) => kept.has(op) || type === "start"),
      ) ?? ours.game,
    lost: resent.filter(({ op }) => !unsent.has(op)).map(givenBack),
    waiting: resent.filter(({ op }) => unsent.has(op)),
  };
}

/**
 * Several writes about one round may have been lined up as one, which has the op id of the last.
 * @type {(write: Write, later: Write[], kept: Set<string>) => boolean}
 */
function isMerged(write, later, kept) {
  const round = roundIdOf(write);
  if (!round || kept.has(write.op) || write.type === "dispute") return false;
  /** @param {Write} other */
  const isAboutIt = (other) =>
    other.type !== "dispute" && [roundIdOf(other), other.known?.id].includes(round);
  return later.some((other) => kept.has(other.op) && isAboutIt(other));
}

/** @type {(write: Write) => Write} */
const givenBack = (write) => ({ ...write, is_given_back: true });

/** Follows who has each seat through a log. A seat is known by the write that made it. */
class Seats {
  /** @type {Map<string, string>} The seat that each name, present or former, stands for. */
  byName = new Map();
  /** @type {Map<string, string>} */
  holders = new Map();

  /**
   * Takes in one write. Its names are looked up in `finder`.
   * @param {Write} write
   * @param {Seats} [finder]
   */
  follow(write, finder = this) {
    if (write.type === "start") {
      for (const [at, name] of write.file.players.entries()) this.#give(`first ${at}`, name);
    } else if (write.type === "add_player" && ![...this.holders.values()].includes(write.name)) {
      this.#give(write.op, write.name);
    } else if (write.type === "replace_player" || write.type === "rename") {
      const seat = finder.byName.get(write.name) ?? "";
      this.#give(seat, write.type === "rename" ? write.to : write.with);
    } else if (write.type === "remove_player") {
      this.holders.delete(finder.byName.get(write.name) ?? "");
    }
  }

  /** @type {(seat: string, name: string) => void} */
  #give(seat, name) {
    this.byName.set(name, seat);
    this.holders.set(seat, name);
  }
}

/**
 * Returns the writes that their log lacks, with each seat named as the scorebook will then name it.
 * @type {(log: Write[], theirLog: Write[]) => Write[]}
 */
export function inTheirNames(log, theirLog) {
  const [ours, theirs, kept] = [new Seats(), new Seats(), opsIn(theirLog)];
  for (const write of theirLog) theirs.follow(write);
  /** @type {Write[]} */
  const lacking = [];
  for (const write of log) {
    if (!kept.has(write.op)) {
      const newcomer = write.type === "add_player" ? write.name : undefined;
      /** @param {string} name */
      const theirName = (name) =>
        name === newcomer ? name : (theirs.holders.get(ours.byName.get(name) ?? "") ?? name);
      lacking.push(write.type === "start" ? write : renamed(write, theirName));
      if (write.type !== "rename") theirs.follow(write, ours);
    }
    ours.follow(write);
  }
  return lacking;
}

/**
 * A copy of a game from an earlier release has no log, but its rounds can still be given back.
 * @type {(ours: Game, theirs: Game | null, waiting: Write[]) => Loss | null}
 */
function lossWithoutLog(ours, theirs, waiting) {
  if (!theirs) {
    const log = logOfCopy(ours);
    return {
      shared: replay(ours.id, log.slice(0, 1)) ?? ours,
      lost: log.map(givenBack),
      waiting,
    };
  }
  const seated = theirs.seats.flatMap(({ name, former_names = [] }) => [name, ...former_names]);
  /** @type {Write[]} */
  const lost = [];
  for (const [at, round] of ours.rounds.entries()) {
    const stored = roundIn(theirs, round.id);
    if (stored && stored.revision < round.revision) {
      lost.push({ ...correctionWrite(stored, round), op: idFrom(round.id, round.revision) });
    }
    if (positionIn(theirs, round.id) !== undefined) continue;
    for (const { name, starting_score } of ours.seats) {
      if (seated.includes(name) || !Object.hasOwn(round.scores, name)) continue;
      seated.push(name);
      lost.push({ type: "add_player", name, starting_score, op: idFrom(ours.id, name) });
    }
    lost.push(recordingOf(ours, at));
  }
  const rounds = theirs.rounds.filter(({ id }) => positionIn(ours, id) !== undefined);
  return lost.length ? { shared: { ...theirs, rounds }, lost: lost.map(givenBack), waiting } : null;
}

/**
 * Makes up a log that leads to this game. Its op ids are the same on every phone.
 * @type {(game: Game) => Write[]}
 */
export function logOfCopy(game) {
  const { rounds: _, sitting_out = [], ended, ended_after = 0, ...file } = fileOf(game);
  /** @type {Write[]} */
  const writes = game.rounds.map((_round, at) => recordingOf(game, at));
  if (ended) writes.splice(ended_after, 0, { type: "end", op: idFrom(game.id, "end") });
  for (const name of names(game).filter((one) => sitting_out.includes(one))) {
    writes.push({ type: "set_presence", name, presence: "sitting-out", op: idFrom(game.id, name) });
  }
  return [{ type: "start", op: game.id, file, made_at: game.started_at }, ...writes];
}

/** @type {(game: Game, at: number) => Write} */
function recordingOf({ rounds }, at) {
  const { id, dealer, decks, settled } = rounds[at];
  const entered = { ...enteredIn(rounds[at]), dealer, decks, settled };
  return { type: "record", op: id, round: id, entered, after: rounds[at - 1]?.id ?? null };
}
