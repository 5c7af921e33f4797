/**
 * The notices of drafts that are waiting to be carried on, or that another phone has overtaken.
 *
 * @import { Draft } from "../entry/draft.js"
 * @import { Game, RecordedRound } from "../types.js"
 */

import { button, h } from "../../dom.js";
import { listed } from "../../words.js";
import { isEntered } from "../entry/draft.js";
import { dropDraft, loadDraft } from "../entry/drafts.js";
import { openDraft } from "../entry/editing.js";
import { asCorrection, asEnteredHere, droppedFor, keepAsNextRound } from "../entry/overtaken.js";
import { roundIn } from "../scoring/rounds.js";
import { indexOf } from "../scoring/slip-agreement.js";
import { queue } from "../sync/outbox.js";
import { differences } from "../ui/change-preview.js";
import { choice, confirmThen, openDialog } from "../ui/dialog.js";
import { redrawPad } from "../ui/redraw.js";

/** @param {Draft} draft */
const whoIsEntered = (draft) => listed(draft.inputs.filter(isEntered).map(({ name }) => name));

/** @type {(game: Game, draft: Draft) => void} */
function discard(game, draft) {
  dropDraft(game, draft);
  redrawPad();
}

/** @type {(game: Game, draft: Draft, cost: string) => Node} */
const discardButton = (game, draft, cost) =>
  button("Discard", () => confirmThen("Discard it?", cost, "Discard", () => discard(game, draft)));

/** @type {(game: Game, draft: Draft) => {state: string, cost: string}} */
function inWords(game, draft) {
  const number = indexOf(game, draft) + 1;
  if (draft.kind === "undone")
    return { state: `Round ${number} is undone.`, cost: "It stays off the score sheet." };
  if (draft.kind === "correction") {
    const stored = roundIn(game, draft.roundId);
    const which = stored ? ` of round ${game.rounds.indexOf(stored) + 1}` : "";
    return { state: `An edit${which} is not saved yet.`, cost: "The round stays as it was." };
  }
  return {
    state: `Round ${number} is not saved yet. It has entries for ${whoIsEntered(draft)}.`,
    cost: `What was entered for ${whoIsEntered(draft)} is lost.`,
  };
}

/** @type {(game: Game, draft: Draft) => Node} */
export function draftNotice(game, draft) {
  const { state, cost } = inWords(game, draft);
  function putBack() {
    if (draft.kind !== "undone") return;
    queue(game.id, { type: "restore", round: draft.original.id, known: draft.original });
    if (draft.resumed) queue(game.id, { type: "end" });
    discard(game, draft);
  }
  const ways = [
    button("Carry on", () => openDraft(game, draft), "primary"),
    draft.kind === "undone" && button("Put it back", putBack),
    discardButton(game, draft, cost),
  ];
  const attributes = { class: "notice unsaved stack tight", "data-key": draft.roundId };
  return h("section", attributes, h("p", {}, state), h("div", { class: "row fill" }, ways));
}

/** @type {(game: Game, draft: Draft, saved: RecordedRound) => Node} */
export function overtakenNotice(game, draft, saved) {
  const number = game.rounds.indexOf(saved) + 1;
  const keepLabel = `Keep it as round ${game.rounds.length + 1}`;
  function keepAsNext() {
    keepAsNextRound(game, draft);
    openDraft(game, loadDraft(game) ?? draft);
  }
  function correctSaved() {
    openDraft(game, asCorrection(game, draft, saved));
    dropDraft(game, draft);
  }
  const compare = () =>
    openDialog(`Round ${number}, twice`, () => [
      h("p", { class: "muted small" }, "Saved → entered on this phone"),
      differences(game, { ...saved, settled: undefined }, asEnteredHere(game, draft, saved)),
      choice("The saved round is right", () => discard(game, draft), "primary"),
      choice("Change it to mine", correctSaved),
      choice(`Mine is another round: ${keepLabel.toLowerCase()}`, keepAsNext),
    ]);
  return h(
    "section",
    { class: "notice bad unsaved stack tight", role: "alert" },
    h("h2", {}, `Another phone has saved round ${number}`),
    h("p", {}, `What was entered here for ${whoIsEntered(draft)} differs from it.`),
    button("Compare the two", compare, "primary"),
    h(
      "div",
      { class: "row fill" },
      discardButton(game, draft, `Round ${number} stays as it was saved.`),
      button(keepLabel, keepAsNext),
    ),
  );
}

/**
 * Returns the line that says why a draft has gone, until the next round is begun or saved.
 * @param {Game} game
 */
export function savedElsewhereLine(game) {
  const isNews =
    game.rounds.length > 0 &&
    droppedFor.get(game.id) === game.rounds.at(-1)?.id &&
    !loadDraft(game);
  return (
    isNews &&
    h(
      "p",
      { class: "muted small centred", role: "status" },
      `Round ${game.rounds.length} was saved on another phone.`,
    )
  );
}
