/**
 * The round on the screen. It is worked out from a draft and from the slips, and is never stored.
 *
 * @import { Entry, Game, Round, Ruleset, Slip } from "../types.js"
 * @import { Draft, Facts, Input, Step } from "./draft.js"
 *
 * @typedef {Input & {handedIn?: Entry}} Player `handedIn` is the slip that fills them in.
 *
 * @typedef {object} LiveRound
 * @property {Game} game
 * @property {Draft} draft
 * @property {number} number
 * @property {Ruleset} rules With this round's wild rank.
 * @property {Player[]} players
 * @property {Facts} facts
 * @property {Slip[]} slips
 * @property {Step} step
 * @property {string} [owner] The one player whose slip is being entered.
 */

import { ROUND_EXTRAS } from "../presets.js";
import { withAcesMarked } from "../scoring/aces.js";
import { cardsDealt, dealFor, names } from "../scoring/deal.js";
import { played } from "../scoring/formulas.js";
import { roundIn } from "../scoring/rounds.js";
import { hasWildRounds, rulesFor, scheduled, traits } from "../scoring/rules.js";
import { indexOf, slipOf } from "../scoring/slip-agreement.js";
import { chosenToRejoin, dealtIn, rejoining } from "../sync/rejoins.js";
import { hasEntry, hasSides, inputFrom, isEntered, isFilled, SIDES, typedValue } from "./draft.js";

const LEAST_WHOLE_SHOW = 11;
const GIN_HAND = 10;

/** @type {(game: Game, draft: Draft) => LiveRound} */
export function liveRound(game, draft) {
  const stored = roundIn(game, draft.roundId);
  const number = 1 + (stored ? game.rounds.indexOf(stored) : indexOf(game, draft));
  const isComing = draft.kind !== "correction" && number === game.rounds.length + 1;
  const slips = isComing ? names(game).flatMap((name) => slipOf(game, name) ?? []) : [];
  const owner = draft.kind === "slip" ? draft.owner : undefined;
  const facts = { ...factsIn(slips, draft.facts.out, owner), ...draft.facts };
  if (facts.wild === undefined && hasWildRounds(game.ruleset)) {
    facts.wild = scheduled(game.ruleset, number).wild ?? null;
  }

  const present = dealtIn(game);
  let back = isComing ? rejoining(game) : [];
  // A draft keeps its rejoins when another phone has saved its round first.
  if (!isComing && draft.kind === "new") back = chosenToRejoin(game, draft.after);
  const everyone = names(game).map((name) => {
    const input = draft.inputs.find((one) => one.name === name);
    const satOut = draft.kind === "correction" || !present.includes(name);
    const player = withSlip(input ?? { ...inputFrom(name), satOut }, input, slips, draft.step);
    return back.includes(name) ? { ...player, rejoin: true } : player;
  });
  // A reopened round lists everyone, since who sat it out may be the very mistake.
  const listed = everyone.filter(
    (one) =>
      "original" in draft ||
      [facts.out, owner, ...present].includes(one.name) ||
      isEntered(one) ||
      one.handedIn,
  );
  const players = listed.length ? listed : everyone;
  const isStepListed = players.some(({ name }) => name === draft.step.name);
  const step = isStepListed ? draft.step : { ...draft.step, name: players[0].name };
  return {
    game,
    draft,
    number,
    rules: rulesFor(game.ruleset, facts),
    players,
    facts,
    slips,
    step,
    owner,
  };
}

/**
 * A slip fills its player in, unless something was entered for them here, or is being entered.
 * @type {(player: Input, input: Input | undefined, slips: Slip[], step: Step) => Player}
 */
function withSlip(player, input, slips, step) {
  const slip = slips.find((one) => one.player === player.name);
  if (!slip || (input && (hasEntry(input) || input.seenSlip || input.name === step.name)))
    return player;
  const filled = inputFrom(player.name, slip.entry);
  return { ...filled, bonus: player.bonus ?? filled.bonus, handedIn: slip.entry };
}

/**
 * Returns what the slips say of the round as a whole.
 * @type {(slips: Slip[], statedOut: string | null | undefined, owner: string | undefined) => Facts}
 */
function factsIn(slips, statedOut, owner) {
  const claimant = slips.find((slip) => slip.out && slip.player === (owner ?? slip.player))?.player;
  const finisher = statedOut === undefined ? claimant : statedOut;
  const ownFirst = [...slips.filter(({ player }) => player === owner), ...slips];
  // Any slip may name the cut or the upcard, but only the finisher's can claim to have gone rummy.
  const extras = ROUND_EXTRAS.map(({ key, is_card }) => {
    const giver = ownFirst.find((slip) => slip[key] && (is_card || slip.player === finisher));
    return [key, giver?.[key]];
  });
  return { ...Object.fromEntries(extras), out: owner ? (claimant ?? null) : claimant };
}

/** @type {(live: LiveRound, name: string) => Player} */
export const playerNamed = ({ players }, name) =>
  players.find((one) => one.name === name) ?? inputFrom(name);

/** @param {LiveRound} live */
export const currentPlayer = (live) => playerNamed(live, live.step.name);

/** @param {Player} player */
export const isEnteredHere = (player) => isEntered(player) && !player.handedIn;

/** @type {(live: LiveRound, player: Player) => boolean} */
export const takesPart = (live, player) =>
  !player.satOut || isEntered(player) || Boolean(player.rejoin) || player.name === live.facts.out;

/** @param {LiveRound} live */
export const namesTakingPart = (live) =>
  live.players.filter((one) => takesPart(live, one)).map(({ name }) => name);

/**
 * Returns what a player gave in place of a hand, unless a hand has been entered for them since.
 * @type {(live: LiveRound, player: Player) => Entry | undefined}
 */
export const insteadOfHand = (live, player) =>
  isFilled(player.hand) || player.name === live.facts.out ? undefined : player.instead;

/** @param {LiveRound} live */
export function dealOf(live) {
  const { game, draft, number } = live;
  const players = namesTakingPart(live);
  const decks = roundIn(game, draft.roundId)?.decks ?? dealFor(game, players).decks;
  return { decks, cards: cardsDealt(game.ruleset, players.length, number) };
}

/**
 * Returns every table's cards as a text, by which an answer about an ace knows that they have changed.
 * @param {LiveRound} live
 */
export const tablesText = ({ players }) => players.flatMap(({ table }) => table.cards).join();

/**
 * Returns the round as it would be saved.
 * @param {LiveRound} live
 * @param {{onlyAnswers?: boolean}} [options] With `onlyAnswers`, the cards alone mark no ace.
 * @returns {Round}
 */
export function toRound(live, options) {
  const { game, draft, facts } = live;
  const entries = live.players
    .filter((one) => takesPart(live, one))
    .map((one) => [one.name, toEntry(live, one)]);
  const round = { ...facts, entries: Object.fromEntries(entries) };
  return withAcesMarked(
    game.ruleset,
    round,
    ({ name, card, copy, mark, ways }) => {
      const answer = draft.answers.findLast(
        (one) => one.name === name && one.card === card && one.copy === copy,
      );
      // An answer against the cards holds too, until they change, as the players have the last word.
      if (answer && (ways.includes(answer.mark) || answer.tables === tablesText(live)))
        return answer.mark;
      return playerNamed(live, name).handedIn ? mark : undefined;
    },
    options,
  );
}

/** @type {(live: LiveRound, player: Player) => Entry} */
function toEntry(live, player) {
  const { draft, rules } = live;
  const { handedIn, bonus, rejoin } = player;
  /** @type {Entry} */
  const entry = {
    adjust: bonus?.adjust || undefined,
    note: bonus?.note || undefined,
    rejoin: rejoin || undefined,
  };
  // Slips and the typed form may mix final scores with cards, where the formula allows it.
  const mayMix = traits(rules).counts_own_hand;
  const byScores = draft.mode === "scores";
  if (handedIn && (mayMix || (handedIn.score !== undefined) === byScores))
    return { ...handedIn, ...entry };
  const instead = insteadOfHand(live, player);
  if (instead) return { ...entry, ...instead };
  const isScore = mayMix && hasEntry(player) ? !hasSides(player) : byScores;
  if (isScore) return { ...entry, score: typedValue(player.score) };
  if (isWholeHand(live, player))
    return { ...entry, cards: [...player.table.cards, ...player.hand.cards].join(" ") };

  const before = ("original" in draft && played(draft.original).get(player.name)) || {};
  const unchanged = inputFrom(player.name, before);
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

/** @type {(live: LiveRound, player: Player) => boolean} */
function isWholeHand({ draft, rules }, { hand, seenSlip }) {
  if (!draft.whole && !seenSlip?.cards) return false;
  // In Indian Rummy, one player's whole hand may stand beside another's few loose cards.
  if (traits(rules).needs_sequences) return hand.cards.length >= LEAST_WHOLE_SHOW;
  return hand.cards.length >= (draft.whole ? 1 : GIN_HAND);
}
