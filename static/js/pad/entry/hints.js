/**
 * Signs that something was missed while a round was entered. They break no rule of the game.
 *
 * @import { Step } from "./draft.js"
 * @import { LiveRound, Player } from "./live-round.js"
 * @import { Doubt } from "./review.js"
 */

import { counted, listed } from "../../words.js";
import { traits } from "../scoring/rules.js";
import { hasEntry, hasSides, isFilled, typedValue } from "./draft.js";
import { changeFacts, changePlayer } from "./editing.js";
import { currentPlayer, dealOf, takesPart } from "./live-round.js";
import { route } from "./steps.js";

/** @type {(live: LiveRound, player: Player) => Doubt | undefined} */
export function hintFor(live, player) {
  const { name, hand, handedIn } = player;
  const { counts_tables, ends_by_knock } = traits(live.rules);
  const step = route(live).find((candidate) => candidate.name === name);
  const [byScores, isOut] = [live.draft.mode === "scores", name === live.facts.out];
  if (!step || !takesPart(live, player)) return;
  if (ends_by_knock && !byScores) return knockHint(live, player, step);
  if (isMissing(live, player)) {
    const sitOut = () =>
      changePlayer(
        live,
        (input) => Object.assign(input, { satOut: true, seenSlip: handedIn }),
        name,
      );
    const remedy = isOut ? undefined : { label: "They sat out", apply: sitOut };
    return { message: `Nothing was entered for ${name}.`, step, remedy };
  }
  if (byScores || !hasSides(player)) return;
  if (!isOut && !isFilled(hand) && !player.instead && !live.rules.has_last_turn)
    return holdsNothing(name);
  return counts_tables ? tooFewCards(live, player, step) : undefined;
}

/**
 * Returns whether nothing was entered for a player, where that cannot simply mean a score of 0.
 * @type {(live: LiveRound, player: Player) => boolean}
 */
function isMissing({ draft, facts, rules, players }, player) {
  const { counts_tables, counts_own_hand } = traits(rules);
  const isOut = player.name === facts.out;
  if (draft.mode !== "scores") {
    // After a last turn, several players may be left with nothing.
    if (rules.has_last_turn) return false;
    return counts_own_hand ? !hasEntry(player) : !hasSides(player);
  }
  if (counts_own_hand) return !hasEntry(player) && (counts_tables || !isOut);
  // Where only the winner scores, one typed score is a whole round.
  return !player.score && !players.some(({ score }) => (isOut ? typedValue(score) : score));
}

/** @type {(live: LiveRound) => Doubt | undefined} */
export function hintForSlip(live) {
  const player = currentPlayer(live);
  const { counts_tables, lowest_wins, went_out } = traits(live.rules);
  const [step] = route(live);
  if (live.draft.mode === "scores") {
    const isImplied = live.facts.out && lowest_wins;
    return player.score || isImplied ? undefined : { message: "No score was typed.", step };
  }
  if (!live.facts.out && !isFilled(player.hand) && !player.instead && !live.rules.has_last_turn) {
    const remedy = { label: `I ${went_out}`, apply: () => changeFacts(live, { out: player.name }) };
    return { ...holdsNothing(player.name), remedy };
  }
  return counts_tables ? tooFewCards(live, player, step) : undefined;
}

/** @type {(name: string) => Doubt} */
const holdsNothing = (name) => ({
  message: `${name} holds nothing, but did not go out.`,
  step: { name, side: "hand" },
});

/** @type {(live: LiveRound, player: Player, step: Step) => Doubt | undefined} */
function tooFewCards(live, { name, table, hand }, step) {
  const [cards, dealt] = [table.cards.length + hand.cards.length, dealOf(live).cards];
  if (table.typed || hand.typed || cards >= dealt) return;
  return { message: `${name} has ${counted(cards, "card")}, but was dealt ${dealt}.`, step };
}

/** @type {(live: LiveRound, player: Player, step: Step) => Doubt | undefined} */
function knockHint(live, { name, table, hand }, step) {
  const { out } = live.facts;
  const [cards, dealt] = [table.cards.length + hand.cards.length, dealOf(live).cards];
  const isBig = name === out && cards === dealt + 1;
  if (live.draft.whole && hand.cards.length && cards !== dealt && !isBig) {
    return { message: notWhole(name, cards, dealt), step };
  }
  if (!out && isFilled(hand) && name === live.step.name) {
    return { message: "Nobody knocked, so this is a drawn hand, and scores 0 each.", step };
  }
  if (out && name !== out && !isFilled(hand))
    return { message: `No deadwood was entered for ${name}.`, step };
}

/** @type {(name: string, cards: number, dealt: number) => string} */
export const notWhole = (name, cards, dealt) =>
  `${name} has ${counted(cards, "card")}, but a whole hand has ${dealt}.`;

/**
 * Returns a doubt if final scores are mixed with hands, under a formula that cannot mix them.
 * @type {(live: LiveRound) => Doubt[]}
 */
export function mixedKinds({ draft, players, rules }) {
  const byScores = draft.mode === "scores";
  const ignored = players.filter((one) => (byScores ? hasSides(one) : one.score));
  const typist = players.find(({ score }) => score);
  if (traits(rules).counts_own_hand || !ignored.length || !typist) return [];
  const whose = listed(ignored.map(({ name }) => `${name}’s`));
  const message = `A round of ${rules.name} is all final scores or none, so ${whose} ${byScores ? "cards" : "score"} would not count.`;
  return [{ message, step: { name: typist.name, side: "score" } }];
}
