/**
 * Finds a game's rounds, compares two versions of one, and merges two corrections of one.
 *
 * @import { Entry, Game, RecordedRound, Round, Ruleset, Version } from "../types.js"
 */

import { asScored, cardsIn } from "../../cards.js";
import { ENTRY_EXTRAS, ROUND_EXTRAS } from "../presets.js";
import { extrasOf } from "./extras.js";
import { finisher, hasWholeHands, played, scoresIn } from "./formulas.js";
import { traits } from "./rules.js";

const FACTS = /** @type {const} */ (["out", "note", "wild", ...ROUND_EXTRAS.map(({ key }) => key)]);

/**
 * What was entered for a round, in the form that the API takes.
 * @param {Round} round
 * @returns {Round}
 */
export function enteredIn(round) {
  const { entries, wild, note } = round;
  return { entries, out: finisher(round), ...extrasOf(round), wild, note };
}

/**
 * A text that is equal for equal entries, however their cards were ordered or grouped.
 * @param {Round} round
 * @param {string} name
 */
function entryText(round, name) {
  const entry = played(round).get(name);
  if (!entry) return "";
  // The server marks aces as low or high in `settled`, and the pad marks them in the entry.
  const { table } = (!entry.cards && played(round.settled ?? round).get(name)) || entry;
  const cards = [table, entry.hand, entry.cards].map((written) =>
    cardsIn(written).map(asScored).sort(),
  );
  const { table_points, hand_points, score, adjust, note } = entry;
  const facts = [adjust, note, ...ENTRY_EXTRAS.map(({ key }) => entry[key])].map(
    (fact) => fact || null,
  );
  return JSON.stringify([cards, table_points, hand_points, score, facts]);
}

/** @type {(round: Round, fact: (typeof FACTS)[number]) => unknown} */
const factOf = (round, fact) => enteredIn(round)[fact] || null;

/** @param {Round[]} rounds */
const playersIn = (...rounds) => [...new Set(rounds.flatMap((round) => [...played(round).keys()]))];

/** @type {(one: Round, other: Round) => boolean} */
export const isSameRound = (one, other) =>
  FACTS.every((fact) => factOf(one, fact) === factOf(other, fact)) &&
  playersIn(one, other).every((name) => entryText(one, name) === entryText(other, name));

/**
 * Returns whether two rounds are the same, with their cards in the same order and groups too.
 * @type {(one: Round, other: Round) => boolean}
 */
export function isWrittenAlike(one, other) {
  /** @type {(round: Round, name: string) => string} */
  function written(round, name) {
    const { table, hand, cards } = played(round).get(name) ?? {};
    return [table, hand, cards].join();
  }
  return (
    isSameRound(one, other) &&
    playersIn(one, other).every((name) => written(one, name) === written(other, name))
  );
}

/** @type {(one: Entry, other: Entry) => boolean} */
export const isSameEntry = (one, other) =>
  entryText({ entries: { one } }, "one") === entryText({ entries: { other } }, "other");

/** @type {(name: string, one: RecordedRound, other?: RecordedRound) => boolean} */
export const isSameFor = (name, one, other = one) =>
  one.scores[name] === other.scores[name] && entryText(one, name) === entryText(other, name);

/** @type {(one: RecordedRound, other: RecordedRound) => boolean} */
export function hasSameScores(one, other) {
  const [ours, theirs] = [one, other].map(scoresIn);
  return ours.size === theirs.size && [...ours].every(([name, n]) => theirs.get(name) === n);
}

/** @param {Round} round */
export const wasEnteredByCards = (round) =>
  [...played(round).values()].some((entry) => entry.table || entry.hand || entry.cards);

/**
 * Two corrections of one round, made into one. Each player's entry comes from whichever correction
 * changed it, and from `preferred` if both did.
 * @param {Ruleset} rules
 * @param {Round} before
 * @param {Round} preferred
 * @param {Round} other
 * @returns {Round}
 */
export function mergeCorrections(rules, before, preferred, other) {
  if (isSameRound(before, preferred)) return other;
  if (isSameRound(before, other)) return preferred;
  /** @type {[string, Entry][]} */
  const entries = playersIn(preferred, other).flatMap((name) => {
    const source = entryText(preferred, name) === entryText(before, name) ? other : preferred;
    const entry = played(source.settled ?? source).get(name);
    return entry ? [[name, entry]] : [];
  });
  const facts = FACTS.map((fact) => {
    const source = factOf(preferred, fact) === factOf(before, fact) ? other : preferred;
    return [fact, enteredIn(source)[fact]];
  });
  // Whole hands are arranged together, and some formulas cannot mix final scores with cards.
  const mixes = new Set(entries.map(([, entry]) => entry.score === undefined)).size > 1;
  if ([preferred, other].some(hasWholeHands) || (mixes && !traits(rules).counts_own_hand)) {
    return preferred;
  }
  return { ...Object.fromEntries(facts), entries: Object.fromEntries(entries) };
}

/** @type {(game: Game, id: string | undefined) => RecordedRound | undefined} */
export const roundIn = (game, id) => game.rounds.find((round) => round.id === id);

/**
 * Returns a round's position, even if it is voided.
 * @type {(game: Game, id: string | null | undefined) => number | undefined}
 */
export const positionIn = (game, id) =>
  [...game.rounds, ...(game.voided ?? [])].find((round) => round.id === id)?.position;

/** @type {(game: Game, id: string) => string | undefined} */
export const idAfter = ({ rounds }, id) => rounds[rounds.findIndex((one) => one.id === id) + 1]?.id;

/** @type {(round: RecordedRound) => Version[]} */
export const versionsOf = (round) => round.versions ?? [round];
