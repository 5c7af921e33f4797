/**
 * Finds what the scorebook has lost of a game that this phone knows, as after a backup has been
 * restored, and makes the writes that would send it again. It is pure.
 *
 * @import { Game } from "../types.js"
 * @import { NewWrite } from "./writes.js"
 */

import { applyWrite } from "../scoring/changes.js";
import { enteredIn, isSameRound } from "../scoring/rounds.js";
import { rulesOf } from "../scoring/rules.js";
import {
  additionWrite,
  correctionWrite,
  eventWrite,
  positionIn,
  roundIn,
  voidWrite,
} from "./writes.js";

/**
 * @param {Game} known This phone's copy.
 * @param {Game} theirs
 * @returns {{shared: Game, writes: NewWrite[]}} What both still have, and the writes that add the
 * rest to that.
 */
export function findLost(known, theirs) {
  const lostRounds = known.rounds.filter(({ id }) => positionIn(theirs, id) === undefined);
  const wentBack = theirs.version < known.version;
  const kept = theirs.rounds.filter(({ id }) => positionIn(known, id) !== undefined);
  const shared = { ...theirs, rounds: kept };

  let game = shared;
  /** @type {NewWrite[]} */
  const writes = [];
  /** @param {NewWrite} write */
  const send = (write) => {
    writes.push(write);
    game = applyWrite(game, write);
  };
  /** @param {number} position */
  const seatThoseThereBy = (position) => {
    for (const [place, { name, joined_at, starting_score }] of known.seats.entries()) {
      if (joined_at > position || isSeated(game, name)) continue;
      const left_of = known.seats.slice(0, place).findLast((one) => isSeated(game, one.name))?.name;
      send(eventWrite({ type: "add_player", name, left_of, starting_score }));
    }
  };

  const [rules, theirRules] = [known, theirs].map(({ ruleset }) => rulesOf(ruleset));
  if (wentBack && JSON.stringify(rules) !== JSON.stringify(theirRules)) {
    send(eventWrite({ type: "switch_rules", rules }));
  }
  if (wentBack && theirs.ended_at !== null && known.ended_at === null)
    send(eventWrite({ type: "resume" }));
  for (const round of wentBack || lostRounds.length ? kept : []) {
    if (!roundIn(known, round.id)) send(voidWrite(round));
  }
  for (const [index, round] of known.rounds.entries()) {
    seatThoseThereBy(round.position);
    const stored = roundIn(theirs, round.id);
    if (lostRounds.includes(round)) {
      const following = known.rounds.slice(index).find(({ id }) => roundIn(theirs, id));
      send(additionWrite(game, round, following?.id));
    } else if (
      stored &&
      stored.revision <= round.revision &&
      !isSameRound(enteredIn(stored), enteredIn(round))
    ) {
      send(correctionWrite(stored, round));
    } else if (!stored && wentBack) {
      send({ ...eventWrite({ type: "restore", round: round.id }), round });
    }
  }
  seatThoseThereBy(Infinity);
  for (const write of lostDisputes(known, game)) send(write);
  if (wentBack || lostRounds.length) {
    for (const { name, presence } of known.seats) {
      const isKept = game.seats.some((seat) => seat.name === name && seat.presence === presence);
      if (!isKept) send(eventWrite({ type: "set_presence", name, presence }));
    }
    if (known.ended_at !== null && theirs.ended_at === null) send(eventWrite({ type: "end" }));
  }
  return { shared: writes.length ? shared : known, writes };
}

/** @type {(game: Game, name: string) => boolean} */
const isSeated = (game, name) => game.seats.some((seat) => seat.name === name);

/** @type {(known: Game, game: Game) => NewWrite[]} Those that are still open. */
const lostDisputes = (known, game) =>
  known.disputes
    .filter(
      ({ id, round, outcome }) =>
        !outcome && roundIn(game, round) && !game.disputes.some((d) => d.id === id),
    )
    .map(({ id, round, player, claim, by }) => ({
      ...eventWrite({ type: "dispute", round, player, claim }),
      op: id,
      by: by ?? "",
    }));

/**
 * A game that the scorebook has lost altogether, as it was before its first round.
 * @param {Game} known
 * @returns {Game}
 */
export function openingOf(known) {
  const seats = known.seats.filter(
    ({ joined_at, starting_score }) => !joined_at && !starting_score,
  );
  const blank = { rounds: [], voided: [], disputes: [], positions: 0, ended_at: null };
  return {
    ...known,
    ...blank,
    version: 0,
    stamp: undefined,
    etag: undefined,
    seats: seats.map((seat) => ({ ...seat, presence: "playing" })),
    chosen_dealer:
      seats.find(({ name }) => name === known.rounds[0]?.dealer)?.name ?? seats[0].name,
  };
}
