/**
 * The two drafts that slips lead to: the whole round as it fills in, and one player's own cards.
 *
 * @import { Game, Slip } from "../types.js"
 * @import { Draft, Mode } from "./draft.js"
 */

import { extrasOf } from "../scoring/extras.js";
import { played } from "../scoring/formulas.js";
import { traits } from "../scoring/rules.js";
import { indexOf, slipOf } from "../scoring/slips.js";
import { forgetSavedCopies, handIn } from "../sync/slips.js";
import { firstStep, isEnteredHere, isStarted, modeOf, route, toRound } from "./draft.js";
import { blankDraft, dropDraft, loadDraft, modeOfHands, placed, reseat, slotOf } from "./drafts.js";
import { takeSlips } from "./slips.js";

/** @type {(game: Game) => Draft} What has been entered here, with the slips. It is not stored. */
export function comingDraft(game) {
  const begun = loadDraft(game);
  const isForIt = begun && indexOf(game, begun) === game.rounds.length;
  const isWanted = begun?.undone || (isForIt && (isStarted(begun) || begun.heard));
  const draft = placed(game, begun && isWanted ? begun : blankDraft(game));
  reseat(game, draft);
  takeSlips(game, draft);
  if (!isStarted(draft)) draft.mode = modeFor(game, game.slips ?? []);
  draft.step = route(game, draft)[0];
  return draft;
}

/** @type {(game: Game, slips: Slip[]) => Mode} Where only the winner scores, their score decides. */
function modeFor(game, slips) {
  const isDecided =
    !traits(game.ruleset).counts_own_hand && slips.some(({ entry, out }) => out && entry.score);
  const entries = Object.fromEntries(slips.map(({ player, entry }) => [player, entry]));
  return isDecided ? "scores" : modeOf({ entries });
}

/** @type {(game: Game, owner: string) => Draft} One player's own, as they left it. */
export function slipDraft(game, owner) {
  const fresh = draftOfSlip(game, owner);
  const begun = loadDraft(game, slotOf(fresh));
  return begun && isStarted(begun) ? placed(game, begun) : fresh;
}

/** @type {(game: Game, owner: string) => Draft} As they handed it in, or else blank. */
export function draftOfSlip(game, owner) {
  const slip = slipOf(game, owner);
  /** @type {Draft} */
  const draft = {
    ...blankDraft(game),
    ...extrasOf({ ...slip, out: null }),
    owner,
    seat: seatOf(game, owner),
    out: slip?.out ? owner : null,
    whole: Boolean(slip?.entry.cards),
    mode: slip ? modeOf({ entries: { [owner]: slip.entry } }) : ownMode(game, owner),
  };
  reseat(game, draft);
  takeSlips(game, draft);
  draft.step = firstStep(game, draft, owner);
  return draft;
}

/** @type {(game: Game, name: string) => number} */
const seatOf = ({ seats }, name) => seats.find((seat) => seat.name === name)?.number ?? 0;

/** @type {(game: Game, name: string) => Mode} The way that they last handed in, or else by cards. */
function ownMode(game, name) {
  const last = game.rounds.findLast(({ handed_in }) => handed_in?.includes(name));
  const mode = modeOf({ entries: { [name]: played(last ?? {}).get(name) ?? {} } });
  return mode === "scores" ? mode : modeOfHands(game, mode);
}

/**
 * Where slips are in use, a draft ends with its round, so that nothing in it reaches the next. What
 * was entered here is kept as a late slip is, and its player is told if the saved round differs.
 * @param {Game} game
 */
export function endSavedDrafts(game) {
  const slipDrafts = game.seats.map(({ name }) => loadDraft(game, `slip${seatOf(game, name)}`));
  for (const draft of [loadDraft(game), ...slipDrafts]) {
    const saved = draft && !draft.undone && !draft.replaces && game.rounds[indexOf(game, draft)];
    if (!saved || !(draft.heard || draft.owner || saved.handed_in || game.slips?.length)) continue;
    const entries = played(toRound(game, draft, false));
    for (const { name: player } of draft.players.filter(isEnteredHere)) {
      handIn(game, { player, entry: entries.get(player) ?? {}, out: draft.out === player }, draft);
    }
    dropDraft(game, draft);
    forgetSavedCopies(game);
  }
}
