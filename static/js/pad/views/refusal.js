/**
 * A write that the server turned down. It stays on the phone until a player decides.
 *
 * @import { Game, Round, Write } from "../types.js"
 */

import { button, clipped, h } from "../../dom.js";
import { signed } from "../../words.js";
import { confirmThen } from "../dialog.js";
import { reopenDraft } from "../entry/drafts.js";
import { saveGameFile } from "../game-file.js";
import { enterRound } from "../navigation.js";
import { discard, retry, sendEvent } from "../outbox.js";
import { scoreRound } from "../scoring.js";
import { differences } from "./effect.js";

/**
 * @param {Game} game
 * @param {Write} write
 */
export function refusalPanel(game, write) {
  const isRound = write.path.startsWith("rounds/");
  const conflict = isRound && write.refusal?.code === "conflict";
  const giveUp = () =>
    confirmThen("Discard it?", "It is on this phone only, so it will be lost.", "Discard", () =>
      discard(write),
    );
  const { after, base_revision: corrects } = write.body;
  const edit = () => {
    const roundId = write.path.split("/")[1];
    reopenDraft(game, write.body, { roundId, after, corrects, replaces: write.op });
    enterRound(corrects ? "correction" : "draft");
  };
  if (conflict && corrects) return rivalCorrection(game, write, edit);
  return h(
    "section",
    { class: "notice bad stack tight", role: "alert" },
    h("h2", {}, conflict ? "Two phones scored this round" : "The scorebook did not take this"),
    conflict ? conflictChoices(game, write) : h("p", {}, write.refusal?.message),
    !conflict && isRound && roundScores(game, "On this phone", write.body),
    h(
      "div",
      { class: "row fill" },
      !conflict && isRound && button("Edit", edit, "primary"),
      !conflict && button("Try again", () => retry(write, write.body)),
      !conflict && button("Discard", giveUp),
      button("Save as a file", () => saveGameFile(game.id), "quiet"),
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
  return h(
    "section",
    { class: "notice bad stack tight", role: "alert" },
    h("h2", {}, "Someone else corrected this round first"),
    h("h3", {}, "Their change"),
    stored ? differences(game, write.round ?? {}, stored) : h("p", {}, "It has been voided."),
    h("h3", {}, "Your change"),
    differences(game, write.round ?? {}, write.body),
    h(
      "div",
      { class: "row fill" },
      button("Keep theirs", () => discard(write), "primary"),
      stored && [button("Keep mine", keepMine, "primary"), button("Edit mine", edit)],
    ),
  );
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
    roundScores(game, "On this phone", write.body),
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
