/**
 * Undoes the last round into a draft, from which it can be saved again or put back.
 *
 * @import { Draft } from "../entry/draft.js"
 * @import { Game } from "../types.js"
 */

import { button } from "../../dom.js";
import { keepDraft, reopenedDraft } from "../entry/drafts.js";
import { openDraft } from "../entry/editing.js";
import { played } from "../scoring/formulas.js";
import { traits } from "../scoring/rules.js";
import { voidWrite } from "../scoring/writes.js";
import { latest } from "../sync/games.js";
import { queue } from "../sync/outbox.js";
import { setRejoining } from "../sync/rejoins.js";
import { confirmThen } from "../ui/dialog.js";

/** @type {(game: Game, begun: Draft | null) => Node} */
export function undoButton(game, begun) {
  const verb = `Undo round ${game.rounds.length}`;
  const cost =
    begun?.kind === "undone"
      ? `Round ${game.rounds.length + 1}, which you undid, stays off the sheet. To change an earlier round and keep the later ones, tap its score instead.`
      : "What is entered for the next round is lost.";
  const undo = () => undoLastRound(game);
  return button("Undo", begun ? () => confirmThen(`${verb}?`, cost, verb, undo) : undo, "quiet", {
    title: verb,
  });
}

/** @param {Game} before */
function undoLastRound(before) {
  const original = before.rounds[before.rounds.length - 1];
  queue(before.id, voidWrite(original));
  // Saved again, the round would otherwise come after the agreed stop and not count.
  const resumed = before.ended_at !== null;
  if (resumed) queue(before.id, { type: "resume" });
  const game = latest(before);
  const rejoined = [...played(original)].filter(([, entry]) => entry.rejoin).map(([name]) => name);
  if (game.ruleset.elimination) setRejoining(game, rejoined);
  const place = { after: before.rounds.at(-2)?.id ?? null, number: before.rounds.length };
  const draft = reopenedDraft(game, { kind: "undone", original, resumed, ...place });
  // A drawn hand has no cards to change, so the game's screen stays, where a knocker can be named.
  const wasDrawn =
    original.out === null && traits(game.ruleset).ends_by_knock && draft.mode !== "scores";
  if (wasDrawn) keepDraft(game, draft);
  else openDraft(game, draft);
}
