/**
 * Finds and shows the doubts about a round that deserve a second look before it is saved.
 *
 * @import { Flag, Game, Round } from "../types.js"
 * @import { Step } from "./draft.js"
 * @import { LiveRound, Player } from "./live-round.js"
 *
 * @typedef {object} Doubt
 * @property {string} message
 * @property {Step} step Where to fix it.
 * @property {boolean} [blocking] The scorebook would refuse the round.
 * @property {{label: string, apply: () => void}} [remedy] Puts a likely cause right with one tap.
 *
 * @typedef {{doubts: Doubt[], settled?: Round}} Review `settled` has whole hands arranged.
 */

import { cardsIn } from "../../cards.js";
import { h } from "../../dom.js";
import { LIMITS } from "../presets.js";
import { applyWrite } from "../scoring/changes.js";
import { names } from "../scoring/deal.js";
import { flagsFor } from "../scoring/flags.js";
import { hasWholeHands, played } from "../scoring/formulas.js";
import { isSameEntry } from "../scoring/rounds.js";
import { rulesOf, traits } from "../scoring/rules.js";
import { slipOf } from "../scoring/slip-agreement.js";
import { standings } from "../scoring/standings.js";
import { additionWrite } from "../scoring/writes.js";
import { ask, isInTouch } from "../sync/server.js";
import { choice, openDialog } from "../ui/dialog.js";
import { isStarted, SIDES, typedValue } from "./draft.js";
import { isForNextRound, loadSlipDraft } from "./drafts.js";
import { hintFor, hintForSlip, mixedKinds, notWhole } from "./hints.js";
import { currentPlayer, dealOf, liveRound, playerNamed, toRound } from "./live-round.js";
import { contradictions } from "./slip-questions.js";
import { firstStep } from "./steps.js";

const ONE_PLAYERS_FLAGS = ["out_with_cards", "knock_too_high", "impossible_points"];
// This is long enough for a server on the same network, but a short wait if the server is away.
const CHECK_PATIENCE_MS = 1200;

/** @type {(live: LiveRound) => Promise<Review>} */
export async function reviewOf(live) {
  const { game, draft, owner } = live;
  const players = owner ? [currentPlayer(live)] : live.players;
  const unreadable = players.flatMap((player) => unreadableFigures(player));
  if (unreadable.length) return { doubts: unreadable };
  if (owner) return { doubts: doubtsAboutSlip(live) };

  const hints = players.flatMap((player) => hintFor(live, player) ?? []);
  for (const { name, message } of contradictions(live))
    hints.push({ message, step: firstStep(live, name) });
  for (const { player } of live.slips.filter((slip) => hasUnsentChange(game, slip.player))) {
    hints.push({
      message: `${player}’s cards were changed here, but not handed in again.`,
      step: firstStep(live, player),
    });
  }
  hints.push(...mixedKinds(live));
  if (["new", "undone"].includes(draft.kind) && !wouldCount(game)) {
    hints.push({
      message: "The game is over, so this round would be kept but not counted.",
      step: live.step,
    });
  }
  const { doubts, settled } = await verdictOn(live);
  return { doubts: [...doubts, ...hints], settled };
}

/**
 * Returns whether a player's own cards on this phone differ from those that they handed in.
 * @type {(game: Game, name: string) => boolean}
 */
export function hasUnsentChange(game, name) {
  const [draft, slip] = [loadSlipDraft(game, name), slipOf(game, name)];
  if (!draft || !isForNextRound(game, draft)) return false;
  if (!slip) return isStarted(draft);
  const round = toRound(liveRound(game, draft), { onlyAnswers: true });
  return (
    (round.out === name) !== slip.out || !isSameEntry(played(round).get(name) ?? {}, slip.entry)
  );
}

/**
 * Returns whether the next round would count. One that is entered again can come before the end.
 * @param {Game} game
 */
const wouldCount = (game) =>
  standings(applyWrite(game, additionWrite(game, "", { entries: {} }))).rows.at(-1)?.counted;

/**
 * The check of melds has to wait for the whole table, so a slip has only its owner's own faults.
 * @type {(live: LiveRound) => Doubt[]}
 */
function doubtsAboutSlip(live) {
  const { name } = currentPlayer(live);
  const [round, dealt] = [toRound(live), dealOf(live).cards];
  const entry = played(round).get(name) ?? {};
  const held = cardsIn(entry.cards).length;
  const isBigGin = live.facts.out && traits(live.rules).ends_by_knock && held === dealt + 1;
  if (held && held !== dealt && !isBigGin)
    return [{ message: notWhole(name, held, dealt), step: live.step, blocking: true }];
  return flagsFor(live.game.ruleset, { ...round, entries: { [name]: entry } })
    .filter(({ code }) => ONE_PLAYERS_FLAGS.includes(code))
    .map((flag) => doubtFrom(live, flag))
    .concat(hintForSlip(live) ?? []);
}

/** @type {(player: Player) => Doubt[]} */
function unreadableFigures(player) {
  /** @type {Step["side"][]} */
  const sides = [...SIDES, "score"];
  return sides.flatMap((side) => {
    const typed = side === "score" ? player.score : player[side].typed;
    const problem = problemWith(typed, side === "score" ? -LIMITS.points : 0);
    const message = `${player.name}’s ${side}, ${typed.replaceAll("-", "−")}, ${problem}.`;
    return problem ? [{ message, step: { name: player.name, side }, blocking: true }] : [];
  });
}

/** @type {(typed: string, least: number) => string} */
function problemWith(typed, least) {
  if (/[+-]$/.test(typed)) return "is unfinished. A minus goes before its figure";
  if (Math.abs(typedValue(typed)) > LIMITS.points) return "is beyond the limit of 9,999";
  return typedValue(typed) < least ? "comes to less than nothing" : "";
}

/**
 * Returns the scorebook's doubts, or with no reply the pad's own. Only the scorebook scores whole hands.
 * @type {(live: LiveRound) => Promise<Review>}
 */
async function verdictOn(live) {
  const { game, step } = live;
  const round = { ...toRound(live), decks: dealOf(live).decks };
  const isWhole = hasWholeHands(round);
  const body = { rules: rulesOf(game.ruleset), players: names(game), rounds: [round] };
  const patience = isWhole ? undefined : CHECK_PATIENCE_MS;
  const reply = isInTouch() ? await ask("score", { method: "POST", body, patience }) : null;
  const scored = reply?.data?.rounds?.[0];
  if (reply?.status === 422) {
    const { place = [], problem } = reply.data.error;
    // The error's place begins with “round 1”, since the round was sent as a game of its own.
    const message = [place.slice(1).join(", "), problem].filter(Boolean).join(": ");
    return { doubts: [{ message, step, blocking: true }] };
  }
  if (isWhole && !scored) {
    const message =
      "Whole hands need the scorebook, which is out of reach. Give only the cards that count, or their points.";
    return { doubts: [{ message, step, blocking: true }] };
  }
  /** @type {Flag[]} */
  const flags = scored?.flags ?? flagsFor(game.ruleset, round);
  return {
    doubts: flags.map((flag) => doubtFrom(live, flag)),
    settled: isWhole ? scored.settled : undefined,
  };
}

/** @type {(live: LiveRound, flag: Flag) => Doubt} */
function doubtFrom(live, { message, players, cards, side }) {
  if (!players.length) return { message, step: live.step };
  const player = playerNamed(live, players[0]);
  const holding = SIDES.find((own) => player[own].cards.includes(cards[0]));
  return { message, step: { name: player.name, side: side ?? holding ?? "table" } };
}

/**
 * Shows the doubts about a round. The verb names the button that goes on regardless.
 * @param {Doubt[]} doubts
 * @param {string} verb
 * @param {{fix: (step: Step) => void, lookAgain: () => void, save: () => void}} on
 */
export function showReview(doubts, verb, on) {
  const isBlocked = doubts.some((doubt) => doubt.blocking);
  /** @param {Doubt} doubt */
  function notice({ message, step, remedy }) {
    function applyRemedy() {
      remedy?.apply();
      on.lookAgain();
    }
    const ways = [
      choice("Fix", () => on.fix(step), "primary"),
      remedy && choice(remedy.label, applyRemedy),
    ];
    const look = `notice stack tight ${isBlocked ? "bad" : ""}`;
    return h("li", { class: look }, h("p", {}, message), h("div", { class: "row fill" }, ways));
  }
  openDialog(isBlocked ? "This cannot be saved yet" : "Please check", () => [
    h("ul", { class: "stack tight" }, doubts.map(notice)),
    !isBlocked && choice(`${verb} anyway`, on.save, "large"),
  ]);
}
