/**
 * What happens when this phone meets a scorebook whose game has gone on without it. The outbox is
 * rewritten to fit, or else their game is kept aside until the players have answered its questions.
 *
 * @import { Game } from "../types.js"
 * @import { Choices, Question, Twin } from "./judge.js"
 * @import { NewWrite } from "./writes.js"
 *
 * @typedef {{theirs: Game | null, choices: Choices}} Meeting Theirs is null if they lost the game.
 */

import { withPresentNames } from "../scoring/renames.js";
import { forgetGame, remember, serverGame } from "./games.js";
import { lineUp } from "./line-up.js";
import { beforeFirstRound, findLost } from "./lost.js";
import { queue, replaceWrites, writes } from "./outbox.js";
import { openingWrite } from "./start.js";
import { forget, keep, newId, read } from "./storage.js";
import { additionWrite, idAfter, positionIn, roundIdOf, roundIn } from "./writes.js";

/** @type {(id: string) => Meeting | null} One that is waiting for answers. */
export const openMeeting = (id) => read(`meeting.${id}`);

/** @param {string} id Scoring waits while a question or a refusal does. */
export const needsDecision = (id) =>
  openMeeting(id) !== null || writes(id).some((write) => write.refusal);

/**
 * Takes the scorebook's game, unless that raises a question.
 * @param {string} id
 * @param {Game | null} theirs
 * @param {Choices} [answers]
 */
export function meet(id, theirs, answers) {
  const choices = { ...openMeeting(id)?.choices, ...answers };
  const outcome = outcomeOf(id, { theirs, choices });
  if (outcome.questions.some(({ key }) => !choices[key])) {
    return keep(`meeting.${id}`, { theirs, choices });
  }
  replaceWrites(id, outcome.writes);
  if (theirs) remember(theirs);
  else forgetGame(id);
  if (outcome.twins.length) keep(`twins.${id}`, [...twinsIn(id), ...outcome.twins]);
  forget(`meeting.${id}`);
}

/**
 * What these choices lead to: the writes to send, the game that they make, and the questions.
 * @param {string} id
 * @param {Meeting} meeting
 */
export function outcomeOf(id, meeting) {
  const ours = serverGame(id) ?? /** @type {Game} */ (meeting.theirs);
  const theirs = meeting.theirs ?? beforeFirstRound(ours);
  const [known, waiting] = withPresentNames(
    withOurNames(theirs, ours),
    /** @type {const} */ ([ours, writes(id)]),
  );
  const { shared, writes: lost } = findLost(known, theirs);
  const opening = meeting.theirs ? [] : [openingWrite(theirs)];
  const key = `lost ${ours.version}`;
  const isSentAgain = meeting.choices[key] !== "theirs";

  /** @param {NewWrite} write It cannot be sent if what it is about is discarded. */
  const isAboutLost = (write) =>
    !meeting.theirs ||
    (roundIn(known, roundIdOf(write)) && positionIn(theirs, roundIdOf(write)) === undefined);
  const mine = isSentAgain ? [...lost, ...waiting] : waiting.filter((one) => !isAboutLost(one));
  const outcome = lineUp(shared, theirs, mine, meeting.choices);
  if (isSentAgain) outcome.writes.unshift(...opening);

  /** @type {Question} */
  const question = { key, kind: "lost", options: ["theirs", "mine"], pair: {} };
  if (lost.length + opening.length) outcome.questions.unshift(question);
  return { ...outcome, lost, everything: [...opening, ...lost, ...waiting] };
}

/**
 * Their game, knowing the names that players were given here and that a restore took back.
 * @type {(theirs: Game, ours: Game) => Game}
 */
function withOurNames(theirs, ours) {
  const seats = theirs.seats.map((seat) => {
    const renamed = ours.seats.filter(({ former_names }) => former_names?.includes(seat.name));
    const former_names = [...(seat.former_names ?? []), ...renamed.map(({ name }) => name)];
    return { ...seat, former_names };
  });
  return { ...theirs, seats };
}

/** @type {(id: string) => Twin[]} The rounds that both phones saved, and that count once. */
export const twinsIn = (id) => read(`twins.${id}`) ?? [];

/** @param {string} id */
export const dismissTwins = (id) => forget(`twins.${id}`);

/**
 * Counts a twin as a round of its own after all.
 * @param {Game} game
 * @param {Twin} twin
 */
export function countBoth(game, twin) {
  const round = { ...twin.round, id: newId(), dealer: undefined };
  queue(game.id, additionWrite(game, round, idAfter(game, twin.beside) ?? null));
  keep(
    `twins.${game.id}`,
    twinsIn(game.id).filter(({ beside }) => beside !== twin.beside),
  );
}
