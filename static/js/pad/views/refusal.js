/**
 * A write that the scorebook turned down. It stays on the phone until a player decides.
 *
 * @import { Unsent } from "../sync/outbox.js"
 */

import { button, h } from "../../dom.js";
import { signed } from "../../words.js";
import { reopenedDraft } from "../entry/drafts.js";
import { openDraft } from "../entry/editing.js";
import { byScorer } from "../scoring/deal.js";
import { scoreRound } from "../scoring/formulas.js";
import { withPresentNames } from "../scoring/renames.js";
import { currentGame } from "../sync/games.js";
import { discard, put } from "../sync/outbox.js";
import { confirmThen } from "../ui/dialog.js";
import { figures } from "./frame.js";
import { saveUnsentButton } from "./status.js";

/** @type {(id: string, write: Unsent) => Node} */
export function refusalPanel(id, write) {
  const game = currentGame(id);
  const giveUp = () =>
    confirmThen("Discard it?", "It is on this phone only, so it will be lost.", "Discard", () =>
      discard(id, write),
    );
  const round = game && "entered" in write && !write.is_from_file && withPresentNames(game, write);
  function edit() {
    if (!round) return;
    openDraft(
      game,
      reopenedDraft(game, {
        kind: "refused",
        original: round.entered,
        op: round.op,
        roundId: round.round,
      }),
    );
  }
  return h(
    "section",
    { class: "notice bad stack tight", role: "alert" },
    h("h2", {}, "The scorebook did not take this"),
    h("p", {}, write.refusal),
    round && figures(byScorer(game, scoreRound(game.ruleset, round.entered)), signed),
    h(
      "div",
      { class: "row fill" },
      round && button("Edit", edit, "primary"),
      button("Try again", () => put(id, { ...write, refusal: undefined })),
      button("Discard", giveUp),
    ),
    saveUnsentButton(id),
  );
}
