/**
 * Takes a finished draft to the outbox: asks any last questions, reviews it and saves it.
 *
 * @import { TabledAce } from "../scoring/aces.js"
 * @import { Game, Write } from "../types.js"
 * @import { Draft, Step } from "./draft.js"
 *
 * @typedef {object} Entering The screen that the round is being entered on.
 * @property {(edit: () => void) => void} change
 * @property {(step: Step) => void} fix
 * @property {() => void} redraw
 * @property {<T>(work: Promise<T>) => Promise<T | undefined>} waitFor Resolves to undefined
 * if the screen was closed while it waited.
 */

import { ROUND_EXTRAS } from "../presets.js";
import { tabledAces } from "../scoring/aces.js";
import { played } from "../scoring/formulas.js";
import { currentGame } from "../sync/games.js";
import { dismissTwins } from "../sync/meeting.js";
import { retry, sendRound, writes } from "../sync/outbox.js";
import { forgetCopies, handIn } from "../sync/slips.js";
import { keep } from "../sync/storage.js";
import { enterScreen, leaveScreen, redrawPad, screen } from "../ui/navigation.js";
import { askAboutAces } from "./aces.js";
import { previewCorrection } from "./correction.js";
import { toRound } from "./draft.js";
import { dealOf, dropDraft, keepDraft, slotOf } from "./drafts.js";
import { askForCard, askWhoWentOut, missingCard } from "./extras.js";
import { doubtsAbout, showReview } from "./review.js";
import { askWhichEntry, unheededSlips } from "./slips.js";

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {{cards: number, decks: number}} deal
 * @param {Entering} entering
 */
export async function finishRound(game, draft, deal, entering) {
  /** @param {() => void} edit */
  const answered = (edit) => {
    entering.change(edit);
    finishRound(game, draft, deal, entering);
  };
  if (asksMore(game, draft, answered)) return;
  const review = await entering.waitFor(doubtsAbout(game, draft, deal));
  if (!review) return;
  const { doubts, settled } = review;
  const record = () => {
    if (draft.owner) return saveSlip(game, draft, draft.owner);
    const body = { ...toRound(game, draft), after: draft.after };
    saveRound(game, draft, body, { settled, round: draft.undone, number: draft.number });
  };
  if (!doubts.length && !draft.corrects) return record();
  entering.redraw();
  if (draft.corrects && !doubts.some((doubt) => doubt.blocking)) {
    return previewCorrection(game, draft, review, {
      fix: entering.fix,
      out: (out) => answered(() => Object.assign(draft, { out })),
      save: (body, extra) => saveRound(game, draft, body, extra),
      abandon: () => closeDraft(game, draft),
    });
  }
  showReview(doubts, draft.owner ? "Hand in" : "Record", {
    fix: entering.fix,
    mend: answered,
    record,
  });
}

let isChecking = false;

/** @type {(game: Game, draft: Draft) => void} Finishes a draft that is not open on the screen. */
export function finishUnopened(game, draft) {
  if (isChecking) return;
  finishRound(game, draft, dealOf(game, draft), {
    change(edit) {
      edit();
      keepDraft(game, draft);
    },
    fix: (step) => openDraft(game, { ...draft, step }),
    redraw: redrawPad,
    async waitFor(work) {
      isChecking = true;
      const result = await work.finally(() => (isChecking = false));
      return screen() ? undefined : result;
    },
  });
}

/** @type {(game: Game, draft: Draft) => void} */
export function openDraft(game, draft) {
  keepDraft(game, draft);
  enterScreen(slotOf(draft));
}

/**
 * Asks for whatever the score still needs, and tells whether it had to.
 * @param {Game} game
 * @param {Draft} draft
 * @param {(edit: () => void) => void} answered
 */
function asksMore(game, draft, answered) {
  const { ruleset } = game;
  const [[slip], card] = [unheededSlips(game, draft), missingCard(ruleset, draft)];
  const aces = openAces(game, draft).filter(({ name }) => name === (draft.owner ?? name));
  if (slip) askWhichEntry(game, draft, slip, answered);
  else if (draft.heard && draft.out === undefined && draft.mode !== "scores")
    askWhoWentOut(ruleset, draft, answered);
  else if (card) askForCard(ruleset, card, draft, answered);
  else if (aces.length) askAboutAces(ruleset, draft, aces, answered);
  else return false;
  return true;
}

/** @type {(game: Game, draft: Draft) => TabledAce[]} Those that could lie either way. */
export const openAces = (game, draft) =>
  tabledAces(game.ruleset, toRound(game, draft)).filter((ace) => !ace.mark && ace.ways.length);

/** @type {(game: Game, draft: Draft, owner: string) => void} */
function saveSlip(game, draft, owner) {
  // Cards that are yet to be handed in may open another way for an ace.
  const entry = played(toRound(game, draft, false)).get(owner) ?? {};
  const own = ROUND_EXTRAS.filter(({ key, is_card }) =>
    is_card ? draft[key] !== draft.heard?.[key] : draft.out,
  );
  const extras = Object.fromEntries(own.map(({ key }) => [key, draft[key]]));
  const slip = { player: owner, entry, out: draft.out === owner, ...extras };
  handIn(currentGame(game.id) ?? game, slip, draft);
  closeDraft(game, draft);
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {object} body
 * @param {Partial<Write>} extra
 */
function saveRound(game, draft, body, extra) {
  const refused = writes(game.id).find((write) => write.op === draft.replaces);
  if (refused) retry(refused, body, extra);
  else sendRound(game.id, draft.roundId, body, extra);
  dismissTwins(game.id);
  // Whoever saves a round has seen what it holds for them.
  if (!draft.corrects) forgetCopies(game, ({ after }) => after === draft.after);
  closeDraft(game, draft);
}

/**
 * @param {Game} game
 * @param {Draft} draft
 */
function closeDraft(game, draft) {
  if (draft.mode === "cards") keep("knows-drag", true);
  dropDraft(game, draft);
  if (screen()) leaveScreen();
  else redrawPad();
}
