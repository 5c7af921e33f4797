/**
 * A write that the server turned down. It stays on the phone until a player decides.
 *
 * @import { Child } from "../../dom.js"
 * @import { Game, Round, Write } from "../types.js"
 */

import { button, clipped, h } from "../../dom.js";
import { signed } from "../../words.js";
import { reopenDraft } from "../entry/drafts.js";
import { scoreRound } from "../scoring/formulas.js";
import { withPresentNames } from "../scoring/renames.js";
import { discard, retry, sendEvent } from "../sync/outbox.js";
import { differences } from "../ui/change-preview.js";
import { confirmThen } from "../ui/dialog.js";
import { enterScreen } from "../ui/navigation.js";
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
        corrects,
        replaces: write.op,
      });
    enterScreen(corrects ? "correction" : "draft");
  };
  /** @type {(heading: string, ...content: Child[]) => HTMLElement} */
  const panel = (heading, ...content) =>
    h(
      "section",
      { class: "notice bad stack tight", role: "alert" },
      h("h2", {}, heading),
      ...content,
      saveButton(write.game),
    );
  if (isRound && write.refusal?.code === "conflict") {
    return corrects
      ? panel("Someone else corrected this round first", ...rivalCorrection(game, write, edit))
      : panel("Two phones scored this round", conflictChoices(game, write));
  }
  const editable = isRound && !write.foreign;
  return panel(
    "The scorebook did not take this",
    h("p", {}, write.refusal?.message),
    editable && roundScores(game, "On this phone", { ...write.body, settled: write.settled }),
    h(
      "div",
      { class: "row fill" },
      editable && button("Edit", edit, "primary"),
      button("Try again", () => retry(write, write.body)),
      button("Discard", giveUp),
    ),
  );
}

/**
 * @param {Game} game
 * @param {Write} write
 * @param {() => void} edit
 */
function rivalCorrection(game, write, edit) {
  const stored = game.rounds.find(({ id }) => write.path === `rounds/${id}`);
  const keepMine = () => retry(write, { ...write.body, base_revision: stored?.revision });
  return [
    h("h3", {}, "Their change"),
    stored
      ? differences(game, write.round ?? stored ?? {}, stored)
      : h("p", {}, "It has been voided."),
    h("h3", {}, "Your change"),
    differences(game, write.round ?? stored ?? {}, write.body),
    h(
      "div",
      { class: "row fill" },
      button("Keep theirs", () => discard(write), "primary"),
      stored && [button("Keep mine", keepMine, "primary"), button("Edit mine", edit)],
    ),
  ];
}

/**
 * @param {Game} game
 * @param {Write} write
 */
function conflictChoices(game, write) {
  const theirs = game.rounds.filter((round) => write.refusal?.rounds?.includes(round.id));
  const afterTheirs = { ...write.body, after: game.rounds.at(-1)?.id ?? null };
  const keepMine = () => {
    for (const { id } of theirs)
      sendEvent(game.id, { type: "void", round: id }, { order: write.order - 0.5 });
    retry(write, write.body);
  };
  return [
    ...theirs.map((round) => roundScores(game, "In the scorebook", round)),
    roundScores(game, "On this phone", { ...write.body, settled: write.settled }),
    h(
      "div",
      { class: "row fill" },
      button("Keep theirs", () => discard({ ...write, body: afterTheirs }), "primary"),
      button("Keep mine", keepMine, "primary"),
      button("Keep both", () => retry(write, afterTheirs), "primary"),
    ),
  ];
}

/**
 * @param {Game} game
 * @param {string} heading
 * @param {Round} round
 */
function roundScores(game, heading, round) {
  const scores = [...scoreRound(game.ruleset, round)].map(([name, points]) =>
    h("span", {}, clipped(name), h("b", {}, signed(points))),
  );
  return h("div", {}, h("h3", {}, heading), h("div", { class: "totals" }, scores));
}
