/**
 * A draft holds what has been entered on this phone for a round, and nothing else.
 *
 * @import { Entry, RecordedRound, Round, Side } from "../types.js"
 * @import { Answer } from "./ace-questions.js"
 *
 * @typedef {{cards: string[], typed: string}} Pile One side, as cards or else as typed points.
 * @typedef {Pick<Entry, "adjust" | "note">} Bonus A bonus or a penalty, and what it is for.
 * @typedef {{name: string, side: Side | "score"}} Step
 * @typedef {"cards" | "ranks" | "points" | "scores"} Mode The deck, the big keys or the keypad.
 * @typedef {Omit<Round, "entries" | "settled">} Facts Who went out, and the round's extras.
 *
 * @typedef {object} Input What has been entered for one player.
 * @property {string} name
 * @property {Pile} table
 * @property {Pile} hand
 * @property {string} score
 * @property {Entry} [instead] What they gave in place of a hand, such as a drop.
 * @property {Bonus} [bonus]
 * @property {boolean} [satOut]
 * @property {boolean} [rejoin]
 * @property {Entry} [seenSlip] The slip that this was copied from, or was kept in spite of.
 *
 * @typedef {{kind: "new"}
 *   | {kind: "correction", original: Round, revision: number}
 *   | {kind: "undone", original: RecordedRound, resumed: boolean}
 *   | {kind: "refused", original: Round, op: string}
 *   | {kind: "slip", owner: string, seat: number}} Purpose
 * `resumed` says that undoing the round also took back an agreed stop.
 *
 * @typedef {object} Progress
 * @property {string} roundId
 * @property {string | null} after The last round of the game when the draft was begun.
 * @property {number} [number] The number that its round had then.
 * @property {Mode} mode
 * @property {Step} step
 * @property {Input[]} inputs
 * @property {Facts} facts
 * @property {Answer[]} answers Where the players have said that their aces lie.
 * @property {boolean} [whole] The hands are whole, for the scorebook to arrange.
 *
 * @typedef {Purpose & Progress} Draft
 */

import { cardsIn, unmarked } from "../../cards.js";
import { inPlaceOfHand } from "../scoring/extras.js";
import { sum } from "../scoring/formulas.js";

/** @type {Side[]} */
export const SIDES = ["table", "hand"];

/**
 * Returns the way in which a round was entered.
 * @type {(round: Round | undefined) => Mode}
 */
export function modeOf(round) {
  const entries = Object.values(round?.entries ?? {});
  /** @param {Entry} entry */
  const hasPoints = (entry) =>
    (entry.table_points ?? entry.hand_points ?? inPlaceOfHand(entry)) !== undefined;
  if (entries.some((entry) => entry.table || entry.hand || entry.cards)) return "cards";
  if (entries.some(hasPoints)) return "points";
  return entries.some((entry) => entry.score !== undefined) ? "scores" : "cards";
}

/** @type {(name: string, entry?: Entry) => Input} */
export function inputFrom(name, entry = {}) {
  const { adjust, note } = entry;
  /** @type {(written: string | undefined, points: number | undefined) => Pile} */
  const pile = (written, points) => ({
    cards: cardsIn(written).map(unmarked),
    typed: String(points ?? ""),
  });
  return {
    name,
    table: pile(entry.table, entry.table_points),
    hand: pile(entry.cards ?? entry.hand, entry.hand_points),
    score: String(entry.score ?? ""),
    instead: inPlaceOfHand(entry),
    bonus: adjust || note ? { adjust, note } : undefined,
    rejoin: entry.rejoin,
  };
}

/** @param {Pile} pile */
export const isFilled = (pile) => pile.cards.length > 0 || pile.typed !== "";

/** @param {Input} input */
export const hasSides = (input) =>
  isFilled(input.table) || isFilled(input.hand) || Boolean(input.instead);

/** @param {Input} input */
export const hasEntry = (input) => hasSides(input) || input.score !== "";

/** @param {Input} input */
export const isEntered = (input) => hasEntry(input) || Boolean(input.bonus?.adjust);

/**
 * Returns whether a draft holds something that would be lost with it.
 * @param {Draft} draft
 */
export const isStarted = (draft) => draft.kind === "undone" || draft.inputs.some(isEntered);

/**
 * Returns whether carrying on in this mode would lose what the draft holds.
 * @type {(draft: Draft, mode: Mode) => boolean}
 */
export const clashes = (draft, mode) =>
  draft.inputs.some((input) => (mode === "scores" ? hasSides(input) : input.score !== ""));

/**
 * Drops the inputs that only kept a slip from filling in a player under someone's finger.
 * @param {Draft} draft
 */
export function dropBlankInputs(draft) {
  if ("original" in draft) return;
  draft.inputs = draft.inputs.filter((input) => isEntered(input) || input.seenSlip || input.satOut);
}

/**
 * Returns what a typed figure or sum, such as "45-30", comes to.
 * @param {string} typed
 */
export const typedValue = (typed) => sum((typed.match(/[+-]?\d+/g) ?? []).map(Number));
