/**
 * Gives a player a bonus or a penalty in the round that is being entered or edited.
 *
 * @import { Bonus } from "./draft.js"
 * @import { LiveRound } from "./live-round.js"
 */

import { button, field, h } from "../../dom.js";
import { wholeNumberIn } from "../../words.js";
import { LIMITS } from "../presets.js";
import { direction } from "../scoring/rules.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { editing, numberInput, textInput } from "../ui/form.js";
import { changePlayer } from "./editing.js";
import { currentPlayer } from "./live-round.js";

/** @param {LiveRound} live */
export function askForBonus(live) {
  const { adjust, note = "" } = currentPlayer(live).bonus ?? {};
  const form = { points: adjust ? String(Math.abs(adjust)) : "", note, problem: "" };
  /** @param {Bonus} bonus */
  function give(bonus) {
    closeDialog();
    changePlayer(live, (input) => Object.assign(input, { bonus }));
  }
  /** @type {(word: string, sign: number) => Node} */
  function way(word, sign) {
    const send = editing(() => {
      const points = wholeNumberIn(form.points);
      if (points > 0 && points <= LIMITS.points)
        give({ adjust: sign * points, note: form.note.trim() });
      else form.problem = `Give a whole number from 1 to ${LIMITS.points}.`;
    });
    return button(`${word}: ${sign > 0 ? "add" : "take off"}`, send, "primary");
  }
  openDialog(`A bonus or penalty for ${live.step.name}`, () => [
    field("Points", numberInput(form, "points")),
    field(
      "What is it for?",
      textInput(form, "note", { maxlength: LIMITS.note, placeholder: "Optional" }),
    ),
    h("p", { class: "problem", role: "alert" }, form.problem),
    h(
      "div",
      { class: "row fill" },
      way("Bonus", direction(live.rules)),
      way("Penalty", -direction(live.rules)),
    ),
    Boolean(adjust) && button("Take it back", () => give({}), "quiet"),
  ]);
}
