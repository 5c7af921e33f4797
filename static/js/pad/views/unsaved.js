/**
 * Drafts that are waiting to be carried on, and undoing the last round into one.
 *
 * @import { Draft } from "../entry/draft.js"
 * @import { Game } from "../types.js"
 */

import { button, h } from "../../dom.js";
import { listed } from "../../words.js";
import { isEnteredHere } from "../entry/draft.js";
import { carryOn, dropDraft, reopenDraft, slotOf } from "../entry/drafts.js";
import { traits } from "../scoring/rules.js";
import { queue, sendEvent } from "../sync/outbox.js";
import { voidWrite } from "../sync/writes.js";
import { confirmThen } from "../ui/dialog.js";
import { enterScreen, redrawPad } from "../ui/navigation.js";

/**
 * @param {Game} game
 * @param {Draft | null} begun
 */
export function undoButton(game, begun) {
  const last = game.rounds[game.rounds.length - 1];
  const verb = `Undo round ${game.rounds.length}`;
  const undo = () => {
    queue(game.id, voidWrite(last));
    // Saved again, the round would otherwise come after the agreed stop and not count.
    const resumed = game.ended_at !== null;
    if (resumed) sendEvent(game.id, { type: "resume" });
    const [after, number] = [game.rounds.at(-2)?.id ?? null, game.rounds.length];
    reopenDraft(game, last, { after, number, undone: last, resumed });
    // A drawn hand has no cards to mend, so stay on the game's screen, which asks who knocked.
    if (last.out === null && traits(game.ruleset).ends_by_knock) redrawPad();
    else enterScreen();
  };
  const cost = begun?.undone
    ? `Round ${game.rounds.length + 1}, which you undid, stays off the sheet. To mend an earlier round and keep the later ones, tap its score instead.`
    : "What is entered for the next round is lost.";
  return button(verb, begun ? () => confirmThen(`${verb}?`, cost, verb, undo) : undo, "quiet");
}

/**
 * @param {Game} game
 * @param {Draft} draft
 */
export function draftNotice(game, draft) {
  const { undone, corrects } = draft;
  const drop = () => {
    dropDraft(game, draft);
    redrawPad();
  };
  const open = () => {
    carryOn(game, draft);
    enterScreen(slotOf(draft));
  };
  const putBack = () => {
    sendEvent(game.id, { type: "restore", round: undone?.id }, { round: undone });
    if (draft.resumed) sendEvent(game.id, { type: "end" });
    drop();
  };
  const entered = listed(draft.players.filter(isEnteredHere).map((player) => player.name));
  const number = game.rounds.findIndex(({ id }) => id === draft.roundId) + 1;
  const [state, cost] = corrects
    ? [
        `An edit${number ? ` of round ${number}` : ""} is not saved yet.`,
        "The round stays as it was.",
      ]
    : undone
      ? [
          `Round ${draft.number ?? game.rounds.length + 1} is undone.`,
          "It stays off the sheet, and can be restored from the score sheet.",
        ]
      : [
          `A round is not saved yet. It has entries for ${entered}.`,
          `What was entered for ${entered} is lost.`,
        ];
  return h(
    "section",
    { class: "notice stack tight" },
    h("p", {}, state),
    h(
      "div",
      { class: "row fill" },
      button("Carry on", open, "primary"),
      undone && button("Put it back", putBack),
      button("Discard", () => confirmThen("Discard it?", cost, "Discard", drop)),
    ),
  );
}
