/**
 * Takes a finished draft to the outbox: asks any last questions, reviews it and saves it.
 *
 * @import { Round } from "../types.js"
 * @import { Step } from "./draft.js"
 * @import { LiveRound } from "./live-round.js"
 */

import { ROUND_EXTRAS } from "../presets.js";
import { openAces } from "../scoring/aces.js";
import { played } from "../scoring/formulas.js";
import { enteredIn } from "../scoring/rounds.js";
import { slipOf } from "../scoring/slip-agreement.js";
import { dismissDuplicates } from "../sync/conflict.js";
import { latest } from "../sync/games.js";
import { put, queue, unsentIn } from "../sync/outbox.js";
import { forgetCopies, handIn } from "../sync/own-slips.js";
import { keep } from "../sync/storage.js";
import { closeDialog } from "../ui/dialog.js";
import { enterScreen, leaveScreen, screen } from "../ui/navigation.js";
import { redrawPad } from "../ui/redraw.js";
import { askAboutAce } from "./ace-questions.js";
import { previewCorrection } from "./correction.js";
import { dropBlankInputs } from "./draft.js";
import { dropDraft, slotOf } from "./drafts.js";
import { changeFacts, goTo, refreshed, update, visit } from "./editing.js";
import { toRound } from "./live-round.js";
import { savedInstead } from "./overtaken.js";
import { askForCard, askForFinisher, missingCard } from "./questions.js";
import { reviewOf, showReview } from "./review.js";
import { askWhichEntry, differingSlips } from "./slip-questions.js";

/**
 * Finishes a draft that is stored, whether or not it is open on the screen.
 * @param {LiveRound} opened
 */
export async function finishRound(opened) {
  update(opened, dropBlankInputs);
  const live = refreshed(opened);
  if (!live || visit.isChecking || askForWhatIsMissing(live)) return;

  const begunIn = visit;
  begunIn.isChecking = true;
  redrawPad();
  const review = await reviewOf(live).finally(() => (begunIn.isChecking = false));
  redrawPad();
  if (visit !== begunIn || !isStillOpen(live)) return;

  const { draft } = live;
  const { doubts, settled } = review;
  /** @param {Step} step */
  const fix = (step) => {
    goTo(live, step);
    enterScreen(slotOf(draft));
  };
  if (draft.kind === "correction" && !doubts.some((doubt) => doubt.blocking)) {
    return previewCorrection(live, draft, review, {
      fix,
      setOut(out) {
        changeFacts(live, { out });
        finishRound(live);
      },
      save(...writes) {
        queue(live.game.id, ...writes);
        closeDraft(live);
      },
      abandon: () => closeDraft(live),
    });
  }
  const save = () => isStillOpen(live) && saveDraft(live, settled);
  if (!doubts.length) return save();
  showReview(doubts, live.owner ? "Hand in" : "Save", {
    fix,
    save,
    lookAgain: () => finishRound(live),
  });
}

/**
 * Returns whether the draft is still there to be saved. Another phone may have saved its round.
 * @param {LiveRound} live
 */
const isStillOpen = (live) =>
  refreshed(live) !== null && !savedInstead(latest(live.game), live.draft);

/**
 * Asks for one thing that the score still needs, and returns whether it had to.
 * @param {LiveRound} live
 */
function askForWhatIsMissing(live) {
  const again = () => finishRound(live);
  /** @param {string} name */
  const isOurs = (name) => !live.owner || name === live.owner;
  const slip = differingSlips(live).find(({ player }) => isOurs(player));
  const card = missingCard(live);
  const aces = openAces(live.rules, toRound(live)).filter(({ name }) => isOurs(name));
  if (slip) askWhichEntry(live, slip, again);
  else if (live.facts.out === undefined && live.draft.mode !== "scores")
    askForFinisher(live, again);
  else if (card) askForCard(live, card, again);
  else if (aces.length) askAboutAce(live, aces, again);
  else return false;
  return true;
}

/** @type {(live: LiveRound, settled: Round | undefined) => void} */
function saveDraft(live, settled) {
  const { draft, game } = live;
  const entered = { ...enteredIn(toRound(live)), settled };
  const refused = draft.kind === "refused" && unsentIn(game.id).find(({ op }) => op === draft.op);
  if (draft.kind === "slip") saveSlip(live, draft.owner);
  else if (refused && "entered" in refused)
    put(game.id, { ...refused, entered, refusal: undefined });
  else {
    const known = draft.kind === "undone" ? draft.original : undefined;
    const { roundId: round, after, number } = draft;
    queue(game.id, { type: "record", round, entered, after, number, known });
    dismissDuplicates(game.id);
    // The player who saves a round has seen it, so need not be told how it differs from their slip.
    forgetCopies(game, (copy) => copy.after === after);
  }
  if (draft.mode === "cards") keep("knows-drag", true);
  closeDraft(live);
}

/** @type {(live: LiveRound, owner: string) => void} */
function saveSlip(live, owner) {
  const { draft, facts } = live;
  const game = latest(live.game);
  // Cards that are yet to be handed in may open another way for an ace.
  const entry = played(toRound(live, { onlyAnswers: true })).get(owner) ?? {};
  // A cut or an upcard that another player's slip named is left out of this one.
  const own = ROUND_EXTRAS.filter(({ key, is_card }) =>
    is_card ? (draft.facts[key] ?? slipOf(game, owner)?.[key]) : facts.out,
  );
  const extras = Object.fromEntries(own.map(({ key }) => [key, facts[key]]));
  handIn(game, { player: owner, entry, out: facts.out === owner, ...extras }, draft);
}

/** @param {LiveRound} live */
function closeDraft({ game, draft }) {
  closeDialog();
  dropDraft(game, draft);
  if (screen()) leaveScreen();
  else redrawPad();
}
