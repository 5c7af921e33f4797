/**
 * Gives a player a bonus or a penalty in the round that is being entered or edited.
 *
 * @import { Game } from "../types.js"
 * @import { Bonus, Draft } from "./draft.js"
 * @import { Change } from "./extras.js"
 */

import { button, field, h } from "../../dom.js";
import { played } from "../scoring/formulas.js";
import { direction } from "../scoring/rules.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { LONGEST_NOTE } from "../ui/form.js";
import { currentPlayer, toRound } from "./draft.js";

/** @type {(game: Game, draft: Draft) => Bonus} */
export const bonusIn = (game, draft) => played(toRound(game, draft)).get(draft.step.name) ?? {};

/** @type {(game: Game, draft: Draft, change: Change) => void} */
export function askForBonus(game, draft, change) {
  const { adjust, note: noted } = bonusIn(game, draft);
  const figure = { type: "number", inputmode: "numeric", min: 1, max: 9999, required: true };
  const points = h("input", { ...figure, value: adjust && Math.abs(adjust) });
  const note = h("input", { maxlength: LONGEST_NOTE, placeholder: "Optional", value: noted });
  /** @param {Bonus} bonus */
  const give = (bonus) => {
    closeDialog();
    change(() => Object.assign(currentPlayer(draft), { bonus }));
  };
  const ways = [1, -1].map((good) => {
    const sign = good * direction(game.ruleset);
    const label = `${good > 0 ? "Bonus" : "Penalty"}: ${sign > 0 ? "add" : "take off"}`;
    const send = () =>
      points.reportValidity() &&
      give({ adjust: sign * Number(points.value), note: note.value.trim() });
    return button(label, send, "primary");
  });
  openDialog(
    `A bonus or penalty for ${draft.step.name}`,
    field("Points", points),
    field("What is it for?", note),
    h("div", { class: "row fill" }, ways),
    Boolean(adjust) && button("Take it back", () => give({ adjust: 0, note: "" }), "quiet"),
  );
}
