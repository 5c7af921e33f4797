/**
 * Changes the draft that is on the screen. Each change is stored at once, and most can be undone.
 *
 * @import { Game } from "../types.js"
 * @import { Draft, Input, Step } from "./draft.js"
 * @import { LiveRound } from "./live-round.js"
 *
 * @typedef {object} Visit What lasts only until the screen is left.
 * @property {Draft[]} undoable
 * @property {string[]} dragged The cards under a drag, which are shown as if they were picked.
 * @property {string[]} seating The players' order, which must not change under someone's finger.
 * @property {boolean} isTyping A key has been pressed at this step, so the next adds to the figure.
 * @property {boolean} isChecking
 */

import { names } from "../scoring/deal.js";
import { withPresentNames } from "../scoring/renames.js";
import { latest } from "../sync/games.js";
import { enterScreen } from "../ui/navigation.js";
import { redrawPad } from "../ui/redraw.js";
import { keepDraft, loadDraft, slotOf } from "./drafts.js";
import { liveRound, playerNamed } from "./live-round.js";
import { moveTo } from "./steps.js";

/** @type {(seating: string[]) => Visit} */
const newVisit = (seating) => ({
  undoable: [],
  dragged: [],
  seating,
  isTyping: false,
  isChecking: false,
});

export let visit = newVisit([]);

/** @param {Game | null} game */
export function beginVisit(game) {
  visit = newVisit(game ? names(game) : []);
}

/** @type {(game: Game, draft: Draft) => void} */
export function openDraft(game, draft) {
  keepDraft(game, draft);
  enterScreen(slotOf(draft));
}

/**
 * Returns the round as it is now, or null if its draft has gone.
 * @type {(live: LiveRound) => LiveRound | null}
 */
export function refreshed(live) {
  const game = latest(live.game);
  const draft = loadDraft(game, slotOf(live.draft));
  return draft?.roundId === live.draft.roundId ? liveRound(game, draft) : null;
}

/**
 * Makes an edit that Undo passes over. None is made during the check, so what is checked is saved.
 * @type {(live: LiveRound, edit: (draft: Draft, live: LiveRound) => void) => void}
 */
export function update(live, edit) {
  const now = refreshed(live);
  if (!now || visit.isChecking) return;
  edit(now.draft, now);
  keepDraft(now.game, now.draft);
  visit.dragged = [];
  redrawPad();
}

/** @type {typeof update} */
export function change(live, edit) {
  update(live, (draft, now) => {
    visit.undoable.push(structuredClone(draft));
    edit(draft, now);
  });
}

/** @param {LiveRound} live */
export function undo(live) {
  update(live, (draft, { game }) => {
    Object.assign(draft, { whole: false }, withPresentNames(game, visit.undoable.pop() ?? draft));
  });
}

/**
 * Returns a player's input in the draft, to be changed. One who has handed in gets a copy of that.
 * @type {(live: LiveRound, name: string) => Input}
 */
export function inputOf(live, name) {
  const { handedIn, ...player } = playerNamed(live, name);
  const own = live.draft.inputs.find((input) => input.name === name);
  if (own && !handedIn) return own;
  // A rejoin that was chosen on the game's screen stays there, where it can be taken back.
  const copy = { ...structuredClone(player), rejoin: handedIn?.rejoin, seenSlip: handedIn };
  live.draft.inputs = [...live.draft.inputs.filter((input) => input !== own), copy];
  return copy;
}

/** @type {(live: LiveRound, edit: (input: Input) => void, name?: string) => void} */
export const changePlayer = (live, edit, name = live.step.name) =>
  change(live, (_, now) => edit(inputOf(now, name)));

/** @type {(live: LiveRound, facts: Draft["facts"]) => void} */
export const changeFacts = (live, facts) =>
  change(live, (draft) => Object.assign(draft.facts, facts));

/** @type {(live: LiveRound, step: Step) => void} */
export function goTo(live, step) {
  update(live, (draft, { game }) => {
    moveTo(game, draft, step);
    visit.isTyping = false;
  });
  // With large text the screen scrolls, and its top says whose turn it is.
  scrollTo(0, 0);
}
