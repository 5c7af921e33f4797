/**
 * The changes to a game's rounds, as scorekeeper/rules/changes/rounds.py makes them.
 *
 * @import { Game, RecordedRound, Round, Seat, Signing } from "../types.js"
 * @import { WriteOf } from "./writes.js"
 */

import { withAcesSettled } from "./aces.js";
import { dealFor, decksFor, names } from "./deal.js";
import { hasRoundFrom, roundsBefore, withDepartures } from "./departures.js";
import { emptyHanded, finisher, hasWholeHands, played, scoreRound } from "./formulas.js";
import { rulesetFrom } from "./house-rules.js";
import { isWrittenAlike, positionIn, roundIn, versionsOf } from "./rounds.js";
import { scheduledWild } from "./rules.js";

/**
 * Returns the round with its scores. The scorebook's verdict replaces these once it has the round.
 * @param {Game} game
 * @param {Round} entered
 */
function judged(game, entered) {
  const settled = entered.settled ?? withAcesSettled(game.ruleset, entered);
  const round = { ...entered, settled };
  return {
    ...round,
    out: finisher(round),
    is_out_unstated: entered.out === undefined,
    scores: Object.fromEntries(scoreRound(game.ruleset, round, names(game))),
    flags: [],
    unsent: true,
  };
}

/**
 * Returns the round with its own wild rank, or with the usual one if it names none.
 * @type {(round: Round, usual: string | null | undefined) => Round}
 */
const withWild = (round, usual) =>
  round.wild === undefined && usual !== undefined ? { ...round, wild: usual } : round;

/** @type {(write: WriteOf<"record" | "insert" | "correct">) => Signing} */
const signingOf = ({ round, by, reason, made_at }) => ({
  id: round,
  by,
  reason,
  made_at: made_at ? new Date(made_at).toISOString() : undefined,
});

/** @type {(game: Game, write: WriteOf<"correct">) => Partial<Game>} */
export function correct(game, write) {
  const rounds = game.rounds.map((old) => {
    if (old.id !== write.round || old.revision !== write.base_revision) return old;
    const { dealer = old.dealer, decks = old.decks } = write.entered;
    const fresh = judged(game, withWild(write.entered, old.wild));
    // The scorebook counts no revision for a correction that changes nothing.
    const wasFinisherUnclear = old.is_out_unstated && emptyHanded(old).length > 1;
    const isDealtAlike = dealer === old.dealer && decks === old.decks;
    if (isWrittenAlike(old, fresh) && isDealtAlike && !wasFinisherUnclear) return old;
    const versions = [...versionsOf(old), { ...fresh, ...signingOf(write) }];
    const { id, position } = old;
    return { ...fresh, id, position, dealer, decks, revision: old.revision + 1, versions };
  });
  return { rounds };
}

/** @type {(game: Game, write: WriteOf<"record" | "insert">) => Game} */
export function record(before, write) {
  if (positionIn(before, write.round) !== undefined) return before;
  const [game, { entered }] = [withDeparturesAfterNextRound(before), write];
  const deal = dealFor(game, [...played(entered).keys()]);
  const [fresh, replaced] = [
    judged(game, withWild(entered, scheduledWild(game.ruleset, game.rounds.length + 1))),
    game.undone?.at(-1),
  ];
  const recorded = {
    ...fresh,
    id: write.round,
    position: game.positions,
    revision: 1,
    dealer: entered.dealer ?? deal.dealer,
    decks: entered.decks ?? deal.decks,
    versions: replaced && [...(replaced.versions ?? []), { ...fresh, ...signingOf(write) }],
  };
  /** @param {Seat} seat */
  const isInIt = ({ name }) => Object.hasOwn(fresh.scores, name) || name === recorded.dealer;
  return {
    ...game,
    rounds: [...game.rounds, recorded],
    seats: game.seats.map((seat) => (isInIt(seat) ? { ...seat, has_played: true } : seat)),
    undone: game.undone?.slice(0, -1),
    positions: game.positions + 1,
    chosen_dealer: null,
  };
}

/**
 * A round that is entered again keeps its place, before those who have left since it was played.
 * @param {Game} game
 */
function withDeparturesAfterNextRound(game) {
  const undone = game.undone?.at(-1);
  if (!undone || game.ended_at !== null) return game;
  const undoneAt = positionIn(game, undone.id) ?? game.positions;
  return withDepartures(game, (departure) =>
    departure.position > undoneAt && !hasRoundFrom(game, departure.position)
      ? { ...departure, position: game.positions + 1 }
      : departure,
  );
}

/** @type {(game: Game, write: WriteOf<"insert">) => Partial<Game>} */
export function insert(game, write) {
  if (positionIn(game, write.round) !== undefined) return {};
  const isLast = positionIn(game, write.before) === undefined;
  const at = positionIn(game, write.before) ?? game.positions;
  const players = played(write.entered);
  /**
   * A player who joined exactly here did so before the round only if they are in it.
   * @param {Seat} seat
   */
  const arrivesLater = ({ name, joined_at }) =>
    joined_at > at || (joined_at === at && at > 0 && !players.has(name));

  const earlier = game.rounds.filter(({ position }) => position < at);
  let then = { ...game, positions: at, undone: [] };
  let { decks } = write.entered;
  if (!isLast) {
    const firstDealer = earlier.length ? null : (game.rounds[0]?.dealer ?? null);
    then = { ...then, rounds: earlier, chosen_dealer: firstDealer };
    const present = game.seats.filter((seat) => !arrivesLater(seat)).length;
    decks ??= decksFor(game.ruleset, Math.max(present, players.size));
  }
  const { rounds, seats } = record(then, { ...write, entered: { ...write.entered, decks } });

  const moved = withDepartures({ ...game, seats }, (departure, { name }) => {
    const { position, is_after_end } = departure;
    const isLater = position > at || (position === at && (is_after_end || players.has(name)));
    return isLater ? { ...departure, position: position + 1 } : departure;
  });
  /** @param {Seat} seat */
  const movedSeat = (seat) =>
    arrivesLater(seat) ? { ...seat, joined_at: seat.joined_at + 1 } : seat;
  /** @type {<T extends {position: number}>(round: T) => T} */
  const movedRound = (round) =>
    round.position >= at ? { ...round, position: round.position + 1 } : round;
  return {
    rounds: [...rounds, ...game.rounds.slice(earlier.length).map(movedRound)],
    voided: game.voided?.map(movedRound),
    seats: moved.seats.map(movedSeat),
    removed: moved.removed?.map(movedSeat),
    positions: game.positions + 1,
    chosen_dealer: isLast ? null : game.chosen_dealer,
    undone: isLast ? [] : game.undone,
    ended_at: game.ended_at !== null && game.ended_at >= at ? game.ended_at + 1 : game.ended_at,
  };
}

/** @type {(game: Game, write: WriteOf<"void">) => Partial<Game>} */
export function voidRound(game, write) {
  const round = roundIn(game, write.round);
  if (!round) return {};
  const { id, position, revision } = round;
  const rounds = game.rounds.filter((other) => other !== round);
  const voided = [...(game.voided ?? []), { id, position, revision, content: round }];
  if (round !== game.rounds.at(-1)) return { rounds, voided };
  const undone = [...(game.undone ?? []), { ...round, versions: versionsOf(round) }];
  return { rounds, voided, undone, chosen_dealer: round.dealer };
}

/** @type {(game: Game, write: WriteOf<"restore">) => Partial<Game>} */
export function restore(game, { round: id, known }) {
  // The scorebook's copy of a game does not say what a voided round held.
  const content = game.voided?.find((one) => one.id === id)?.content ?? known;
  if (!content || roundIn(game, id)) return {};
  const round = { ...content, position: positionIn(game, id) ?? content.position };
  const rounds = [...game.rounds, round].sort((one, other) => one.position - other.position);
  return {
    rounds,
    voided: game.voided?.filter((one) => one.id !== id),
    undone: game.undone?.filter((one) => one.id !== id),
    chosen_dealer: rounds.at(-1) === round ? null : game.chosen_dealer,
  };
}

/**
 * Scores every round again under other rules.
 * @type {(game: Game, write: WriteOf<"switch_rules">) => Partial<Game>}
 */
export function switchRules(game, { rules }) {
  const switched = { ...game, ruleset: rulesetFrom(rules) };
  /** @type {(round: RecordedRound, position: number) => RecordedRound} */
  function again(round, position) {
    const settled = hasWholeHands(round) ? round.settled : undefined;
    const wild = scheduledWild(switched.ruleset, roundsBefore(game, position) + 1);
    const out = round.is_out_unstated ? undefined : round.out;
    // A round that had the usual decks for its players gets the new rules' usual decks.
    const seated = game.seats.filter(({ joined_at }) => joined_at <= position).length;
    const headcount = [seated, played(round).size].find(
      (n) => decksFor(game.ruleset, n) === round.decks,
    );
    const decks = headcount === undefined ? round.decks : decksFor(switched.ruleset, headcount);
    return {
      ...round,
      ...judged(switched, { ...round, out, wild, settled }),
      decks,
      wilds: undefined,
    };
  }
  return {
    ruleset: switched.ruleset,
    rounds: game.rounds.map((round) => again(round, round.position)),
    voided: game.voided?.map((one) => ({
      ...one,
      content: one.content && again(one.content, one.position),
    })),
  };
}
