/**
 * Signs that something was missed while a round was entered. They break no rule of the game.
 *
 * @import { Game } from "../types.js"
 * @import { Draft, Player, Step } from "./draft.js"
 * @import { Doubt } from "./review.js"
 */

import { counted, listed } from "../../words.js";
import { traits } from "../scoring/rules.js";
import {
  currentPlayer,
  hasSides,
  isDealtIn,
  isFilled,
  isTouched,
  route,
  typedValue,
} from "./draft.js";

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {Player} player
 * @param {number} dealt
 * @returns {Doubt | undefined}
 */
export function hintFor(game, draft, player, dealt) {
  const { name, hand } = player;
  const tablesCount = traits(game.ruleset).counts_tables;
  const step = route(game, draft).find((candidate) => candidate.name === name);
  const [byScores, isOut] = [draft.mode === "scores", name === draft.out];
  if (!step || !isDealtIn(draft, player)) return;
  if (traits(game.ruleset).ends_by_knock && !byScores) return knockHint(draft, player, step, dealt);
  const entered = traits(game.ruleset).counts_own_hand
    ? isTouched(player)
    : byScores
      ? player.score
      : hasSides(player);
  // Where only the winner scores, one typed score is a whole round.
  const implied =
    byScores &&
    (traits(game.ruleset).counts_own_hand
      ? !tablesCount && isOut
      : draft.players.some(({ score }) => (isOut ? typedValue(score) : score)));
  if (!entered && !implied) {
    const edit = () =>
      Object.assign(player, { satOut: true, slip: player.slip && { entry: player.slip.entry } });
    const mend = isOut ? undefined : { label: "They sat out", edit };
    return { message: `Nothing was entered for ${name}.`, step, mend };
  }
  if (byScores || !hasSides(player)) return;
  if (!isOut && !isFilled(hand) && !player.instead) return holdsNothing(name);
  return tablesCount ? tooFewCards(player, step, dealt) : undefined;
}

/** @type {(game: Game, draft: Draft, dealt: number) => Doubt | undefined} For a slip's owner. */
export function hintForSlip(game, draft, dealt) {
  const player = currentPlayer(draft);
  const { counts_tables, went_out } = traits(game.ruleset);
  const [step] = route(game, draft);
  if (draft.mode === "scores") {
    const isImplied = draft.out && traits(game.ruleset).lowest_wins;
    return player.score || isImplied ? undefined : { message: "No score was typed.", step };
  }
  if (!draft.out && !isFilled(player.hand) && !player.instead) {
    const mend = { label: `I ${went_out}`, edit: () => (draft.out = player.name) };
    return { ...holdsNothing(player.name), mend };
  }
  return counts_tables ? tooFewCards(player, step, dealt) : undefined;
}

/** @type {(name: string) => Doubt} */
const holdsNothing = (name) => ({
  message: `${name} holds nothing, but did not go out.`,
  step: { name, side: "hand" },
});

/** @type {(player: Player, step: Step, dealt: number) => Doubt | undefined} */
function tooFewCards({ name, table, hand }, step, dealt) {
  const cards = table.cards.length + hand.cards.length;
  if (table.typed || hand.typed || cards >= dealt) return;
  return { message: `${name} has ${counted(cards, "card")}, but was dealt ${dealt}.`, step };
}

/**
 * @param {Draft} draft
 * @param {Player} player
 * @param {Step} step
 * @param {number} dealt
 * @returns {Doubt | undefined}
 */
function knockHint(draft, { name, table, hand }, step, dealt) {
  const cards = table.cards.length + hand.cards.length;
  const isBig = name === draft.out && cards === dealt + 1;
  if (draft.whole && hand.cards.length && cards !== dealt && !isBig) {
    return { message: notWhole(name, cards, dealt), step };
  }
  if (!draft.out && isFilled(hand) && name === draft.step.name) {
    return { message: "Nobody knocked, so this is a drawn hand, and scores 0 each.", step };
  }
  if (draft.out && name !== draft.out && !isFilled(hand)) {
    return { message: `No deadwood was entered for ${name}.`, step };
  }
}

/** @type {(name: string, cards: number, dealt: number) => string} */
export const notWhole = (name, cards, dealt) =>
  `${name} has ${counted(cards, "card")}, but a whole hand has ${dealt}.`;

/** @type {(game: Game, draft: Draft) => Doubt[]} Some formulas cannot mix scores with hands. */
export function mixedKinds(game, draft) {
  const byScores = draft.mode === "scores";
  const ignored = draft.players.filter((one) => (byScores ? hasSides(one) : one.score));
  const typist = draft.players.find(({ score }) => score);
  if (traits(game.ruleset).counts_own_hand || !ignored.length || !typist) return [];
  const whose = listed(ignored.map(({ name }) => `${name}’s`));
  const message = `A round of ${game.ruleset.name} is all final scores or none, so ${whose} ${byScores ? "cards" : "score"} would not count.`;
  return [{ message, step: { name: typist.name, side: "score" } }];
}
