/**
 * Lines up the rounds of two phones that have been apart. It is pure.
 *
 * "Theirs" is the game as the scorebook has it now, and "mine" is this phone's copy with its unsent
 * writes. The result is the writes to send instead, which fit their game, and the questions that
 * only the players can answer. A question that has no answer yet is worked out as "theirs".
 *
 * @import { Game } from "../types.js"
 * @import { Choices, Fate } from "./judge.js"
 * @import { NewWrite } from "./writes.js"
 */

import { applyWrite } from "../scoring/changes.js";
import { nextPlace } from "../scoring/deal.js";
import { isAnswered, openDisputes } from "../scoring/standings.js";
import { Judge } from "./judge.js";
import { pairUp } from "./pairing.js";
import { rewind } from "./rewind.js";
import { additionWrite, addsRound, isSlip, roundIdOf, roundIn } from "./writes.js";

/**
 * @param {Game} shared The game as this phone last had it from the scorebook.
 * @param {Game} theirs
 * @param {NewWrite[]} queue
 * @param {Choices} choices
 */
export function lineUp(shared, theirs, queue, choices) {
  const { start, undone, writes } = rewind(shared, theirs, queue);
  const mine = writes.reduce((game, write) => applyWrite(game, rebased(game, write)), start);
  const known = [...start.rounds, ...undone].sort((one, other) => one.position - other.position);
  const judge = new Judge(start, theirs, writes, choices);

  /** @type {Map<string | undefined, Fate>} */
  const fates = new Map();
  for (const pair of pairUp(known, theirs, mine)) {
    const ids = [pair.known?.id, pair.mine?.id].filter(Boolean);
    if (!writes.some((write) => ids.includes(roundIdOf(write)))) continue;
    const fate = judge.fateOf(pair);
    for (const id of ids) fates.set(id, fate);
  }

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

  for (const [index, write] of writes.entries()) {
    const id = roundIdOf(write);
    const fate = fates.get(id);
    const later = writes.slice(index + 1);
    if (fate?.instead) {
      // It is settled at its last write, when any player that it needs has been added.
      if (later.some((other) => fates.get(roundIdOf(other)) === fate)) continue;
      const own = writes.filter((other) => fates.get(roundIdOf(other)) === fate);
      for (const one of replacing(own, fate)) send(one);
    } else if (id && addsRound(write)) {
      // One that I added and undid again goes before their new rounds, to leave the deal alone.
      const before = roundIn(mine, id)
        ? (fate?.before?.(game) ?? write.body.before)
        : firstUnseen?.id;
      const content = write.body.round ?? write.body;
      const { dealer } = roundIn(mine, id) ?? content;
      const round = { ...content, id, dealer, settled: write.settled };
      // Sent as usual, a new round would take the place of one that they have undone.
      const isStranger = game.undone?.length && roundIn(mine, id) && !roundIn(mine, id)?.versions;
      const last = hasJustEnded || isStranger || write.body.before === null ? null : undefined;
      send({
        ...write,
        round: undefined,
        number: undefined,
        ...additionWrite(game, round, before ?? last),
      });
    } else if (isSlip(write)) {
      // It goes only to the round that it was made for. If that is saved, its copy tells its player.
      const after = fates.get(write.body.after)?.becomes ?? write.body.after;
      if (after === nextPlace(game).after) send({ ...write, body: { ...write.body, after } });
    } else if (write.body.type === "set_dealer") {
      // The choice of a dealer goes with the round that follows it.
      const next = later.find(addsRound);
      if (!(next ? fates.get(roundIdOf(next))?.instead : firstUnseen)) send(write);
    } else if (write.body.type === "set_presence") {
      // They have the round that it was for, and know better who has come or gone since.
      const next = later.find(addsRound);
      const isPast =
        next && fates.get(roundIdOf(next))?.instead && theirs.rounds.length > mine.rounds.length;
      if (!isPast) send(write);
    } else if (write.body.type !== "close_dispute") send(write);
  }
  for (const write of writes) if (canClose(game, write)) send(write);
  return { writes: sent, game, questions: judge.questions, twins: judge.twins };
}

/**
 * Whether this write closes a dispute that is still open, in a way that is still true.
 * @type {(game: Game, write: NewWrite) => boolean}
 */
function canClose(game, { body }) {
  const dispute = openDisputes(game).find(({ id }) => id === body.dispute);
  return dispute !== undefined && (body.outcome !== "corrected" || isAnswered(game, dispute));
}

/**
 * The write, made to fit the revision that its round has in this game.
 * @type {(game: Game, write: NewWrite) => NewWrite}
 */
function rebased(game, write) {
  if (!write.body.base_revision) return write;
  const round = roundIn(game, roundIdOf(write));
  const base_revision = round?.revision ?? (write.body.type ? undefined : write.body.base_revision);
  return { ...write, round: round ?? write.round, body: { ...write.body, base_revision } };
}

/** @type {(own: NewWrite[], fate: Fate) => NewWrite[]} */
function replacing(own, { instead = [], becomes }) {
  const disputes = own.filter(({ body }) => body.type === "dispute");
  const last = own.findLast((one) => !disputes.includes(one)) ?? own[0];
  const { by, foreign, made_at, body } = last;
  /** @param {boolean} wasEarlier A dispute comes before the correction that answered it. */
  const moved = (wasEarlier) =>
    disputes
      .filter((one) => becomes && own.indexOf(one) < own.indexOf(last) === wasEarlier)
      .map((one) => ({ ...one, body: { ...one.body, round: becomes } }));
  const signed = instead.map((one) => ({
    ...one,
    by,
    foreign,
    made_at,
    body: { ...one.body, reason: body.reason },
  }));
  return [...moved(true), ...signed, ...moved(false)];
}
