/**
 * The dialog that shows what a correction will change, and saves it.
 *
 * @import { NewWrite } from "../scoring/writes.js"
 * @import { Game, RecordedRound, Round } from "../types.js"
 * @import { Draft, Step } from "./draft.js"
 * @import { LiveRound } from "./live-round.js"
 * @import { Review } from "./review.js"
 *
 * @typedef {object} Actions
 * @property {(step: Step) => void} fix
 * @property {(out: string | null) => void} setOut
 * @property {(...writes: NewWrite[]) => void} save
 * @property {() => void} abandon
 */

import { field, h, named, select } from "../../dom.js";
import { LIMITS } from "../presets.js";
import { applyWrite } from "../scoring/changes.js";
import { names } from "../scoring/deal.js";
import { isSameFor, mergeCorrections, roundIn } from "../scoring/rounds.js";
import { traits, whoFinished } from "../scoring/rules.js";
import { openDisputes } from "../scoring/standings.js";
import { correctionWrite } from "../scoring/writes.js";
import { latest } from "../sync/games.js";
import { myPlayers } from "../sync/own-slips.js";
import { differences, movedFigures } from "../ui/change-preview.js";
import { choice, confirmThen, openDialog } from "../ui/dialog.js";
import { checkbox, chip, dialogForm, textInput } from "../ui/form.js";
import { toRound } from "./live-round.js";

/** @type {(live: LiveRound, draft: Extract<Draft, {kind: "correction"}>, review: Review, on: Actions) => void} */
export function previewCorrection(live, { roundId, original, revision }, { doubts, settled }, on) {
  const entered = { ...toRound(live), settled };
  const mine = myPlayers(live.game);
  /** @type {Record<string, any>} */
  const form = { by: mine.length === 1 ? mine[0] : "", reason: "" };
  const drop = () =>
    confirmThen("Drop this edit?", "The round stays as it was.", "Drop it", on.abandon);

  function undoneView() {
    // The scorebook will turn this down, and the pad then asks whether to bring the round back.
    const known = /** @type {RecordedRound} */ ({ ...original, id: roundId, revision });
    return [
      h(
        "p",
        {},
        "Someone else undid this round. Save your edit, and you can then choose whether to bring the round back.",
      ),
      choice("Save the edit", () => on.save(correctionWrite(known, entered)), "primary large"),
    ];
  }

  /** @type {(game: Game, stored: RecordedRound) => Parameters<typeof h>[2]} */
  function changeView(game, stored) {
    const isOvertaken = stored.revision !== revision;
    // What someone else has corrected meanwhile stays, unless this correction changes it too.
    const round = isOvertaken ? mergeCorrections(game.ruleset, original, entered, stored) : entered;
    const write = correctionWrite(stored, round);
    const corrected = applyWrite(game, write);
    const changes = differences(game, stored, write.entered);
    // A dispute of another player's score, which this leaves as it was, is not offered.
    const disputes = openDisputes(game).filter(
      ({ round: id, player }) =>
        id === stored.id && (player === null || !isSameFor(player, stored, roundIn(corrected, id))),
    );
    for (const { id } of disputes) form[id] ??= true;

    function save() {
      const by = form.by || undefined;
      /** @type {NewWrite[]} */
      const closings = disputes
        .filter(({ id }) => form[id])
        .map(({ id }) => ({ type: "close_dispute", dispute: id, outcome: "corrected", by }));
      on.save({ ...write, by, reason: form.reason.trim() }, ...closings);
    }
    const fields = [
      disputes.map(({ id, by }) => checkbox(form, id, `Close ${by ? `${by}’s` : "the"} dispute`)),
      signing(game),
    ];
    return [
      isOvertaken && theirChanges(game, original, stored),
      changes.length
        ? changes
        : h("p", {}, "Nothing yet. Tap a player’s name to change their score."),
      movedFigures(game, corrected, stored.id),
      doubts.map(({ message, step }) =>
        h(
          "p",
          { class: "notice small part" },
          h("span", {}, message),
          choice("Fix", () => on.fix(step)),
        ),
      ),
      traits(game.ruleset).has_cards && live.draft.mode !== "scores" && outField(),
      changes.length > 0 && dialogForm(form, fields, "Save the edit", save),
    ];
  }

  /** @param {Game} game */
  function signing(game) {
    const chips = names(game).map((name) =>
      chip(
        named(name, names(game)),
        form.by === name,
        () => (form.by = form.by === name ? "" : name),
      ),
    );
    return [
      h(
        "fieldset",
        {},
        h("legend", {}, "Who is changing it? ", h("small", { class: "muted" }, "Optional")),
        h("div", { class: "row chips" }, chips),
      ),
      textInput(form, "reason", {
        maxlength: LIMITS.note,
        placeholder: "Why? Optional",
        "aria-label": "Reason",
      }),
    ];
  }

  function outField() {
    /** @type {[string, string][]} */
    const players = live.players.map(({ name }) => [name, name]);
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => on.setOut(target.value || null);
    return field(
      whoFinished(live.rules),
      select([...players, ["", "Nobody"]], live.facts.out ?? "", { onchange }),
    );
  }

  openDialog("What will change", () => {
    const game = latest(live.game);
    const stored = roundIn(game, roundId);
    const content = stored ? changeView(game, stored) : undoneView();
    return h("div", { class: "stack tight" }, content, choice("Drop this edit", drop, "quiet"));
  });
}

/** @type {(game: Game, original: Round, stored: Round) => Node} */
const theirChanges = (game, original, stored) =>
  h(
    "section",
    { class: "notice bad stack tight" },
    h("b", {}, "Someone else corrected this round meanwhile:"),
    differences(game, original, stored),
  );
