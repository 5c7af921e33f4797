/**
 * Lines up the rounds of two phones that have been apart. It is pure.
 *
 * "Theirs" is the game as the scorebook has it now, and "mine" is this phone's copy with its unsent
 * writes. The result is the writes to send instead, which fit their game, and the questions that
 * only the players can answer. A question that has no answer yet is worked out as "theirs".
 *
 * @import { NewWrite, WriteOf } from "../scoring/writes.js"
 * @import { Game, RecordedRound } from "../types.js"
 * @import { Choices, RoundOutcome } from "./judge.js"
 */

import { applyWrite } from "../scoring/changes.js";
import { nextPlace } from "../scoring/deal.js";
import { roundIn } from "../scoring/rounds.js";
import { isAnswered, openDisputes } from "../scoring/standings.js";
import {
  additionWrite,
  addsRound,
  isAboutSlip,
  roundIdOf,
  setAsideWrite,
  subjectOf,
} from "../scoring/writes.js";
import { Judge } from "./judge.js";
import { pairUp } from "./pairing.js";
import { rewind } from "./rewind.js";

/**
 * Returns the writes to send, and the open questions. `shared` is the game as both last knew it.
 * @param {Game} shared
 * @param {Game} theirs
 * @param {NewWrite[]} queue
 * @param {Choices} choices
 */
export function lineUp(shared, theirs, queue, choices) {
  const { start, undone, writes } = rewind(shared, theirs, queue);
  let mine = start;
  /** @type {Map<NewWrite, string | undefined>} Each new round's dealer, as they were called then. */
  const dealers = new Map();
  for (const write of writes) {
    mine = applyWrite(mine, rebased(mine, write));
    dealers.set(write, roundIn(mine, roundIdOf(write))?.dealer);
  }
  const known = [...start.rounds, ...undone].sort((one, other) => one.position - other.position);
  const givenBack = writes.flatMap((one) => (addsRound(one) && one.is_given_back ? one.round : []));
  const judge = new Judge(start, theirs, writes, choices);

  /** @type {Map<string | undefined, RoundOutcome>} */
  const outcomes = new Map();
  for (const pair of pairUp(known, theirs, mine, new Set(givenBack))) {
    const ids = [pair.known?.id, pair.mine?.id].filter(Boolean);
    if (!writes.some((write) => ids.includes(roundIdOf(write)))) continue;
    const outcome = judge.outcomeFor(pair);
    for (const id of ids) outcomes.set(id, outcome);
  }
  /** @param {NewWrite} write */
  const outcomeOf = (write) => outcomes.get(roundIdOf(write));

  let game = theirs;
  /** @type {NewWrite[]} */
  const sent = [];
  /** @param {NewWrite} write */
  const send = (write) => {
    sent.push(rebased(game, write));
    game = applyWrite(game, sent[sent.length - 1]);
  };
  const firstUnseen = theirs.rounds.find(({ id }) => !known.some((round) => round.id === id));
  const hasJustEnded = theirs.ended_at !== null && shared.ended_at === null;

  /**
   * Returns the round that my new one goes before: null to go last, or undefined to go as usual.
   * @type {(write: WriteOf<"record" | "insert">, own: RecordedRound | undefined) => string | null | undefined}
   */
  function placeFor(write, own) {
    const asked = write.type === "insert" ? write.before : undefined;
    // A round that this phone added and undid goes before the other's new ones, so that its undo
    // does not change who deals next.
    const before = own ? (outcomeOf(write)?.before?.(game) ?? asked) : firstUnseen?.id;
    // Sent as usual, a new round would take the place of one that they have undone.
    const wouldReplace = Boolean(game.undone?.length && own && !own.versions);
    return before ?? (hasJustEnded || wouldReplace || asked === null ? null : undefined);
  }

  for (const [index, write] of writes.entries()) {
    const [outcome, later] = [outcomeOf(write), writes.slice(index + 1)];
    const nextRound = later.find(addsRound);
    const isNextTheirs = Boolean(nextRound && outcomeOf(nextRound)?.instead);
    if (outcome?.instead) {
      // A round's outcome is sent at its last write, by when any new player in it has been added.
      if (later.some((other) => outcomeOf(other) === outcome)) continue;
      const own = writes.filter((other) => outcomeOf(other) === outcome);
      for (const one of replacing(own, outcome)) send(one);
    } else if (addsRound(write)) {
      const own = roundIn(mine, write.round);
      const round = { ...write.entered, dealer: dealers.get(write) };
      send({
        ...carriedOver(write),
        ...additionWrite(game, write.round, round, placeFor(write, own)),
      });
    } else if (isAboutSlip(write)) {
      // A slip goes only to the round that it was made for. If that is saved, its player is told.
      const after = outcomes.get(write.after ?? "")?.becomes ?? write.after;
      if (after === nextPlace(game).after) send({ ...write, after });
    } else if (write.type === "set_dealer") {
      // The choice of a dealer is dropped if they have scored the round that it was made for.
      if (write.is_given_back || !(nextRound ? isNextTheirs : firstUnseen)) send(write);
    } else if (write.type === "set_presence") {
      // If the other phone has scored later rounds, it knows better who is still playing.
      if (!isNextTheirs || theirs.rounds.length <= mine.rounds.length) send(write);
    } else if (write.type !== "close_dispute" || canClose(game, write)) send(write);
  }
  // A dispute that was moved to another round may have been sent after its closing was passed over.
  for (const write of writes)
    if (write.type === "close_dispute" && canClose(game, write)) send(write);
  // A file can be loaded again, so each of its writes that is not sent leaves its op id behind.
  const setAside = queue
    .filter(({ op, is_from_file }) => op && is_from_file && !sent.some((one) => one.op === op))
    .map((write) =>
      setAsideWrite(write, outcomes.get(subjectOf(write))?.becomes ?? subjectOf(write)),
    );
  const { questions, duplicates } = judge;
  return { writes: [...setAside, ...sent], game, questions, duplicates };
}

/**
 * Returns what a write passes on to one that is sent in its place.
 * @param {NewWrite} write
 */
function carriedOver({ op, by, reason, made_at, is_from_file, is_given_back }) {
  return { op, by, reason, made_at, is_from_file, is_given_back };
}

/**
 * Returns whether this write closes a dispute that is still open, in a way that is still true.
 * @type {(game: Game, write: WriteOf<"close_dispute">) => boolean}
 */
function canClose(game, write) {
  const dispute = openDisputes(game).find(({ id }) => id === write.dispute);
  return dispute !== undefined && (write.outcome !== "corrected" || isAnswered(game, dispute));
}

/**
 * Returns the write, made to fit the revision that its round has in this game.
 * @type {(game: Game, write: NewWrite) => NewWrite}
 */
function rebased(game, write) {
  if (!("base_revision" in write) || !write.base_revision) return write;
  const round = roundIn(game, write.round);
  if (round) return { ...write, known: round, base_revision: round.revision };
  return write.type === "correct" ? write : { ...write, base_revision: undefined };
}

/** @type {(own: NewWrite[], outcome: RoundOutcome) => NewWrite[]} */
function replacing(own, { instead = [], becomes }) {
  const last = own.findLast(({ type }) => type !== "dispute") ?? own[0];
  /**
   * A dispute comes before the correction that answered it.
   * @param {NewWrite[]} writes
   */
  const disputesIn = (writes) =>
    writes.flatMap((one) => (one.type === "dispute" && becomes ? { ...one, round: becomes } : []));
  // The last write keeps its op id, so that no other copy of this log offers it again. One from a
  // file is set aside instead, since another copy may hold that op id with its first meaning.
  const keepsOp = last.type !== "dispute" && !last.is_from_file;
  const signed = instead.map((one, at) => ({
    ...one,
    ...carriedOver(last),
    op: at === instead.length - 1 && keepsOp ? last.op : undefined,
  }));
  const at = own.indexOf(last);
  return [...disputesIn(own.slice(0, at)), ...signed, ...disputesIn(own.slice(at))];
}
