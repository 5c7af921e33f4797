/**
 * What happens when the scorebook's game has gone on without this phone, or has lost something. The
 * outbox is rewritten to fit, or else their game is kept aside until the players have chosen.
 *
 * @import { NewWrite, Write } from "../scoring/writes.js"
 * @import { Game } from "../types.js"
 * @import { Choices, Duplicate, Question } from "./judge.js"
 *
 * @typedef {object} TheirCopy
 * @property {Game | null} game It is null if the scorebook has lost the whole game.
 * @property {Write[]} log
 * @property {string} [token]
 * @property {boolean} [is_file] It is another phone's saved file, where there is no scorebook.
 * @property {string[]} withdrawn The op ids that were deleted on purpose, with an import.
 *
 * @typedef {{theirs: TheirCopy, choices: Choices}} Conflict
 *
 * @typedef {object} Outcome
 * @property {NewWrite[]} writes What is to be sent in place of the unsent writes.
 * @property {Game} game The game that those lead to.
 * @property {Question[]} questions
 * @property {Duplicate[]} duplicates
 * @property {Write[]} lost
 */

import { applyWrite } from "../scoring/changes.js";
import { applyAsNamedNow, opsIn } from "../scoring/log.js";
import { withPresentNames } from "../scoring/renames.js";
import { idAfter, positionIn } from "../scoring/rounds.js";
import { additionWrite, addsRound, roundIdOf } from "../scoring/writes.js";
import { lineUpCopies } from "./copies.js";
import { forgetGame, logOf, remember } from "./games.js";
import { newId } from "./ids.js";
import { lineUp } from "./line-up.js";
import { queue, replaceUnsent, unsentIn } from "./outbox.js";
import { recordOf } from "./records.js";
import { findLoss } from "./restore.js";
import { forget, keep, keysIn, read } from "./storage.js";

/**
 * Returns the conflict that is waiting for the players' answers, if there is one.
 * @type {(id: string) => Conflict | null}
 */
export const openConflict = (id) => read(`conflict.${id}`);

export const gamesInConflict = () => keysIn("conflict").map((key) => key.split(".")[1]);

/**
 * Returns whether a question or a refusal is waiting. The game is not scored until it is answered.
 * @param {string} id
 */
export const needsDecision = (id) =>
  openConflict(id) !== null || unsentIn(id).some((write) => write.refusal);

/**
 * Takes the scorebook's copy of a game, unless that raises a question.
 * @param {string} id
 * @param {TheirCopy} theirs
 * @param {Choices} [answers]
 * @returns {Promise<boolean>} Whether it is on the disk, or is kept aside for a question.
 */
export async function takeTheirCopy(id, theirs, answers) {
  const choices = { ...openConflict(id)?.choices, ...answers };
  const { questions, writes, duplicates } = outcomeOf(id, { theirs, choices });
  if (questions.some(({ key }) => !choices[key])) {
    keep(`conflict.${id}`, { theirs, choices });
    return true;
  }
  replaceUnsent(id, writes);
  const { game, log, token } = theirs;
  const stored = game ? remember({ id, game, log, token }) : true;
  if (!game) forgetGame(id);
  if (duplicates.length) keep(`twins.${id}`, [...duplicatesIn(id), ...duplicates]);
  forget(`conflict.${id}`);
  return stored;
}

/**
 * Works out what these choices lead to.
 * @type {(id: string, conflict: Conflict) => Outcome}
 */
export function outcomeOf(id, { theirs, choices }) {
  const [ours, arrived] = [recordOf(id), opsIn(theirs.log)];
  const theirCopy = { game: /** @type {Game} */ (theirs.game), log: theirs.log };
  if (theirs.is_file && ours) {
    const linedUp = lineUpCopies(logOf(id), theirCopy, choices);
    const writes = linedUp.writes.map((write) => ({ ...write, is_from_file: undefined }));
    return { ...linedUp, writes, lost: [] };
  }
  const ourOps = opsIn(ours?.log ?? []);
  const unsent = unsentIn(id).filter(({ op }) => !ourOps.has(op) && !arrived.has(op));
  const loss = ours && findLoss(ours, theirs, unsent);
  if (!loss) return { ...lineUpOutbox(id, theirCopy, choices), lost: [] };

  const theirGame = theirs.game ?? loss.shared;
  const { lost, waiting } = loss;
  const shared = withPresentNames(theirGame, loss.shared);
  const key = `lost ${lost.at(-1)?.op}`;
  let mine = [...lost, ...waiting];
  if (choices[key] === "theirs") {
    const gone = lost.filter(addsRound).map(roundIdOf);
    /** @param {Write} write */
    const isAboutGone = (write) =>
      gone.includes(roundIdOf(write)) && positionIn(theirGame, roundIdOf(write)) === undefined;
    mine = theirs.game ? waiting.filter((write) => !isAboutGone(write)) : [];
  }
  const hasGoneOn = theirs.log.some(({ op, type }) => !ourOps.has(op) && type !== "rename");
  // Where nothing has happened since, the writes go back exactly as they were.
  const outcome =
    hasGoneOn || choices[key] === "theirs"
      ? lineUp(shared, theirGame, mine, choices)
      : { writes: mine, game: mine.reduce(applyWrite, theirGame), questions: [], duplicates: [] };
  /** @type {Question} */
  const question = { key, kind: "lost", options: ["theirs", "mine"], pair: {} };
  const isAnyMissing =
    outcome.questions.length > 0 || outcome.writes.some((one) => one.is_given_back);
  const questions =
    lost.length && isAnyMissing ? [question, ...outcome.questions] : outcome.questions;
  return { ...outcome, questions, lost };
}

/**
 * A loaded file waits in the outbox as a whole log. It is lined up once nothing is ahead of it, and
 * what is behind it is then lined up with the result.
 * @type {(id: string, theirs: {game: Game, log: Write[]}, choices: Choices) => Omit<Outcome, "lost">}
 */
function lineUpOutbox(id, theirs, choices) {
  const [ours, outbox, arrived] = [recordOf(id), unsentIn(id), opsIn(theirs.log)];
  const confirmed = opsIn(ours?.log ?? []);

  /** @type {(writes: Write[], game: Game) => Omit<Outcome, "lost">} */
  function lineUpWith(writes, game) {
    const fresh = writes.filter(({ op }) => !confirmed.has(op));
    const sent = fresh.filter(({ op }) => arrived.has(op));
    const unsent = fresh.filter(({ op }) => !arrived.has(op));
    const known = ours ? sent.reduce(applyAsNamedNow, ours.game) : theirs.game;
    const [shared, waiting] = withPresentNames(game, /** @type {const} */ ([known, unsent]));
    return lineUp(shared, game, waiting, choices);
  }

  const fileAt = outbox.findIndex(
    ({ type, op, is_from_file }) => type === "start" && is_from_file && arrived.has(op),
  );
  if (fileAt < 0) return lineUpWith(outbox, theirs.game);
  if (fileAt > 0) {
    const ahead = lineUpWith(outbox.slice(0, fileAt), theirs.game);
    if (ahead.writes.length || ahead.questions.length) {
      return { ...ahead, writes: [...ahead.writes, ...outbox.slice(fileAt)] };
    }
  }
  const rest = outbox.slice(fileAt);
  const file = lineUpCopies(
    rest.filter((write) => write.is_from_file),
    theirs,
    choices,
  );
  const behind = lineUpWith(
    rest.filter((write) => !write.is_from_file),
    file.game,
  );
  return {
    game: behind.game,
    writes: [...file.writes, ...behind.writes],
    questions: [...file.questions, ...behind.questions],
    duplicates: [...file.duplicates, ...behind.duplicates],
  };
}

/**
 * Returns the rounds that both phones saved, and that count once.
 * @type {(id: string) => Duplicate[]}
 */
export const duplicatesIn = (id) => read(`twins.${id}`) ?? [];

/** @param {string} id */
export const dismissDuplicates = (id) => forget(`twins.${id}`);

/**
 * Counts a duplicate as a round of its own after all.
 * @type {(game: Game, duplicate: Duplicate) => void}
 */
export function countBoth(game, { round, beside }) {
  const before = idAfter(game, beside) ?? null;
  queue(game.id, additionWrite(game, newId(), { ...round, dealer: undefined }, before));
  keep(
    `twins.${game.id}`,
    duplicatesIn(game.id).filter((one) => one.beside !== beside),
  );
}
