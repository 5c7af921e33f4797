/**
 * A round being entered. It is kept on the phone after every touch.
 *
 * @import { Entry, Game, Round, Side } from "../types.js"
 *
 * @typedef {{cards: string[], typed: string}} Pile One side, as cards or else as typed points.
 * @typedef {{name: string, table: Pile, hand: Pile, score: string, satOut?: boolean}} Player
 * @typedef {{name: string, side: Side | "score"}} Step
 * @typedef {"cards" | "points" | "scores"} Mode
 *
 * @typedef {object} Draft
 * @property {string} roundId
 * @property {string | null} after The last round when this one was begun.
 * @property {string | null} [out]
 * @property {Mode} mode
 * @property {Step} step
 * @property {Player[]} players
 * @property {Round} [reopened] The round that this one was filled in from.
 * @property {string} [replaces] The op of the refused write that this one mends.
 */

import { DECK } from "../cards.js";
import { cardsIn, countsTables, names, played, playing, sideValue, sum } from "../scoring.js";
import { forget, keepIfRoom, newId, read } from "../storage.js";

/** @type {Side[]} */
export const SIDES = ["table", "hand"];

/** @type {Map<string, Draft>} With no room on the phone, a draft still lasts as long as the page. */
const unkept = new Map();

/**
 * @param {Game} game
 * @returns {Draft | null}
 */
export function loadDraft(game) {
  /** @type {Draft | null} */
  const draft = unkept.get(game.id) ?? read(`draft.${game.id}`);
  if (!draft) return null;
  if (!draft.reopened) reseat(game, draft);
  return draft.players.length ? draft : null;
}

/**
 * @param {Game} game
 * @param {Draft} draft
 */
export function keepDraft(game, draft) {
  if (keepIfRoom(`draft.${game.id}`, draft)) unkept.delete(game.id);
  else unkept.set(game.id, draft);
}

/** @param {Game} game */
export function dropDraft(game) {
  unkept.delete(game.id);
  forget(`draft.${game.id}`);
}

/**
 * Follow arrivals and absences since the draft was begun, but drop nothing that was entered.
 * @param {Game} game
 * @param {Draft} draft
 */
function reseat(game, draft) {
  const dealtIn = playing(game);
  draft.players = names(game)
    .map((name) => draft.players.find((player) => player.name === name) ?? newPlayer(game, name))
    .filter((player) => dealtIn.includes(player.name) || isTouched(player));
  const seated = draft.players.map((player) => player.name);
  if (draft.out && !seated.includes(draft.out)) draft.out = null;
  if (seated.length && !seated.includes(draft.step.name)) draft.step = route(game, draft)[0];
}

/**
 * Begin a round, or carry on the half-entered one in another way.
 * @param {Game} game
 * @param {Mode} mode
 * @param {string | null | undefined} out
 */
export function beginDraft(game, mode, out) {
  const begun = loadDraft(game);
  const draft = begun && isStarted(begun) ? begun : blankDraft(game);
  Object.assign(draft, { mode, out });
  if (out && !draft.players.some(({ name }) => name === out)) {
    draft.players.push(newPlayer(game, out));
  }
  draft.step = route(game, draft)[0];
  keepDraft(game, draft);
}

/**
 * @param {Game} game
 * @returns {Draft}
 */
function blankDraft(game) {
  return {
    roundId: newId(),
    after: game.rounds.at(-1)?.id ?? null,
    mode: "cards",
    step: { name: "", side: "table" },
    players: playing(game).map((name) => newPlayer(game, name)),
  };
}

/**
 * A draft filled in from a round.
 * @param {Game} game
 * @param {Round} round
 * @param {Partial<Draft>} fields
 */
export function reopenDraft(game, round, fields) {
  const entries = played(round);
  const players = names(game)
    .filter((name) => entries.has(name))
    .map((name) => newPlayer(game, name, entries.get(name)));
  const { dealer, decks, note, out } = round;
  const reopened = { entries: round.entries, dealer, decks, note };
  /** @type {Draft} */
  const draft = { ...blankDraft(game), mode: modeOf(round), out, players, reopened, ...fields };
  if (!players.length) draft.players = blankDraft(game).players;
  draft.step = route(game, draft)[0];
  keepDraft(game, draft);
}

/**
 * @param {Round | undefined} round
 * @returns {Mode} The way that the round was entered.
 */
export function modeOf(round) {
  const entries = Object.values(round?.entries ?? {});
  if (entries.some((entry) => entry.table || entry.hand)) return "cards";
  if (entries.some((entry) => (entry.table_points ?? entry.hand_points) !== undefined)) {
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
function newPlayer(game, name, entry = {}) {
  const [table, hand] = SIDES.map((side) => {
    const cards = cardsIn(entry[side]).map((card) => card.split(":")[0]);
    // Cards typed without suits have no place on the deck, so they show as their points.
    const asCards = entry[`${side}_points`] === undefined && cards.every((c) => DECK.includes(c));
    return asCards
      ? { cards, typed: "" }
      : { cards: [], typed: String(sideValue(game.ruleset, entry, side)) };
  });
  return { name, table, hand, score: String(entry.score ?? "") };
}

/** @param {Pile} pile */
export const isFilled = (pile) => pile.cards.length > 0 || pile.typed !== "";

/** @param {Player} player */
export const hasSides = (player) => isFilled(player.table) || isFilled(player.hand);

/** @param {Player} player */
export const isTouched = (player) => hasSides(player) || player.score !== "";

/** @param {Draft} draft */
export const isStarted = (draft) => draft.players.some(isTouched);

/** @param {Draft} draft */
export function currentPlayer(draft) {
  return draft.players.find((player) => player.name === draft.step.name) ?? draft.players[0];
}

/** @param {string} typed Such as "45-30". */
export const typedValue = (typed) => sum((typed.match(/[+-]?\d+/g) ?? []).map(Number));

/**
 * Every place where something can be entered, starting at whoever went out.
 * @param {Draft} draft
 * @returns {Step[]}
 */
function everyStep({ mode, out, players }) {
  const seated = players.map((player) => player.name);
  if (mode === "scores") return seated.map((name) => ({ name, side: "score" }));
  const first = Math.max(0, seated.indexOf(out ?? ""));
  const circle = [...seated.slice(first), ...seated.slice(0, first)];
  return circle.flatMap((name) => SIDES.map((side) => ({ name, side })));
}

/**
 * The steps that Next passes through: not the finisher's hand, nor tables that score nothing.
 * @param {Game} game
 * @param {Draft} draft
 */
export function route(game, draft) {
  const steps = everyStep(draft);
  const needed = steps.filter(({ name, side }) =>
    side === "table" ? countsTables(game.ruleset) : side === "score" || name !== draft.out,
  );
  return needed.length ? needed : steps;
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @returns {Step | undefined} Nothing at the last step.
 */
export function nextStep(game, draft) {
  const steps = everyStep(draft);
  /** @param {Step} step */
  const place = (step) => steps.findIndex((s) => s.name === step.name && s.side === step.side);
  return route(game, draft).find((step) => place(step) > place(draft.step));
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @returns {Round}
 */
export function toRound(game, draft) {
  const entries = draft.players
    .filter((player) => !player.satOut || isTouched(player))
    .map((player) => [player.name, toEntry(game, draft, player)]);
  return { ...draft.reopened, out: draft.out, entries: Object.fromEntries(entries) };
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {Player} player
 * @returns {Entry}
 */
export function toEntry(game, draft, player) {
  const before = played(draft.reopened ?? {}).get(player.name) ?? {};
  /** @type {Entry} */
  const entry = { adjust: before.adjust, note: before.note };
  // A round from the typed form may mix final scores with cards, where the formula allows it.
  const mayMix = countsTables(game.ruleset);
  const asScore =
    draft.mode === "scores"
      ? !(mayMix && player.score === "" && hasSides(player))
      : mayMix && player.score !== "" && !hasSides(player);
  if (asScore) return { ...entry, score: typedValue(player.score) };
  const unchanged = newPlayer(game, player.name, before);
  for (const side of SIDES) {
    const pile = player[side];
    if (JSON.stringify(pile) === JSON.stringify(unchanged[side])) {
      // Grouping and marks that the deck cannot show are kept.
      entry[side] = before[side];
      entry[`${side}_points`] = before[`${side}_points`];
    } else if (pile.typed !== "") entry[`${side}_points`] = typedValue(pile.typed);
    else if (pile.cards.length) entry[side] = pile.cards.join(" ");
  }
  return entry;
}
