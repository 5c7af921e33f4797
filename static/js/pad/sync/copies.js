/**
 * Lines up two copies of a game that meet by way of a file. It is pure.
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
import { correctionWrite, roundIdOf } from "../scoring/writes.js";
import { lineUp } from "./line-up.js";
import { inTheirNames } from "./restore.js";

const ROUND_ID_KEYS = ["round", "about", "after", "before", "id"];

/** @param {NewWrite} write */
const subjectOf = (write) => (write.type === "set_aside" ? (write.about ?? undefined) : roundIdOf(write));

/**
 * Returns the writes that give their copy what only my log has, and the open questions.
 * @param {Write[]} log
 * @param {{game: Game, log: Write[]}} theirs
 * @param {Choices} choices
 */
export function lineUpCopies(log, theirs, choices) {
  const { id } = theirs.game;
  const theirWrites = new Map(theirs.log.map((write) => [write.op, write]));
  const mine = withTheirRoundIds(withContexts(id, log), theirs.game, theirWrites);
  const common = mine.filter((write) => {
    const theirWrite = theirWrites.get(write.op);
    if (write.type === "void" && theirWrite?.type === "set_aside") return false;
    return theirWrite !== undefined || write.type === "start";
  });
  const shared = withPresentNames(theirs.game, /** @type {Game} */ (replay(id, common)));

  const lacking = inTheirNames(mine, theirs.log).filter(({ type }) => type !== "start");
  const changes = lacking.filter(({ type }) => type !== "rename");
  const overruled = overruledRounds(mine, theirs);
  const offered = changes.map((write, at) => {
    const isFirst = !changes.slice(0, at).some((one) => roundIdOf(one) === roundIdOf(write));
    const seen = isFirst ? roundIn(overruled, roundIdOf(write)) : undefined;
    if (seen && "entered" in write) {
      return { ...write, ...correctionWrite(seen, write.entered), is_from_file: true };
    }
    const fitted = seen
      ? { ...write, known: seen, base_revision: seen.revision }
      : inItsPlace(write, mine, theirs.game);
    return { ...fitted, is_from_file: true };
  });
  const start = withRoundsOf(shared, overruled);
  const linedUp = lineUpFromFile(start, theirs.game, offered, choices);
  // Rounds are compared under their names, so my renames come after.
  const renames = lacking.filter(({ type }) => type === "rename");
  return { ...linedUp, writes: [...linedUp.writes, ...renames] };
}

/**
 * Lines writes up as usual, but sets aside each one from a file that is not sent as it was.
 * @type {typeof lineUp}
 */
export function lineUpFromFile(shared, theirs, offered, choices) {
  const linedUp = lineUp(shared, theirs, offered, choices);
  const { mergedInto } = linedUp;
  const writes = linedUp.writes.map((write) => {
    const original = offered.find(({ op }) => op === write.op);
    const isReplacement =
      original?.is_from_file && write.type !== "dispute" && mergedInto.has(roundIdOf(original));
    return isReplacement ? { ...write, op: undefined } : write;
  });
  const dropped = offered.filter(
    ({ op, is_from_file }) => is_from_file && !writes.some((write) => write.op === op),
  );
  /** @type {NewWrite[]} */
  const setAside = dropped.map((write) => ({
    type: "set_aside",
    about: mergedInto.get(subjectOf(write)) ?? subjectOf(write),
    op: write.op,
    made_at: write.made_at,
    is_from_file: true,
  }));
  return { ...linedUp, writes: [...setAside, ...writes] };
}

/**
 * Where both logs have one op but for different rounds, those are one round under two ids.
 * @type {(log: Write[], theirGame: Game, theirWrites: Map<string, Write>) => Write[]}
 */
function withTheirRoundIds(log, theirGame, theirWrites) {
  const theirIds = new Map();
  for (const write of log) {
    const theirWrite = theirWrites.get(write.op);
    const [myId, theirId] = [subjectOf(write), theirWrite && subjectOf(theirWrite)];
    if (myId && theirId && myId !== theirId && !roundIn(theirGame, myId)) {
      theirIds.set(myId, theirId);
    }
  }
  return JSON.parse(JSON.stringify(log), (key, value) =>
    ROUND_ID_KEYS.includes(key) ? (theirIds.get(value) ?? value) : value,
  );
}

/**
 * Returns their game with only the rounds in which my log has set aside a write of theirs, as those
 * stood then. What my log made of such a round was decided in full knowledge, so it is a correction.
 * @type {(mine: Write[], theirs: {game: Game, log: Write[]}) => Game}
 */
function overruledRounds(mine, theirs) {
  const setAside = opsIn(mine.filter(({ type }) => type === "set_aside"));
  const ids = theirs.log.filter(({ op }) => setAside.has(op)).map(roundIdOf);
  const myOps = opsIn(mine);
  const seenLog = theirs.log.filter(({ op }) => myOps.has(op));
  const seen = withPresentNames(theirs.game, replay(theirs.game.id, seenLog) ?? theirs.game);
  return { ...seen, rounds: seen.rounds.filter(({ id }) => ids.includes(id)) };
}

/** @type {(game: Game, other: Game) => Game} */
function withRoundsOf(game, other) {
  const rounds = [...game.rounds.filter(({ id }) => !roundIn(other, id)), ...other.rounds];
  return { ...game, rounds: rounds.sort((one, another) => one.position - another.position) };
}

/**
 * A round that they lack goes before any later one that they have.
 * @type {(write: Write, mine: Write[], theirGame: Game) => Write}
 */
function inItsPlace(write, mine, theirGame) {
  if (write.type !== "record") return write;
  const later = mine.slice(mine.findIndex(({ op }) => op === write.op) + 1);
  const before = later
    .filter((one) => one.type === "record" || (one.type === "insert" && one.before === null))
    .map(roundIdOf)
    .find((id) => positionIn(theirGame, id) !== undefined);
  return before ? { ...write, type: "insert", before } : write;
}
