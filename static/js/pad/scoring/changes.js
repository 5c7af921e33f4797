/**
 * What an unsent write does to a game, as scorekeeper/rules/changes will when it arrives.
 * A write that the game already shows does nothing, since the reply to it may have been lost.
 *
 * @import { Departure, Game, RecordedRound, Round, Seat, Signing, Slip, Version, Write } from "../types.js"
 */

import { dealFor, names, nextPlace, sidesOf } from "./deal.js";
import { departuresOf, hasRoundFrom, withDepartures } from "./departures.js";
import { finisher, played, scoreRound } from "./formulas.js";
import { renamed } from "./renames.js";
import { standings } from "./standings.js";

/**
 * @param {Game} game
 * @param {Pick<Write, "path" | "body"> & Partial<Write>} write
 * @returns {Game}
 */
export function applyWrite(game, write) {
  const next = changed(game, write);
  // Slips are for the round that follows the last, so they go when that changes.
  return nextPlace(next).after === nextPlace(game).after ? next : { ...next, slips: [] };
}

/** @type {typeof applyWrite} */
function changed(game, write) {
  const { path, body } = write;
  const [kind, id] = path.split("/");
  if (kind === "slips") return withSlip(game, body);
  if (kind === "rounds") {
    const { base_revision, reason: _, ...round } = { ...body, settled: write.settled };
    const made_at = write.made_at ? new Date(write.made_at).toISOString() : undefined;
    const signing = { id, by: write.by, reason: body.reason, made_at };
    return base_revision
      ? correct(game, round, signing, base_revision)
      : record(game, round, signing);
  }
  return kind === "events" ? { ...game, ...EVENTS[body.type]?.(game, body, write) } : game;
}

/** @type {(game: Game, body: Slip & {after: string | null}) => Game} */
function withSlip(game, { after, ...slip }) {
  if (after !== nextPlace(game).after) return game;
  const others = game.slips?.filter(({ player }) => player !== slip.player) ?? [];
  return { ...game, slips: [...others, { ...slip, unsent: true }] };
}

/**
 * @param {Game} game
 * @param {Round} round
 */
const judged = (game, round) => ({
  ...round,
  out: finisher(round),
  scores: Object.fromEntries(scoreRound(game.ruleset, round, names(game))),
  flags: [],
  unsent: true,
});

/** @type {(round: RecordedRound) => Version[]} */
export const versionsOf = (round) => round.versions ?? [round];

/** @type {(game: Game, round: Round, signing: Signing, base: number) => Game} */
function correct(game, round, signing, base) {
  const rounds = game.rounds.map((old) => {
    if (old.id !== signing.id || old.revision !== base) return old;
    const { id, position, dealer, decks } = old;
    const fresh = judged(game, round);
    const versions = [...versionsOf(old), { ...fresh, ...signing }];
    return {
      ...fresh,
      id,
      position,
      dealer: round.dealer ?? dealer,
      decks,
      revision: base + 1,
      versions,
    };
  });
  return { ...game, rounds };
}

/** @type {(game: Game, round: Round, signing: Signing) => Game} */
function record(before, round, signing) {
  if (before.rounds.some((known) => known.id === signing.id)) return before;
  const game = withDeparturesAfterNextRound(before);
  const deal = dealFor(game, [...played(round).keys()]);
  const [fresh, replaced] = [judged(game, round), game.undone?.at(-1)];
  const recorded = {
    ...fresh,
    id: signing.id,
    position: game.positions,
    revision: 1,
    dealer: round.dealer ?? deal.dealer,
    decks: round.decks ?? deal.decks,
    versions: replaced && [...(replaced.versions ?? []), { ...fresh, ...signing }],
  };
  return {
    ...game,
    rounds: [...game.rounds, recorded],
    seats: game.seats.map((seat) =>
      played(round).has(seat.name) || seat.name === recorded.dealer
        ? { ...seat, has_played: true }
        : seat,
    ),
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
  const undoneAt = undone.position ?? game.positions;
  return withDepartures(game, (departure) =>
    departure.position > undoneAt && !hasRoundFrom(game, departure.position)
      ? { ...departure, position: game.positions + 1 }
      : departure,
  );
}

/**
 * A seat's departures once its player has left. Saying so again adds none unless they played since.
 * @type {(game: Game, seat: Seat) => Departure[]}
 */
function departuresOnLeaving(game, seat) {
  const departures = departuresOf(game, seat);
  const last = seat.presence === "left" && departures.at(-1);
  /** @param {RecordedRound} round */
  const isSince = ({ position, scores }) =>
    last && position >= last.position && Object.hasOwn(scores, seat.name);
  if (last && !game.rounds.some(isSince)) return departures;
  const is_after_end = standings(game).outcome !== null;
  return [...departures, { position: game.positions, is_after_end }];
}

/** @type {(game: Game, name: string, fields: Partial<Seat>) => Pick<Game, "seats">} */
const withSeat = ({ seats }, name, fields) => ({
  seats: seats.map((seat) => (seat.name === name ? { ...seat, ...fields } : seat)),
});

/** @type {Record<string, (game: Game, event: any, write: any) => Partial<Game>>} */
const EVENTS = {
  insert(game, { round, before }, { settled }) {
    if (game.rounds.some(({ id }) => id === round.id)) return {};
    const following = game.rounds.find(({ id }) => id === before);
    const at = following?.position ?? game.positions;
    const earlier = game.rounds.filter(({ position }) => position < at);
    const firstDealer = earlier.length ? null : (following?.dealer ?? null);
    const then = following ? { ...game, rounds: earlier, chosen_dealer: firstDealer } : game;
    const { rounds, seats } = record(
      { ...then, positions: at, undone: [] },
      { ...round, settled },
      { id: round.id },
    );
    const later = game.rounds.slice(earlier.length);
    /** @param {Seat} seat Whoever joined just here did so before the round only if they are in it. */
    const arrivesLater = ({ name, joined_at }) =>
      joined_at > at || (joined_at === at && at > 0 && !played(round).has(name));
    const moved = withDepartures({ ...game, seats }, (departure, { name }) => {
      const isLater = departure.is_after_end || played(round).has(name);
      const { position } = departure;
      return position > at || (position === at && isLater)
        ? { ...departure, position: position + 1 }
        : departure;
    });
    /** @param {Seat} seat */
    const shifted = (seat) => ({ ...seat, joined_at: seat.joined_at + Number(arrivesLater(seat)) });
    return {
      rounds: [...rounds, ...later.map((one) => ({ ...one, position: one.position + 1 }))],
      seats: moved.seats.map(shifted),
      removed: moved.removed?.map(shifted),
      positions: game.positions + 1,
      chosen_dealer: following ? game.chosen_dealer : null,
      undone: following ? game.undone : [],
      ended_at: game.ended_at !== null && game.ended_at >= at ? game.ended_at + 1 : game.ended_at,
    };
  },
  void(game, { round: id }) {
    const last = game.rounds.at(-1);
    const rounds = game.rounds.filter((round) => round.id !== id);
    if (!last || last.id !== id) return { rounds };
    const undone = [...(game.undone ?? []), { ...last, versions: versionsOf(last) }];
    return { rounds, undone, chosen_dealer: last.dealer };
  },

  restore(game, _event, { round }) {
    if (game.rounds.some(({ id }) => id === round.id)) return {};
    const rounds = [...game.rounds, round].sort((one, other) => one.position - other.position);
    const undone = game.undone?.filter(({ id }) => id !== round.id);
    return { rounds, undone, chosen_dealer: rounds.at(-1) === round ? null : game.chosen_dealer };
  },

  dispute(game, { round, player, claim }, { op, by }) {
    if (game.disputes.some(({ id }) => id === op)) return {};
    const raised_in = game.rounds.find(({ id }) => id === round)?.revision;
    const dispute = { id: op, round, player, claim, by, outcome: null, raised_in };
    return { disputes: [...game.disputes, dispute] };
  },

  close_dispute: (game, { dispute, outcome }) => ({
    disputes: game.disputes.map((one) => (one.id === dispute ? { ...one, outcome } : one)),
  }),

  add_player(game, { name, left_of, starting_score, partner }) {
    if (names(game).includes(name)) return {};
    const seats = [...game.seats];
    const place = left_of == null ? seats.length : names(game).indexOf(left_of) + 1;
    const number = game.seats_taken ?? seats.length;
    const [smallest] = sidesOf(game).sort((one, other) => one.length - other.length);
    const team = seats.find((seat) => seat.name === (partner ?? smallest[0]))?.team;
    seats.splice(place, 0, { ...newSeat(name, number, game.positions, starting_score ?? 0), team });
    return { seats, seats_taken: number + 1 };
  },

  remove_player(game, { name }) {
    const seats = game.seats.filter((seat) => seat.name !== name);
    const onTheLeft = seats[names(game).indexOf(name) % seats.length]?.name;
    const chosen_dealer = game.chosen_dealer === name ? onTheLeft : game.chosen_dealer;
    const removed = [
      ...(game.removed ?? []),
      ...game.seats
        .filter((seat) => seat.name === name)
        .map((seat) => ({ ...seat, departures: departuresOnLeaving(game, seat) })),
    ];
    return { seats, removed, chosen_dealer, seats_taken: game.seats_taken ?? game.seats.length };
  },

  replace_player(game, { name, with: newcomer }) {
    const former = game.seats.find((seat) => seat.name === name)?.former_names ?? [];
    const replaced = renamed(game, (other) => (other === name ? newcomer : other));
    return {
      ...replaced,
      ...withSeat(replaced, newcomer, { former_names: [...former, name] }),
      ruleset: game.ruleset,
    };
  },

  set_starting_score: (game, { name, score }) => withSeat(game, name, { starting_score: score }),

  set_presence(game, { name, presence }) {
    const seat = game.seats.find((one) => one.name === name);
    if (!seat) return {};
    let departures = departuresOf(game, seat);
    if (presence === "left") departures = departuresOnLeaving(game, seat);
    else if (seat.presence === "left") {
      // Marking a player back before another round cancels their leaving.
      departures = departures.filter(({ position }) => hasRoundFrom(game, position));
    }
    return withSeat(game, name, { presence, departures });
  },

  set_dealer: (_game, { name }) => ({ chosen_dealer: name }),

  set_seating(game, { players }) {
    /** @param {Seat} seat */
    const place = ({ name }) => (players.includes(name) ? players.indexOf(name) : players.length);
    return { seats: [...game.seats].sort((one, other) => place(one) - place(other)) };
  },

  set_options: (game, { type: _, ...options }) => ({ ruleset: { ...game.ruleset, ...options } }),

  set_details: (_game, { title, place, date }) => ({ title, place, date }),

  set_series: (_game, { series }) => ({ series }),

  set_stake: (_game, { stake }) => ({ stake }),

  set_binned: (_game, { binned }) => ({ binned }),

  end(game) {
    if (game.ended_at !== null) return {};
    if (standings(game).outcome) return { ended_at: game.positions };
    // Any end that a player left after has been taken back, and they left before this one.
    const earlier = withDepartures(game, (departure) => ({ ...departure, is_after_end: false }));
    return { ...earlier, ended_at: game.positions };
  },

  resume: () => ({ ended_at: null }),
};

/**
 * @param {string} name
 * @param {number} number
 * @returns {Seat}
 */
export function newSeat(name, number, joinedAt = 0, startingScore = 0) {
  const arrival = { starting_score: startingScore, joined_at: joinedAt };
  return { name, number, presence: "playing", ...arrival, departures: [] };
}
