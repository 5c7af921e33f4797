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
import { currentPlayer, firstStep, isEnteredHere, isStarted, modeOf, route } from "./draft.js";
import { blankDraft, loadDraft, modeOfHands, placed, reseat } from "./drafts.js";
import { takeSlips } from "./slips.js";

/** @type {(game: Game) => Draft} What has been entered here, with the slips. It is not stored. */
export function comingDraft(game) {
  const begun = loadDraft(game);
  const isWanted = begun && (isStarted(begun) || begun.heard || begun.undone);
  const draft = placed(game, isWanted ? begun : blankDraft(game));
  takeSlips(game, draft);
  if (!isStarted(draft)) draft.mode = modeFor(game, game.slips ?? []);
  draft.step = route(game, draft)[0];
  return draft;
}

/** @type {(game: Game, slips: Slip[]) => Mode} Where only the winner scores, their score decides. */
function modeFor(game, slips) {
  const isDecided = !traits(game.ruleset).counts_own_hand && slips.some(({ entry }) => entry.score);
  const entries = Object.fromEntries(slips.map(({ player, entry }) => [player, entry]));
  return isDecided ? "scores" : modeOf({ entries });
}

/** @type {(game: Game, owner: string) => Draft} One player's own. It is not stored. */
export function slipDraft(game, owner) {
  const kept = loadDraft(game, "slip");
  const begun = kept && indexOf(game, kept) >= game.rounds.length ? kept : null;
  const isResumed = begun?.owner === owner && isEnteredHere(currentPlayer(begun));
  const slip = slipOf(game, owner);
  const blank = blankDraft(game);
  const own = { owner, out: slip?.out ? owner : null, whole: Boolean(slip?.entry.cards) };
  const mode = slip ? modeOf({ entries: { [owner]: slip.entry } }) : ownMode(game, owner);
  /** @type {Draft} The phone's other player keeps what they have entered. */
  const draft = isResumed
    ? placed(game, begun)
    : {
        ...blank,
        ...extrasOf({ ...slip, out: null }),
        ...own,
        mode,
        players: begun?.players ?? blank.players,
      };
  reseat(game, draft);
  takeSlips(game, draft);
  if (!isResumed) draft.step = firstStep(game, draft, owner);
  return draft;
}

/** @type {(game: Game, name: string) => Mode} The way that they last handed in, or else by cards. */
function ownMode(game, name) {
  const last = game.rounds.findLast(({ handed_in }) => handed_in?.includes(name));
  const mode = modeOf({ entries: { [name]: played(last ?? {}).get(name) ?? {} } });
  return mode === "scores" ? mode : modeOfHands(game, mode);
}
