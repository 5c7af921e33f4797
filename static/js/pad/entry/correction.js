/**
 * The dialog that previews a correction: what it changes, and who makes it.
 *
 * @import { Game, Round, Write } from "../types.js"
 * @import { Draft, Step } from "./draft.js"
 * @import { Doubt } from "./review.js"
 */

import { field, h, select } from "../../dom.js";
import { applyWrite } from "../scoring/changes.js";
import { isSameFor, mergeCorrections } from "../scoring/rounds.js";
import { whoFinished } from "../scoring/rules.js";
import { openDisputes } from "../scoring/standings.js";
import { currentGame } from "../sync/games.js";
import { sendEvent } from "../sync/outbox.js";
import { correctionWrite, roundIn } from "../sync/writes.js";
import { differences, movedFigures } from "../ui/change-preview.js";
import { choice, closeDialog, confirmThen, openDialog } from "../ui/dialog.js";
import { LONGEST_NOTE, signerField } from "../ui/form.js";
import { toRound } from "./draft.js";

/**
 * @param {Game} opened The game as it was when the correction was opened.
 * @param {Draft} draft
 * @param {{doubts: Doubt[], settled?: Round}} review
 * @param {object} on
 * @param {(step: Step) => void} on.fix
 * @param {(out: string | null) => void} on.out
 * @param {(body: object, extra: Partial<Write>) => void} on.save
 * @param {() => void} on.abandon
 */
export function previewCorrection(opened, draft, { doubts, settled }, on) {
  const game = currentGame(opened.id) ?? opened;
  const stored = game.rounds.find(({ id }) => id === draft.roundId);
  const drop = () =>
    confirmThen("Drop this edit?", "The round stays as it was.", "Drop it", on.abandon);
  const abandon = choice("Drop this edit", drop, "quiet");
  if (!stored) {
    // The scorebook will turn this down, and the pad then asks whether to bring the round back.
    const body = { ...toRound(game, draft), base_revision: draft.corrects };
    const keep = () => on.save(body, { round: draft.reopened, settled });
    const advice = "Save your edit, and you can then choose whether to bring the round back.";
    const save = choice("Save the edit", keep, "primary large");
    return openDialog("Someone else undid this round", h("p", {}, advice), save, abandon);
  }
  const entered = { ...toRound(game, draft), settled };
  const isOvertaken = stored.revision !== draft.corrects && !draft.replaces;
  // What someone else has corrected meanwhile stays, unless this correction changes it too.
  const round = isOvertaken
    ? mergeCorrections(game.ruleset, draft.reopened ?? {}, entered, stored)
    : entered;
  const write = correctionWrite(stored, round);
  const { body } = write;
  const mine = differences(game, stored, body);
  const theirs =
    isOvertaken &&
    h(
      "section",
      { class: "notice bad stack tight" },
      h("b", {}, "Someone else corrected this round meanwhile:"),
      differences(game, draft.reopened ?? {}, stored),
    );
  const out = select(
    [
      ...draft.players.map(({ name }) => /** @type {[string, string]} */ ([name, name])),
      ["", "Nobody"],
    ],
    draft.out ?? "",
  );
  out.onchange = () => on.out(out.value || null);
  const by = signerField();
  const reason = h("input", { maxlength: LONGEST_NOTE, placeholder: "Optional" });
  const corrected = applyWrite(game, write);
  // A dispute of another player's score, which this leaves as it was, is not offered.
  const disputes = openDisputes(game).filter(
    ({ round: id, player }) =>
      id === stored.id && (player === null || !isSameFor(player, stored, roundIn(corrected, id))),
  );
  const closing = disputes.map(() => h("input", { type: "checkbox", checked: true }));
  const offers = disputes.map(({ by }, at) =>
    h("label", { class: "check" }, closing[at], `Close ${by ? `${by}’s` : "the"} dispute`),
  );
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    by.remember();
    closeDialog();
    const signed = { by: by.name() };
    on.save(
      { ...body, reason: reason.value },
      { ...signed, round: stored, settled: write.settled },
    );
    for (const { id } of disputes.filter((_, at) => closing[at].checked)) {
      sendEvent(game.id, { type: "close_dispute", dispute: id, outcome: "corrected" }, signed);
    }
  };
  const submit = h("button", { class: "button primary large" }, "Save the edit");
  openDialog(
    "What will change",
    theirs,
    mine.length ? mine : h("p", {}, "Nothing yet. Tap a player in the rail to change their cards."),
    movedFigures(game, corrected, stored.id),
    doubts.map(({ message, step }) =>
      h(
        "p",
        { class: "notice small part" },
        h("span", {}, message),
        choice("Fix", () => on.fix(step)),
      ),
    ),
    field(whoFinished(game.ruleset).slice(0, -1), out),
    mine.length > 0 &&
      h(
        "form",
        { class: "stack tight", onsubmit },
        offers,
        by.element,
        field("Reason", reason),
        submit,
      ),
    abandon,
  );
}
