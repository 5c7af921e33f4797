/**
 * Finds what the scorebook has lost of a game that this phone knows, as after a backup has been
 * restored, and makes the writes that would send it again. It is pure.
 *
 * @import { Game, RecordedRound, Round, Version } from "../types.js"
 * @import { NewWrite } from "./writes.js"
 */

import { applyWrite, versionsOf } from "../scoring/changes.js";
import { departuresOf } from "../scoring/departures.js";
import { enteredIn, isSameRound, mergeCorrections } from "../scoring/rounds.js";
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
  const hasLost = wentBack || theirs.has_lost || lostRounds.length > 0;
  const kept = theirs.rounds.filter(({ id }) => positionIn(known, id) !== undefined);
  const partings = new Map(
    kept.map((stored) => [stored.id, hasLost ? parting(known, stored) : null]),
  );
  const shared = {
    ...theirs,
    rounds: kept.map((stored) => partings.get(stored.id)?.base ?? stored),
  };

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
    for (const [place, { name, joined_at, starting_score, team }] of (hasLost
      ? known.seats
      : []
    ).entries()) {
      if (joined_at > position || isSeated(game, name)) continue;
      const left_of = known.seats.slice(0, place).findLast((one) => isSeated(game, one.name))?.name;
      const partner = game.seats.find((one) => team != null && one.team === team)?.name;
      send(eventWrite({ type: "add_player", name, left_of, starting_score, partner }));
    }
  };

  /**
   * Sends the departures that came before a lost round, so that they keep their place.
   * @param {number} position
   */
  const letLeaveBefore = (position) => {
    for (const seat of known.seats) {
      const { name } = seat;
      const now = game.seats.find((one) => one.name === name);
      const due = departuresOf(known, seat).filter((one) => one.position <= position);
      if (!now || due.length <= departuresOf(game, now).length) continue;
      send(eventWrite({ type: "set_presence", name, presence: "left" }));
    }
  };

  const [rules, theirRules] = [known, theirs].map(({ ruleset }) => rulesOf(ruleset));
  if (wentBack && JSON.stringify(rules) !== JSON.stringify(theirRules)) {
    send(eventWrite({ type: "switch_rules", rules }));
  }
  /** @param {"series" | "stake"} key */
  const isLost = (key) =>
    wentBack && JSON.stringify(known[key] ?? null) !== JSON.stringify(theirs[key] ?? null);
  if (isLost("stake")) send(eventWrite({ type: "set_stake", stake: known.stake ?? null }));
  if (isLost("series") && known.access === "book") {
    send(eventWrite({ type: "set_series", series: known.series ?? null }));
  }
  if (wentBack && theirs.ended_at !== null && known.ended_at === null)
    send(eventWrite({ type: "resume" }));
  /** @type {(id: string, versions: Version[]) => void} */
  const correct = (id, versions) => {
    for (const version of versions) {
      const stored = roundIn(game, id);
      if (stored) send(signedAs(version, correctionWrite(stored, version)));
    }
  };
  for (const round of hasLost ? kept : []) {
    if (!roundIn(known, round.id)) send(voidWrite(round));
  }
  for (const [index, round] of known.rounds.entries()) {
    seatThoseThereBy(round.position);
    const stored = roundIn(theirs, round.id);
    if (lostRounds.includes(round)) {
      const following = known.rounds.slice(index).find(({ id }) => roundIn(theirs, id));
      if (!following) letLeaveBefore(round.position);
      const [first, ...later] = ownVersions(round);
      const { id, dealer, decks } = round;
      send(signedAs(first, additionWrite(game, { ...first, id, dealer, decks }, following?.id)));
      correct(id, later);
    } else if (stored) correct(round.id, partings.get(round.id)?.lost ?? []);
    else if (wentBack) {
      const asVoided = {
        ...round,
        revision: theirs.voided?.find(({ id }) => id === round.id)?.revision ?? 1,
      };
      send({ ...eventWrite({ type: "restore", round: round.id }), round: asVoided });
      correct(round.id, ownVersions(round).slice(asVoided.revision));
    }
  }
  seatThoseThereBy(Infinity);
  for (const write of lostDisputes(known, game)) send(write);
  if (wentBack || lostRounds.length) {
    for (const { name, presence, starting_score: score } of known.seats) {
      const seat = game.seats.find((one) => one.name === name);
      if (seat?.presence !== presence) send(eventWrite({ type: "set_presence", name, presence }));
      if (seat?.starting_score !== score)
        send(eventWrite({ type: "set_starting_score", name, score }));
    }
    if (known.ended_at !== null && theirs.ended_at === null) send(eventWrite({ type: "end" }));
  }
  return { shared: writes.length ? shared : known, writes };
}

/** @param {RecordedRound} round Its versions, without those of any round that it replaced. */
const ownVersions = (round) => versionsOf(round).filter(({ id }) => id === round.id);

/** @type {(version: Version, write: NewWrite) => NewWrite} */
function signedAs({ by, reason, made_at = "" }, write) {
  return {
    ...write,
    by,
    made_at: Date.parse(made_at) || undefined,
    body: { ...write.body, reason },
  };
}

/**
 * Where this phone's versions of a round part from the scorebook's: the last that both have, and
 * those that follow it here. Revision numbers cannot tell, since they begin again after a restore.
 * @type {(known: Game, stored: RecordedRound) => {base: RecordedRound, lost: Version[]} | null}
 */
function parting(known, stored) {
  const round = roundIn(known, stored.id);
  if (!round || isSameRound(round, stored)) return null;
  const lost = ownVersions(round);
  /** @type {Round} With no version in common, every entry that differs is asked about. */
  let common = { entries: {} };
  for (const version of ownVersions(stored)) {
    if (lost.length && isSameRound(version, lost[0])) common = lost.splice(0, 1)[0];
  }
  const merged = mergeCorrections(known.ruleset, common, round, stored);
  if (!lost.length || isSameRound(merged, stored)) return null;
  const { out = null, ...content } = enteredIn(common);
  return { base: { ...stored, ...content, out, settled: common.settled }, lost };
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
export function beforeFirstRound(known) {
  const seats = known.seats.filter(
    ({ joined_at, starting_score, team }) => !joined_at && (!starting_score || team != null),
  );
  const blank = {
    rounds: [],
    voided: [],
    undone: [],
    disputes: [],
    slips: [],
    positions: 0,
    ended_at: null,
  };
  return {
    ...known,
    ...blank,
    version: 0,
    stamp: undefined,
    last_op: undefined,
    seats_taken: undefined,
    etag: undefined,
    seats: seats.map((seat) => ({ ...seat, presence: "playing", departures: [] })),
    removed: [],
    chosen_dealer:
      seats.find(({ name }) => name === known.rounds[0]?.dealer)?.name ?? seats[0].name,
  };
}
