/**
 * The draft of a round that is being entered, and the order of the steps that fill it in.
 *
 * @import { Entry, Game, RecordedRound, Round, Side } from "../types.js"
 * @import { Answer } from "./aces.js"
 *
 * @typedef {{cards: string[], typed: string}} Pile One side, as cards or else as typed points.
 * @typedef {Pick<Entry, "adjust" | "note">} Bonus A bonus or a penalty, and what it is for.
 * @typedef {{name: string, side: Side | "score"}} Step
 * @typedef {"cards" | "points" | "scores"} Mode
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {Pile} table
 * @property {Pile} hand
 * @property {string} score
 * @property {Entry} [instead] What they gave in place of a hand, such as a drop.
 * @property {Bonus} [bonus]
 * @property {boolean} [satOut]
 * @property {boolean} [rejoin]
 * @property {{entry: Entry, form?: string}} [slip] The last of their slips that this draft has
 * heeded. If it was taken, `form` is how that left the player.
 *
 * @typedef {Omit<Round, "entries"> & Progress} Draft It holds who went out, and the round's extras.
 *
 * @typedef {object} Progress
 * @property {string} roundId
 * @property {string | null} after The last round of the game when the entry screen was opened.
 * @property {number} [number] The number that the screen then gave this round.
 * @property {Mode} mode
 * @property {Step} step
 * @property {Player[]} players
 * @property {Answer[]} [answers] Where the players have said that their aces lie.
 * @property {boolean} [whole] The hands are whole, for the referee to arrange.
 * @property {string} [owner] The one player whose slip this is. `out` is then they, or null.
 * @property {number} [seat] The owner's, which names where the draft is stored.
 * @property {Round} [heard] Who went out, and the extras, as the slips last gave them.
 * @property {Round} [reopened] The round that this one was filled in from.
 * @property {RecordedRound} [undone] The round that was voided to make this draft.
 * @property {boolean} [resumed] Undoing it also took back an agreed stop.
 * @property {number} [corrects] The revision that this is a correction of.
 * @property {string} [replaces] The op of the refused write that this one mends.
 */

import { cardsIn, DECK, JOKER, unmarked } from "../../cards.js";
import { withAcesMarked } from "../scoring/aces.js";
import { extrasOf, inPlaceOfHand } from "../scoring/extras.js";
import { played, sideValue, sum } from "../scoring/formulas.js";
import { traits } from "../scoring/rules.js";
import { answerFor } from "./aces.js";

const LEAST_WHOLE_HAND = 11;
const GIN_HAND = 10;

/** @type {Side[]} */
export const SIDES = ["table", "hand"];

/**
 * @param {Round | undefined} round
 * @returns {Mode} The way that the round was entered.
 */
export function modeOf(round) {
  const entries = Object.values(round?.entries ?? {});
  if (entries.some((entry) => entry.table || entry.hand || entry.cards)) return "cards";
  if (
    entries.some(
      (entry) => (entry.table_points ?? entry.hand_points ?? inPlaceOfHand(entry)) !== undefined,
    )
  ) {
    return "points";
  }
  return entries.some((entry) => entry.score !== undefined) ? "scores" : "cards";
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {Entry} entry
 * @returns {Player}
 */
export function newPlayer(game, name, entry = {}) {
  const [table, hand] = SIDES.map((side) => {
    const cards = cardsIn((side === "hand" && entry.cards) || entry[side]).map(unmarked);
    // Cards typed without suits have no place on the deck, so they show as their points.
    const asCards =
      entry[`${side}_points`] === undefined && cards.every((c) => c === JOKER || DECK.includes(c));
    return asCards
      ? { cards, typed: "" }
      : { cards: [], typed: String(sideValue(game.ruleset, entry, side)) };
  });
  return {
    name,
    table,
    hand,
    score: String(entry.score ?? ""),
    instead: inPlaceOfHand(entry),
    rejoin: entry.rejoin,
  };
}

/** @param {Pile} pile */
export const isFilled = (pile) => pile.cards.length > 0 || pile.typed !== "";

/** @param {Player} player */
export const hasSides = (player) =>
  isFilled(player.table) || isFilled(player.hand) || Boolean(player.instead);

/** @type {(draft: Draft, player: Player) => Entry | undefined} Entering a hand replaces it. */
export const insteadOfHand = (draft, player) =>
  isFilled(player.hand) || player.name === draft.out ? undefined : player.instead;

/** @param {Player} player */
export const isTouched = (player) => hasSides(player) || player.score !== "";

/** @param {Player} player */
export const formOf = ({ table, hand, score, instead, bonus }) =>
  JSON.stringify([table, hand, score, instead, bonus]);

/** @param {Player} player */
export const isAsHandedIn = (player) => player.slip?.form === formOf(player);

/** @param {Player} player */
export const isEnteredHere = (player) => isTouched(player) && !isAsHandedIn(player);

/** @type {(draft: Draft, player: Player) => boolean} */
export const isDealtIn = (draft, player) =>
  !player.satOut ||
  isTouched(player) ||
  isAsHandedIn(player) ||
  Boolean(player.bonus?.adjust || player.rejoin) ||
  player.name === draft.out;

/** @param {Draft} draft */
export const isStarted = (draft) => draft.players.some(isEnteredHere);

/** @param {Draft} draft */
export function currentPlayer(draft) {
  return draft.players.find((player) => player.name === draft.step.name) ?? draft.players[0];
}

/** @param {Draft} draft Its step must be a table or a hand, not a score. */
export const currentPile = (draft) => currentPlayer(draft)[/** @type {Side} */ (draft.step.side)];

/**
 * @param {Draft} draft
 * @param {string} card
 */
export const copiesOf = (draft, card) =>
  draft.players.flatMap((player) =>
    SIDES.flatMap((side) =>
      player[side].cards.filter((held) => held === card).map(() => ({ player, side })),
    ),
  );

/** @param {string} typed A figure or a sum, such as "45-30". */
export const typedValue = (typed) => sum((typed.match(/[+-]?\d+/g) ?? []).map(Number));

/**
 * Every place where something can be entered, starting at whoever went out.
 * @param {Draft} draft
 * @returns {Step[]}
 */
function everyStep({ mode, out, players, owner }) {
  const seated = owner ? [owner] : players.map((player) => player.name);
  if (mode === "scores") return seated.map((name) => ({ name, side: "score" }));
  const first = Math.max(0, seated.indexOf(out ?? ""));
  const circle = [...seated.slice(first), ...seated.slice(0, first)];
  return circle.flatMap((name) => SIDES.map((side) => ({ name, side })));
}

/**
 * The steps that Next passes through: not tables that score nothing, nor the finisher's hand
 * unless that is a knocker's.
 * @param {Game} game
 * @param {Draft} draft
 */
export function route(game, draft) {
  const steps = everyStep(draft);
  const dealtIn = draft.players
    .filter((player) => isDealtIn(draft, player))
    .map(({ name }) => name);
  const needed = steps
    .filter(({ name }) => dealtIn.includes(name))
    .filter(({ name, side }) =>
      side === "table"
        ? traits(game.ruleset).counts_tables
        : side === "score" || holdsCards(game, draft, name),
    );
  return needed.length ? needed : draft.owner ? steps.slice(-1) : steps;
}

/** @type {(game: Game, draft: Draft, name: string) => boolean} */
export const holdsCards = (game, draft, name) =>
  name !== draft.out || traits(game.ruleset).ends_by_knock;

/**
 * The step that a tap on a player's name leads to.
 * @param {Game} game
 * @param {Draft} draft
 * @param {string} name
 * @returns {Step}
 */
export function firstStep(game, draft, name) {
  const player = draft.players.find((candidate) => candidate.name === name);
  const byScore = player && isTouched(player) ? !hasSides(player) : draft.mode === "scores";
  if (byScore) return { name, side: "score" };
  const { counts_tables, has_showdown } = traits(game.ruleset);
  const hasHand = has_showdown || draft.owner || holdsCards(game, draft, name);
  return { name, side: counts_tables || !hasHand ? "table" : "hand" };
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @returns {Step | undefined} Where Next leads, past those who have handed in. None is left at the end.
 */
export function nextStep(game, draft) {
  const steps = everyStep(draft);
  /** @param {Step} step */
  const place = (step) => steps.findIndex((s) => s.name === step.name && s.side === step.side);
  const done = draft.players
    .filter((player) => player !== currentPlayer(draft) && isAsHandedIn(player))
    .map(({ name }) => name);
  return route(game, draft).find(
    (step) => place(step) > place(draft.step) && !done.includes(step.name),
  );
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {boolean} [settlesAces] Whether to mark the aces that the cards allow only one way.
 * @returns {Round}
 */
export function toRound(game, draft, settlesAces = true) {
  const entries = draft.players
    .filter((player) => isDealtIn(draft, player))
    .map((player) => [player.name, toEntry(game, draft, player)]);
  const facts = { note: draft.reopened?.note, out: draft.out, ...extrasOf(draft) };
  const round = { ...facts, entries: Object.fromEntries(entries) };
  return withAcesMarked(game.ruleset, round, (ace) => {
    const isHandedIn = draft.players.some((one) => one.name === ace.name && isAsHandedIn(one));
    const given = answerFor(draft, ace) ?? (isHandedIn ? ace.mark : undefined);
    return given ?? (settlesAces ? undefined : "");
  });
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {Player} player
 * @returns {Entry}
 */
function toEntry(game, draft, player) {
  const before = played(draft.reopened ?? {}).get(player.name) ?? {};
  /** @type {Entry} */
  const entry = {
    adjust: before.adjust,
    note: before.note,
    ...player.bonus,
    rejoin: player.rejoin || undefined,
  };
  // Slips and the typed form may mix final scores with cards, where the formula allows it.
  const mayMix = traits(game.ruleset).counts_own_hand;
  const slip = player.name === draft.owner ? undefined : player.slip;
  const fitsMode = mayMix || (slip?.entry.score !== undefined) === (draft.mode === "scores");
  if (slip && isAsHandedIn(player) && fitsMode) return { ...slip.entry, rejoin: entry.rejoin };
  const instead = insteadOfHand(draft, player);
  if (instead) return { ...entry, ...instead };
  const asScore = mayMix && isTouched(player) ? !hasSides(player) : draft.mode === "scores";
  if (asScore) return { ...entry, score: typedValue(player.score) };
  // In Indian Rummy, one player's whole hand may stand beside another's few loose cards.
  const leastInGin = draft.whole ? 1 : GIN_HAND;
  const leastWhole = traits(game.ruleset).has_declaration ? LEAST_WHOLE_HAND : leastInGin;
  if ((draft.whole || slip?.entry.cards) && player.hand.cards.length >= leastWhole) {
    return { ...entry, cards: [...player.table.cards, ...player.hand.cards].join(" ") };
  }
  const unchanged = newPlayer(game, player.name, before);
  for (const side of SIDES) {
    const pile = player[side];
    if (!before.cards && JSON.stringify(pile) === JSON.stringify(unchanged[side])) {
      // A grouping, which the deck cannot show, is kept.
      entry[side] = before[side];
      entry[`${side}_points`] = before[`${side}_points`];
    } else if (pile.typed !== "") entry[`${side}_points`] = typedValue(pile.typed);
    else if (pile.cards.length) entry[side] = pile.cards.join(" ");
  }
  return entry;
}
