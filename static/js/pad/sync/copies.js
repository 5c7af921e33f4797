/**
 * Lines up two copies of a game that meet by way of a file. It is pure.
 *
 * "Their" copy is the one whose log is kept and added to: the scorebook's, or on a stand-alone pad
 * the file's. "My" copy is the other one.
 *
 * A file can be loaded twice, and other copies of it may be anywhere. So a write that is dropped or
 * replaced here leaves a `set_aside` under its op id. No copy then offers it again, and a copy that
 * still has it learns which round it became.
 *
 * @import { NewWrite, Write } from "../scoring/writes.js"
 * @import { Game } from "../types.js"
 * @import { Choices } from "./judge.js"
 */

import { opsIn, replay, withContexts } from "../scoring/log.js";
import { withPresentNames } from "../scoring/renames.js";
import { positionIn, roundIn } from "../scoring/rounds.js";
import {
  addsRound,
  correctionWrite,
  roundIdOf,
  setAsideWrite,
  subjectOf,
  voidWrite,
} from "../scoring/writes.js";
import { idFrom } from "./ids.js";
import { lineUp } from "./line-up.js";
import { inTheirNames } from "./restore.js";

const ROUND_ID_KEYS = ["round", "about", "after", "before", "id"];

/** @type {Partial<Record<Write["type"], string>>} What each write sets, if a later one overwrites it. */
const SETTINGS = {
  end: "ending",
  resume: "ending",
  set_options: "rules",
  switch_rules: "rules",
  set_binned: "bin",
  set_details: "details",
  set_presence: "presence",
  set_seating: "seating",
  set_series: "series",
  set_stake: "stake",
  set_starting_score: "starting score",
};

/** @type {(write: NewWrite) => NewWrite} */
const fromFile = (write) => ({ ...write, is_from_file: true });

/** @type {(id: string, log: Write[]) => Game} */
const gameOf = (id, log) => /** @type {Game} */ (replay(id, log));

/**
 * Returns the writes that give their copy what only my log has, and the open questions.
 * @param {Write[]} log
 * @param {{game: Game, log: Write[]}} theirs
 * @param {Choices} choices
 */
export function lineUpCopies(log, theirs, choices) {
  const { id } = theirs.game;
  const theirWrites = new Map(theirs.log.map((write) => [write.op, write]));
  const [mine, myGame] = withTheirRoundIds(withContexts(id, log), theirs.game, theirWrites);
  const mySetAside = opsIn(mine.filter(({ type }) => type === "set_aside"));
  // In these rounds the players have already chosen between the two copies, on my side.
  const overruled = theirs.log.filter(({ op }) => mySetAside.has(op)).map(roundIdOf);
  const [shared, seen, final] = withPresentNames(theirs.game, [
    gameOf(id, writesTheyKnow(mine, theirWrites)),
    gameOf(id, writesIKnow(theirs.log, opsIn(mine), myGame)),
    myGame,
  ]);

  const toSend = withSettingsRepeated(mine, theirWrites);
  const lacking = inTheirNames(toSend, theirs.log).filter(({ type }) => type !== "start");
  const changes = lacking.filter(({ type }) => type !== "rename");
  const roundIds = changes.map((write) =>
    write.type === "dispute" ? undefined : roundIdOf(write),
  );
  const myOrder = orderOfRounds(myGame);
  const offered = changes.flatMap((write, at) => {
    const round = roundIds[at];
    if (round && overruled.includes(round)) {
      const isLast = roundIds.lastIndexOf(round) === at;
      return isLast ? asDecided(write, round, seen, final) : setAsideWrite(write, round);
    }
    /** @param {string} other */
    const isThere = (other) =>
      roundIds.slice(0, at).includes(other) || positionIn(theirs.game, other) !== undefined;
    return inItsPlace(write, myOrder, isThere);
  });

  const rounds = [
    ...shared.rounds.filter((round) => !overruled.includes(round.id)),
    ...seen.rounds.filter((round) => overruled.includes(round.id)),
  ];
  const start = inTheirPositions({ ...shared, rounds }, theirs.game);
  const linedUp = lineUp(start, theirs.game, offered.map(fromFile), choices);
  // Rounds are compared under their names, so my renames come after.
  const renames = lacking.filter(({ type }) => type === "rename");
  return { ...linedUp, writes: [...linedUp.writes, ...renames] };
}

/**
 * A write that they lack would overwrite a later one that they have, such as a new target. So that
 * later one is repeated under another op id, and keeps the last word.
 * @type {(mine: Write[], theirWrites: Map<string, Write>) => Write[]}
 */
function withSettingsRepeated(mine, theirWrites) {
  /** @type {Map<string, string>} The op id of the write that overwrites each setting. */
  const overwritten = new Map();
  return mine.flatMap((write) => {
    if (!SETTINGS[write.type]) return write;
    const setting = `${SETTINGS[write.type]} ${"name" in write ? write.name : ""}`;
    if (!theirWrites.has(write.op)) {
      overwritten.set(setting, write.op);
      return write;
    }
    const cause = overwritten.get(setting);
    return cause ? [write, { ...write, op: idFrom(write.op, cause) }] : write;
  });
}

/**
 * Returns my writes that their copy knows of. An undo that they turned down is left out, since the
 * round still counts for them.
 * @type {(mine: Write[], theirWrites: Map<string, Write>) => Write[]}
 */
const writesTheyKnow = (mine, theirWrites) =>
  mine.filter(({ op, type }) => {
    if (type === "void" && theirWrites.get(op)?.type === "set_aside") return false;
    return theirWrites.has(op) || type === "start";
  });

/**
 * Returns their writes that my copy knows of. Putting back a round that counts in my game is no news.
 * @type {(theirLog: Write[], myOps: Set<string>, myGame: Game) => Write[]}
 */
const writesIKnow = (theirLog, myOps, myGame) =>
  theirLog.filter((write) => {
    if (write.type === "restore" && roundIn(myGame, write.round)) return true;
    return myOps.has(write.op) || write.type === "start";
  });

/**
 * Returns my log and my game under their ids for rounds. Where both logs have one op but for
 * different rounds, those are one round.
 * @type {(log: Write[], theirGame: Game, theirWrites: Map<string, Write>) => [Write[], Game]}
 */
function withTheirRoundIds(log, theirGame, theirWrites) {
  const [myGame, theirIds] = [gameOf(theirGame.id, log), new Map()];
  for (const write of log) {
    const theirWrite = theirWrites.get(write.op);
    const [myId, theirId] = [subjectOf(write), theirWrite && subjectOf(theirWrite)];
    // A copy in which both rounds count has taken them for two.
    const areTwo =
      roundIn(theirGame, myId) || (write.type === "set_aside" && roundIn(myGame, theirId));
    if (myId && theirId && myId !== theirId && !areTwo) theirIds.set(myId, theirId);
  }
  return JSON.parse(JSON.stringify([log, myGame]), (key, value) =>
    ROUND_ID_KEYS.includes(key) ? (theirIds.get(value) ?? value) : value,
  );
}

/**
 * Returns the writes that make an overruled round as it is in my `final` game. They start from `seen`,
 * which is their game as my copy last knew it. The last of them takes the op id of `last`.
 * @type {(last: Write, id: string, seen: Game, final: Game) => NewWrite[]}
 */
function asDecided(last, id, seen, final) {
  const [before, after] = [roundIn(seen, id), roundIn(final, id)];
  if (!after) return [before ? { ...last, ...voidWrite(before) } : setAsideWrite(last, id)];
  if (before) return [{ ...last, ...correctionWrite(before, after) }];
  const known = seen.voided?.find((round) => round.id === id)?.content ?? after;
  return [
    { type: "restore", round: id, known },
    { ...last, ...correctionWrite(known, after) },
  ];
}

/** @type {(game: Game, theirGame: Game) => Game} */
function inTheirPositions(game, theirGame) {
  const rounds = game.rounds
    .map((round) => ({ ...round, position: positionIn(theirGame, round.id) ?? round.position }))
    .sort((one, other) => one.position - other.position);
  return { ...game, rounds, positions: Math.max(game.positions, theirGame.positions) };
}

/**
 * Returns the ids of all a game's rounds in order, even the voided ones.
 * @param {Game} game
 */
const orderOfRounds = ({ rounds, voided = [] }) =>
  [...rounds, ...voided].sort((one, other) => one.position - other.position).map(({ id }) => id);

/**
 * A round that they lack goes before the first later one that is there when it arrives.
 * @type {(write: Write, order: string[], isThere: (id: string) => boolean) => Write}
 */
function inItsPlace(write, order, isThere) {
  if (!addsRound(write)) return write;
  const before = order.slice(order.lastIndexOf(write.round) + 1).find(isThere);
  return before ? { ...write, type: "insert", before } : write;
}
