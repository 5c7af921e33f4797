/**
 * Begins drafts and keeps them on the phone. A game has one for its next round, one for a
 * correction, and one for each seat's own slip.
 *
 * @import { Game, RecordedRound, Round, Slip } from "../types.js"
 * @import { Draft, Mode, Progress, Purpose } from "./draft.js"
 *
 * @typedef {"draft" | "correction" | `slip${number}`} Slot
 */

import { tabledAces } from "../scoring/aces.js";
import { names, nextPlace, scoreHolders, scoresByTeam, sideOf } from "../scoring/deal.js";
import { extrasOf, waysWithoutHand } from "../scoring/extras.js";
import { hasWholeHands, played, sum } from "../scoring/formulas.js";
import { withPresentNames } from "../scoring/renames.js";
import { roundIn } from "../scoring/rounds.js";
import { traits } from "../scoring/rules.js";
import { indexOf, slipOf } from "../scoring/slip-agreement.js";
import { newId } from "../sync/ids.js";
import { forget, keep, read } from "../sync/storage.js";
import { clashes, dropBlankInputs, inputFrom, isStarted, modeOf } from "./draft.js";
import { liveRound, tablesText } from "./live-round.js";
import { firstStep, moveTo, route } from "./steps.js";

/** @type {(draft: Draft) => Slot} */
export function slotOf(draft) {
  if (draft.kind === "slip") return `slip${draft.seat}`;
  return draft.kind === "correction" ? "correction" : "draft";
}

/** @type {(game: Game, name: string) => number} */
const seatOf = ({ seats }, name) => seats.find((seat) => seat.name === name)?.number ?? 0;

/** @type {(game: Game, slot?: Slot) => Draft | null} */
export function loadDraft(game, slot = "draft") {
  /** @type {Draft | null} */
  const draft = withPresentNames(game, structuredClone(read(`drafts.${game.id}.${slot}`)));
  if (!draft || (draft.kind === "slip" && !names(game).includes(draft.owner))) return null;
  // A browser that is killed just after a save can bring the saved draft back.
  const isSaved = ["new", "undone"].includes(draft.kind) && roundIn(game, draft.roundId);
  return isSaved ? null : draft;
}

/** @type {(game: Game, name: string) => Draft | null} */
export const loadSlipDraft = (game, name) => loadDraft(game, `slip${seatOf(game, name)}`);

/** @type {(game: Pick<Game, "id">, draft: Draft) => void} */
export const keepDraft = (game, draft) => keep(`drafts.${game.id}.${slotOf(draft)}`, draft);

/** @type {(game: Game, draft: Draft) => void} */
export const dropDraft = (game, draft) => forget(`drafts.${game.id}.${slotOf(draft)}`);

/** @type {(game: Game, draft: Draft) => boolean} */
export const isForNextRound = (game, draft) => indexOf(game, draft) === game.rounds.length;

/** @type {(game: Game, purpose?: Purpose & Partial<Progress>) => Draft} */
function blankDraft(game, purpose = /** @type {Purpose} */ ({ kind: "new" })) {
  /** @type {Progress} */
  const progress = {
    roundId: newId(),
    ...nextPlace(game),
    mode: traits(game.ruleset).has_cards ? "cards" : "scores",
    step: { name: "", side: "table" },
    inputs: [],
    facts: {},
    answers: [],
  };
  return { ...progress, ...purpose };
}

/**
 * Returns the mode in which hands are entered. Drops are on the keypad, so it opens where there are any.
 * @type {(game: Game, liked: Mode) => Mode}
 */
export const modeOfHands = (game, liked) =>
  waysWithoutHand(game.ruleset).length ? "points" : liked;

/**
 * Returns whether beginning the next round in this mode would lose what a draft holds.
 * @type {(game: Game, draft: Draft, mode: Mode) => boolean}
 */
export const mustStartAgain = (game, draft, mode) =>
  clashes(draft, mode) || !isForNextRound(game, draft);

/**
 * Returns a draft for the next round: a new one, or the half-entered one with another player out.
 * @type {(game: Game, mode: Mode, out?: string | null) => Draft}
 */
export function nextRoundDraft(game, mode, out) {
  const begun = loadDraft(game);
  const draft =
    begun && isStarted(begun) && !mustStartAgain(game, begun, mode) ? begun : blankDraft(game);
  draft.mode = mode;
  if (out !== undefined) draft.facts.out = out;
  moveTo(game, draft, route(liveRound(game, draft))[0]);
  return draft;
}

/**
 * Returns the draft of the round that the slips are filling in.
 * @type {(game: Game) => Draft}
 */
export function comingDraft(game) {
  const begun = loadDraft(game);
  const draft =
    begun && (isForNextRound(game, begun) || isStarted(begun)) ? begun : blankDraft(game);
  dropBlankInputs(draft);
  if (!isStarted(draft) && traits(game.ruleset).has_cards)
    draft.mode = modeOfSlips(game, game.slips ?? []);
  return { ...draft, step: { name: "", side: draft.mode === "scores" ? "score" : "table" } };
}

/** @type {(game: Game, slips: Slip[]) => Mode} */
function modeOfSlips(game, slips) {
  // Where only the winner scores, the winner's score decides the round.
  const isDecided =
    !traits(game.ruleset).counts_own_hand && slips.some(({ entry, out }) => out && entry.score);
  const entries = Object.fromEntries(slips.map(({ player, entry }) => [player, entry]));
  return isDecided ? "scores" : modeOf({ entries });
}

/**
 * Returns one player's own cards: as they left them, or as they handed them in, or else blank.
 * @type {(game: Game, owner: string) => Draft}
 */
export function slipDraft(game, owner) {
  const begun = loadSlipDraft(game, owner);
  if (begun && isStarted(begun)) return { ...begun, ...nextPlace(game) };
  const entry = slipOf(game, owner)?.entry;
  const draft = blankDraft(game, {
    kind: "slip",
    owner,
    seat: seatOf(game, owner),
    whole: Boolean(entry?.cards),
    mode: entry ? modeOf({ entries: { [owner]: entry } }) : usualSlipMode(game, owner),
  });
  moveTo(game, draft, firstStep(liveRound(game, draft), owner));
  return draft;
}

/**
 * Returns the way in which a player last handed in. Where only the winner scores it is never a
 * final score, since a loser would take that to mean the points that they hold.
 * @type {(game: Game, name: string) => Mode}
 */
function usualSlipMode(game, name) {
  const { has_cards, counts_own_hand } = traits(game.ruleset);
  if (!has_cards) return "scores";
  const last = game.rounds.findLast(({ handed_in }) => handed_in?.includes(name));
  const mode = modeOf({ entries: { [name]: played(last ?? {}).get(name) ?? {} } });
  if (mode !== "scores") return modeOfHands(game, mode);
  return counts_own_hand ? "scores" : "points";
}

/**
 * Returns a draft that is filled in from a round.
 * @param {Game} game
 * @param {Purpose & {original: Round} & Partial<Progress>} purpose
 * @param {string} [at] The player to open it at.
 */
export function reopenedDraft(game, purpose, at) {
  const round = purpose.original;
  const whole = hasWholeHands(round);
  // Aces that were settled come back with their marks.
  const original = { ...round, entries: (whole ? round : (round.settled ?? round)).entries };
  const entered = played(original);
  const holders = scoreHolders(game, [...entered.keys()]);
  const inputs = names(game).map((name) => {
    const input = {
      ...inputFrom(name, entered.get(name)),
      satOut: entered.size > 0 && !entered.has(name),
    };
    if (!scoresByTeam(game) || input.satOut) return input;
    const teamScore = sum(sideOf(game, name).map((member) => entered.get(member)?.score ?? 0));
    return { ...input, score: holders.includes(name) ? String(teamScore) : "" };
  });
  const facts = { out: round.out, wild: round.wild, note: round.note, ...extrasOf(round) };
  const mode = traits(game.ruleset).has_cards ? modeOf(round) : "scores";
  const draft = blankDraft(game, {
    mode,
    whole,
    inputs,
    facts: JSON.parse(JSON.stringify(facts)),
    ...purpose,
  });
  Object.assign(draft, { original });
  const live = liveRound(game, draft);
  // A mark that the cards did not force was a player's choice, and is kept.
  draft.answers = tabledAces(game.ruleset, round).flatMap(({ name, card, copy, mark, ways }) =>
    mark && ways.join() !== mark ? { name, card, copy, mark, tables: tablesText(live) } : [],
  );
  const holder = scoresByTeam(game)
    ? holders.find((name) => sideOf(game, name).includes(at ?? ""))
    : at;
  moveTo(game, draft, firstStep(live, holder ?? route(live)[0].name));
  return draft;
}

/** @type {(game: Game, round: RecordedRound, name?: string) => Draft} */
export function correctionDraft(game, round, name) {
  const begun = loadDraft(game, "correction");
  if (begun?.roundId !== round.id) {
    const { id: roundId, revision } = round;
    return reopenedDraft(game, { kind: "correction", original: round, revision, roundId }, name);
  }
  if (name && !scoresByTeam(game)) moveTo(game, begun, firstStep(liveRound(game, begun), name));
  return begun;
}
