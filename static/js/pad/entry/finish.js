/**
 * Takes a finished draft to the outbox: asks any last questions, reviews it and saves it.
 *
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

import { tabledAces } from "../scoring/aces.js";
import { dismissTwins } from "../sync/meeting.js";
import { retry, sendRound, writes } from "../sync/outbox.js";
import { keep } from "../sync/storage.js";
import { leaveScreen } from "../ui/navigation.js";
import { askAboutAces } from "./aces.js";
import { previewCorrection } from "./correction.js";
import { toRound } from "./draft.js";
import { dropDraft } from "./drafts.js";
import { askForCard, missingCard } from "./extras.js";
import { doubtsAbout, showReview } from "./review.js";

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
  showReview(doubts, {
    fix: entering.fix,
    satOut: (player) => answered(() => Object.assign(player, { satOut: true })),
    record,
  });
}

/**
 * Asks for whatever the score still needs, and tells whether it had to.
 * @param {Game} game
 * @param {Draft} draft
 * @param {(edit: () => void) => void} answered
 */
function asksMore(game, draft, answered) {
  const { ruleset } = game;
  const card = missingCard(ruleset, draft);
  if (card) {
    askForCard(ruleset, card, draft, answered);
    return true;
  }
  const open = tabledAces(ruleset, toRound(game, draft)).filter(
    (ace) => !ace.mark && ace.ways.length,
  );
  if (open.length) askAboutAces(ruleset, draft, open, answered);
  return open.length > 0;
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
  if (draft.mode === "cards") keep("knows-drag", true);
  closeDraft(game, draft);
}

/**
 * @param {Game} game
 * @param {Draft} draft
 */
function closeDraft(game, draft) {
  dropDraft(game, draft);
  leaveScreen();
}
