/**
 * Finds and shows the doubts about a round that deserve a second look before it is saved.
 *
 * @import { Reply } from "../sync/server.js"
 * @import { Flag, Game, Round } from "../types.js"
 * @import { Draft, Player, Step } from "./draft.js"
 *
 * @typedef {object} Doubt
 * @property {string} message
 * @property {Step} step Where to fix it.
 * @property {boolean} [blocking] The server would refuse the round.
 * @property {Player} [untouched]
 *
 * @typedef {{doubts: Doubt[], settled?: Round}} Review `settled` has whole hands arranged.
 */

import { h } from "../../dom.js";
import { counted } from "../../words.js";
import { names } from "../scoring/deal.js";
import { flagsFor } from "../scoring/flags.js";
import { hasWholeHands } from "../scoring/formulas.js";
import { rulesOf, traits } from "../scoring/rules.js";
import { standings } from "../scoring/standings.js";
import { currentGame } from "../sync/games.js";
import { ask, connection } from "../sync/server.js";
import { choice, openDialog } from "../ui/dialog.js";
import {
  hasSides,
  isDealtIn,
  isFilled,
  isTouched,
  route,
  SIDES,
  toRound,
  typedValue,
} from "./draft.js";

const MOST_POINTS = 9999;
// This is long enough for a server on the same network, but a short wait if the server is away.
const CHECK_PATIENCE_MS = 1200;

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {{cards: number, decks: number}} deal
 * @returns {Promise<Review>}
 */
export async function doubtsAbout(game, draft, deal) {
  const unreadable = draft.players.flatMap((player) => unreadableFigures(draft, player));
  if (unreadable.length) return { doubts: unreadable };
  const hints = draft.players.flatMap((player) => hintFor(game, draft, player, deal.cards) ?? []);
  if (!draft.corrects && standings(currentGame(game.id) ?? game).outcome) {
    const message = "The game is over, so this round would be kept but not counted.";
    hints.push({ message, step: draft.step });
  }
  const round = { ...toRound(game, draft), decks: deal.decks };
  const isWhole = hasWholeHands(round);
  const body = { rules: rulesOf(game.ruleset), players: names(game), rounds: [round] };
  const patience = isWhole ? undefined : CHECK_PATIENCE_MS;
  const isOnline = connection.state === "online";
  const reply = isOnline ? await ask("score", { method: "POST", body, patience }) : null;
  const { doubts, settled } = verdictOn(game, round, reply, draft);
  return { doubts: [...doubts, ...hints], settled };
}

/**
 * @param {Draft} draft
 * @param {Player} player
 * @returns {Doubt[]}
 */
function unreadableFigures(draft, player) {
  /** @type {Step["side"][]} */
  const sides = draft.mode === "scores" ? ["score"] : SIDES;
  return sides.flatMap((side) => {
    const typed = side === "score" ? player.score : player[side].typed;
    const problem = problemWith(typed, side === "score" ? -MOST_POINTS : 0);
    const message = `${player.name}’s ${side}, ${typed.replaceAll("-", "−")}, ${problem}.`;
    return problem ? [{ message, step: { name: player.name, side }, blocking: true }] : [];
  });
}

/**
 * @param {string} typed
 * @param {number} least
 */
function problemWith(typed, least) {
  if (/[+-]$/.test(typed)) return "is unfinished. A minus goes before its figure";
  if (Math.abs(typedValue(typed)) > MOST_POINTS) return "is beyond the limit of 9,999";
  return typedValue(typed) < least ? "comes to less than nothing" : "";
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {Player} player
 * @param {number} dealt
 * @returns {Doubt | undefined}
 */
function hintFor(game, draft, player, dealt) {
  const { name, table, hand } = player;
  const tablesCount = traits(game.ruleset).counts_tables;
  const step = route(game, draft).find((candidate) => candidate.name === name);
  if (!step || !isDealtIn(draft, player)) return;
  const byScores = draft.mode === "scores";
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
      ? !tablesCount && name === draft.out
      : draft.players.some((other) => other.score));
  if (!entered && !implied) {
    const untouched = name === draft.out ? undefined : player;
    return { message: `Nothing was entered for ${name}.`, step, untouched };
  }
  if (byScores || !hasSides(player)) return;
  if (name !== draft.out && !isFilled(hand) && !player.instead) {
    return { message: `${name} holds nothing, but did not go out.`, step: { name, side: "hand" } };
  }
  const cards = table.cards.length + hand.cards.length;
  if (tablesCount && !table.typed && !hand.typed && cards < dealt) {
    return { message: `${name} has ${counted(cards, "card")}, but was dealt ${dealt}.`, step };
  }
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
    return {
      message: `${name} has ${counted(cards, "card")}, but a whole hand has ${dealt}.`,
      step,
    };
  }
  if (!draft.out && isFilled(hand) && name === draft.step.name) {
    return { message: "Nobody knocked, so this is a drawn hand, and scores 0 each.", step };
  }
  if (draft.out && name !== draft.out && !isFilled(hand)) {
    return { message: `No deadwood was entered for ${name}.`, step };
  }
}

/**
 * The server's doubts, or with no reply the pad's own. Only the server can score whole hands.
 * @param {Game} game
 * @param {Round} round
 * @param {Reply | null} reply
 * @param {Draft} draft
 * @returns {Review}
 */
function verdictOn(game, round, reply, draft) {
  const isWhole = hasWholeHands(round);
  const scored = reply?.data?.rounds?.[0];
  if (reply?.status === 422 || (isWhole && !scored)) {
    const message =
      reply?.data.error.message.replace(/^round 1[,:] /, "") ??
      "Whole hands need the scorebook, which is out of reach. Give only the cards that count, or their points.";
    return { doubts: [{ message, step: draft.step, blocking: true }] };
  }
  /** @type {Flag[]} */
  const flags = scored?.flags ?? flagsFor(game.ruleset, round);
  const doubts = flags.map((flag) => ({ message: flag.message, step: placeOf(flag, draft) }));
  return { doubts, settled: isWhole ? scored.settled : undefined };
}

/**
 * @param {Flag} flag
 * @param {Draft} draft
 * @returns {Step}
 */
function placeOf({ players, cards, side }, draft) {
  const player = draft.players.find(({ name }) => name === players[0]);
  if (!player) return draft.step;
  const holding = SIDES.find((own) => player[own].cards.includes(cards[0]));
  return { name: player.name, side: side ?? holding ?? "table" };
}

/**
 * @param {Doubt[]} doubts
 * @param {{fix: (step: Step) => void, satOut: (player: Player) => void, record: () => void}} on
 */
export function showReview(doubts, on) {
  const blocked = doubts.some((doubt) => doubt.blocking);
  const notices = doubts.map(({ message, step, untouched }) =>
    h(
      "li",
      { class: `notice stack tight ${blocked ? "bad" : ""}` },
      h("p", {}, message),
      h(
        "div",
        { class: "row fill" },
        choice("Fix", () => on.fix(step), "primary"),
        untouched && choice("They sat out", () => on.satOut(untouched)),
      ),
    ),
  );
  openDialog(
    blocked ? "This cannot be saved yet" : "Worth a second look",
    h("ul", { class: "stack tight" }, notices),
    !blocked && choice("Record anyway", on.record, "large"),
  );
}
