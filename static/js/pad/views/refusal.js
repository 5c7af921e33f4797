/**
 * A write that the server turned down. It stays on the phone until a player decides.
 *
 * @import { Game, Write } from "../types.js"
 */

import { button, h } from "../../dom.js";
import { signed } from "../../words.js";
import { reopenDraft } from "../entry/drafts.js";
import { scoreRound } from "../scoring/formulas.js";
import { withPresentNames } from "../scoring/renames.js";
import { discard, retry } from "../sync/outbox.js";
import { confirmThen } from "../ui/dialog.js";
import { enterScreen } from "../ui/navigation.js";
import { figures } from "./frame.js";
import { saveButton } from "./status.js";

/**
 * @param {Game | null} game
 * @param {Write} write
 */
export function refusalPanel(game, write) {
  const giveUp = () =>
    confirmThen("Discard it?", "It is on this phone only, so it will be lost.", "Discard", () =>
      discard(write),
    );
  const { after, base_revision: corrects } = write.body;
  const isRound = game !== null && write.path.startsWith("rounds/");
  const edit = () => {
    const roundId = write.path.split("/")[1];
    if (game)
      reopenDraft(game, withPresentNames(game, write.body), {
        roundId,
        after,
        number: write.number,
        corrects,
        replaces: write.op,
      });
    enterScreen(corrects ? "correction" : "draft");
  };
  const editable = isRound && !write.foreign;
  return h(
    "section",
    { class: "notice bad stack tight", role: "alert" },
    h("h2", {}, "The scorebook did not take this"),
    h("p", {}, write.refusal?.message),
    editable &&
      figures(scoreRound(game.ruleset, { ...write.body, settled: write.settled }), signed),
    h(
      "div",
      { class: "row fill" },
      editable && button("Edit", edit, "primary"),
      button("Try again", () => retry(write, write.body)),
      button("Discard", giveUp),
    ),
    saveButton(write.game),
  );
}
