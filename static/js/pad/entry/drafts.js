/**
 * Begins drafts and keeps them on the phone. A game has one for its next round, one for a
 * correction, and one for each seat's own slip.
 *
 * @import { Game, RecordedRound, Round } from "../types.js"
 * @import { Draft, Mode } from "./draft.js"
 *
 * @typedef {"draft" | "correction" | `slip${number}`} Slot
 */

import { dealFor, names, nextPlace } from "../scoring/deal.js";
import { extrasOf, waysWithoutHand } from "../scoring/extras.js";
import { hasWholeHands, played } from "../scoring/formulas.js";
import { withPresentNames } from "../scoring/renames.js";
import { dealtIn, rejoining } from "../sync/dealt-in.js";
import { forget, keep, newId, read } from "../sync/storage.js";
import { answersIn } from "./aces.js";
import {
  firstStep,
  hasSides,
  isDealtIn,
  isStarted,
  isTouched,
  modeOf,
  newPlayer,
  route,
} from "./draft.js";

/** @type {(game: Game, draft: Draft) => string} */
const keyOf = (game, draft) => `${slotOf(draft)}.${game.id}`;

/** @type {(draft: Draft) => Slot} */
export const slotOf = (draft) =>
  draft.corrects ? "correction" : draft.owner ? `slip${draft.seat ?? 0}` : "draft";

/**
 * @param {Game} game
 * @param {Slot} slot
 * @returns {Draft | null}
 */
export function loadDraft(game, slot = "draft") {
  /** @type {Draft | null} */
  const draft = withPresentNames(game, structuredClone(read(`${slot}.${game.id}`)));
  // A browser that is killed just after a save can bring the saved draft back.
  if (!draft || (!draft.corrects && game.rounds.some(({ id }) => id === draft.roundId)))
    return null;
  reseat(game, draft);
  return draft.players.some(({ name }) => name === (draft.owner ?? name)) ? draft : null;
}

/**
 * @param {Game} game
 * @param {Draft} draft
 */
export function keepDraft(game, draft) {
  keep(keyOf(game, draft), draft);
}

/**
 * @param {Game} game
 * @param {Draft} draft
 */
export function dropDraft(game, draft) {
  forget(keyOf(game, draft));
}

/**
 * Follow arrivals and absences since the draft was begun, but drop nothing that was entered.
 * A reopened round lists everyone, since who sat it out may be the very mistake.
 * @param {Game} game
 * @param {Draft} draft
 */
export function reseat(game, draft) {
  const playing = dealtIn(game);
  /** @param {string} name */
  const arrival = (name) => ({
    ...newPlayer(game, name),
    satOut: Boolean(draft.corrects) || !playing.includes(name),
  });
  draft.players = names(game)
    .map((name) => draft.players.find((player) => player.name === name) ?? arrival(name))
    .filter(
      (one) =>
        draft.reopened || [draft.out, ...playing].includes(one.name) || isTouched(one) || one.slip,
    );
  for (const one of draft.reopened ? [] : draft.players)
    one.rejoin = rejoining(game).includes(one.name);
  if (draft.players.length && !draft.players.some(({ name }) => name === draft.step.name)) {
    draft.step = route(game, draft)[0];
  }
}

/** @type {(game: Game, liked: Mode) => Mode} Drops are on the keypad, so it opens where there are any. */
export const modeOfHands = (game, liked) =>
  waysWithoutHand(game.ruleset).length ? "points" : liked;

/**
 * Whether carrying on in this mode would lose what the draft holds.
 * @param {Draft} draft
 * @param {Mode} mode
 */
export const clashes = (draft, mode) =>
  draft.players.some((player) => (mode === "scores" ? hasSides(player) : player.score !== ""));

/**
 * Begin a round, or carry on the half-entered one with another player out.
 * @param {Game} game
 * @param {Mode} mode
 * @param {string | null | undefined} out
 */
export function beginDraft(game, mode, out) {
  const begun = loadDraft(game);
  const draft = begun && isStarted(begun) && !clashes(begun, mode) ? begun : blankDraft(game);
  Object.assign(draft, { mode, out: out === undefined ? draft.out : out });
  draft.step = route(game, draft)[0];
  carryOn(game, draft);
}

/**
 * A draft becomes the round that the screen now names, whichever it was when it was begun. A round
 * that was undone or refused keeps its place.
 * @param {Game} game
 * @param {Draft} draft
 */
export function carryOn(game, draft) {
  keepDraft(game, placed(game, draft));
}

/** @type {(game: Game, draft: Draft) => Draft} */
export const placed = (game, draft) =>
  draft.corrects || draft.undone || draft.replaces ? draft : { ...draft, ...nextPlace(game) };

/** @type {(game: Game, draft: Draft) => ReturnType<typeof dealFor>} */
export function dealOf(game, draft) {
  const players = draft.players.filter((one) => isDealtIn(draft, one)).map(({ name }) => name);
  const deal = dealFor(game, players);
  return {
    ...deal,
    decks: game.rounds.find(({ id }) => id === draft.roundId)?.decks ?? deal.decks,
  };
}

/**
 * @param {Game} game
 * @returns {Draft}
 */
export function blankDraft(game) {
  return {
    roundId: newId(),
    ...nextPlace(game),
    mode: "cards",
    step: { name: "", side: "table" },
    players: dealtIn(game).map((name) => newPlayer(game, name)),
  };
}

/**
 * Store a new draft that is filled in from a round.
 * @param {Game} game
 * @param {Round} round
 * @param {Partial<Draft>} fields
 * @param {string} [at] The player to open it at.
 */
export function reopenDraft(game, round, fields, at) {
  const whole = hasWholeHands(round);
  // Aces that the server settled come back with its marks.
  const { entries } = whole ? round : (round.settled ?? round);
  const entered = played({ ...round, entries });
  const players = names(game).map((name) => ({
    ...newPlayer(game, name, entered.get(name)),
    satOut: entered.size > 0 && !entered.has(name),
  }));
  const facts = { out: round.out, ...extrasOf(round) };
  const reopened = { entries, note: round.note, ...facts };
  /** @type {Draft} */
  const draft = {
    ...blankDraft(game),
    mode: modeOf(round),
    ...facts,
    whole,
    players,
    reopened,
    ...fields,
  };
  draft.answers = answersIn(game.ruleset, round, draft);
  draft.step = firstStep(game, draft, at ?? route(game, draft)[0].name);
  keepDraft(game, draft);
}

/**
 * @param {Game} game
 * @param {RecordedRound} round
 * @param {string} name
 */
export function beginCorrection(game, round, name) {
  if (loadDraft(game, "correction")?.roundId === round.id) return;
  reopenDraft(game, round, { roundId: round.id, corrects: round.revision }, name);
}
