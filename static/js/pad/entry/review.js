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
 * @property {{label: string, edit: () => void}} [mend] A likely cause, put right with one tap.
 *
 * @typedef {{doubts: Doubt[], settled?: Round}} Review `settled` has whole hands arranged.
 */

import { cardsIn } from "../../cards.js";
import { h } from "../../dom.js";
import { applyWrite } from "../scoring/changes.js";
import { names } from "../scoring/deal.js";
import { flagsFor } from "../scoring/flags.js";
import { hasWholeHands, played } from "../scoring/formulas.js";
import { rulesOf, traits } from "../scoring/rules.js";
import { standings } from "../scoring/standings.js";
import { currentGame } from "../sync/games.js";
import { ask, connection } from "../sync/server.js";
import { choice, openDialog } from "../ui/dialog.js";
import { currentPlayer, firstStep, SIDES, toRound, typedValue } from "./draft.js";
import { hintFor, hintForSlip, mixedKinds, notWhole } from "./hints.js";
import { contradictions } from "./slips.js";

const MOST_POINTS = 9999;
const ONE_PLAYERS_FLAGS = ["out_with_cards", "knock_too_high", "impossible_points"];
// This is long enough for a server on the same network, but a short wait if the server is away.
const CHECK_PATIENCE_MS = 1200;

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {{cards: number, decks: number}} deal
 * @returns {Promise<Review>}
 */
export async function doubtsAbout(game, draft, deal) {
  const players = draft.owner ? [currentPlayer(draft)] : draft.players;
  const unreadable = players.flatMap((player) => unreadableFigures(draft, player));
  if (unreadable.length) return { doubts: unreadable };
  if (draft.owner) return { doubts: doubtsAboutSlip(game, draft, deal.cards) };
  const hints = players.flatMap((player) => hintFor(game, draft, player, deal.cards) ?? []);
  for (const { name, message } of contradictions(game, draft)) {
    hints.push({ message, step: firstStep(game, draft, name) });
  }
  hints.push(...mixedKinds(game, draft));
  if (!draft.corrects && !wouldCount(currentGame(game.id) ?? game)) {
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
 * Whether the next round would count. One that is entered again can come before the game's end.
 * @param {Game} game
 */
function wouldCount(game) {
  const withAnother = applyWrite(game, { path: "rounds/next", body: { entries: {} } });
  return standings(withAnother).rows.at(-1)?.counted;
}

/** @type {(game: Game, draft: Draft, dealt: number) => Doubt[]} Melds wait for the whole table. */
function doubtsAboutSlip(game, draft, dealt) {
  const { name } = currentPlayer(draft);
  const round = toRound(game, draft);
  const entry = played(round).get(name) ?? {};
  const held = cardsIn(entry.cards).length;
  const mayBeBig = draft.out && traits(game.ruleset).ends_by_knock;
  if (held && held !== dealt && !(mayBeBig && held === dealt + 1)) {
    return [{ message: notWhole(name, held, dealt), step: draft.step, blocking: true }];
  }
  return flagsFor(game.ruleset, { ...round, entries: { [name]: entry } })
    .filter(({ code }) => ONE_PLAYERS_FLAGS.includes(code))
    .map((flag) => ({ message: flag.message, step: placeOf(flag, draft) }))
    .concat(hintForSlip(game, draft, dealt) ?? []);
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
 * @param {string} verb What going on does.
 * @param {{fix: (step: Step) => void, mend: (edit: () => void) => void, record: () => void}} on
 */
export function showReview(doubts, verb, on) {
  const blocked = doubts.some((doubt) => doubt.blocking);
  const notices = doubts.map(({ message, step, mend }) =>
    h(
      "li",
      { class: `notice stack tight ${blocked ? "bad" : ""}` },
      h("p", {}, message),
      h(
        "div",
        { class: "row fill" },
        choice("Fix", () => on.fix(step), "primary"),
        mend && choice(mend.label, () => on.mend(mend.edit)),
      ),
    ),
  );
  openDialog(
    blocked ? "This cannot be saved yet" : "Worth a second look",
    h("ul", { class: "stack tight" }, notices),
    !blocked && choice(`${verb} anyway`, on.record, "large"),
  );
}
