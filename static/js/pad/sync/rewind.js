/**
 * Works out what a phone knew when it made its unsent writes. It is pure.
 *
 * That is usually the phone's copy of the game. But news may have arrived while a round was being
 * entered, and writes that were loaded from a file were made on another phone altogether.
 *
 * @import { Game, RecordedRound } from "../types.js"
 * @import { NewWrite, WriteOf } from "../scoring/writes.js"
 */

import { applyWrite } from "../scoring/changes.js";
import { renamed } from "../scoring/renames.js";
import { positionIn, roundIn } from "../scoring/rounds.js";
import { addsRound, roundIdOf } from "../scoring/writes.js";

/**
 * Returns the game that the writes build on, the voided rounds that they put back or replace, and
 * the writes that are still to be sent.
 * @param {Game} shared
 * @param {Game} theirs
 * @param {NewWrite[]} queue
 * @returns {{start: Game, undone: RecordedRound[], writes: NewWrite[]}}
 */
export function rewind(shared, theirs, queue) {
  let start = shared;
  const [undone, writes] = [/** @type {RecordedRound[]} */ ([]), /** @type {NewWrite[]} */ ([])];
  for (const write of queue) {
    const id = roundIdOf(write);
    /** @param {string | undefined} roundId */
    const isTouched = (roundId) => writes.some((earlier) => roundIdOf(earlier) === roundId);
    if (addsRound(write) && positionIn(theirs, id) !== undefined) {
      start = applyWrite(start, write); // it has arrived already, by way of another phone
      continue;
    }
    if (write.type === "record" && !writes.some(addsRound)) {
      const last = lastPositionSeen(start, theirs, write);
      const rounds = start.rounds.filter((one) => one.position <= last || isTouched(one.id));
      start = { ...start, rounds };
    }
    const revision = "base_revision" in write ? write.base_revision : undefined;
    // Each copy counts revisions for itself, so equal numbers prove nothing of a write from a file.
    const knewAnother =
      roundIn(start, id)?.revision !== revision || Boolean(write.is_from_file && write.known);
    if (id && revision && !isTouched(id) && knewAnother) {
      const known = writes.reduceRight(withEarlierName, roundAsKnown(write, start, theirs));
      start = withRound(start, { ...known, id, revision });
    }
    const { known } = write;
    const bringsBack = write.type === "record" || write.type === "restore";
    if (bringsBack && known && !isTouched(known.id) && !roundIn(start, known.id))
      undone.push(known);
    writes.push(write);
  }
  return { start, undone, writes };
}

/** @type {(start: Game, theirs: Game, write: WriteOf<"record">) => number} */
function lastPositionSeen(start, theirs, { after, number }) {
  if (after === null) return -1;
  // The round before may have been merged into another phone's since, and lost its id.
  const byNumber = start.rounds[(number ?? 0) - 2]?.position;
  return positionIn(start, after) ?? positionIn(theirs, after) ?? byNumber ?? Infinity;
}

/** @type {(write: NewWrite, start: Game, theirs: Game) => RecordedRound} */
function roundAsKnown(write, start, theirs) {
  const id = roundIdOf(write);
  const position = positionIn(start, id) ?? positionIn(theirs, id) ?? start.positions;
  const { dealer = start.seats[0].name, decks = 1 } = roundIn(start, id) ?? {};
  // A file from an earlier release does not say, so every entry will count as changed.
  const { out = null, ...content } = write.known ?? { entries: {} };
  return { id: "", revision: 0, dealer, decks, scores: {}, flags: [], ...content, out, position };
}

/**
 * Returns a round under the names that its players had before this write.
 * @type {(round: RecordedRound, write: NewWrite) => RecordedRound}
 */
function withEarlierName(round, write) {
  if (write.type !== "replace_player") return round;
  return renamed(round, (name) => (name === write.with ? write.name : name));
}

/** @type {(game: Game, round: RecordedRound) => Game} */
function withRound(game, round) {
  const rounds = [...game.rounds.filter(({ id }) => id !== round.id), round];
  return { ...game, rounds: rounds.sort((one, other) => one.position - other.position) };
}
