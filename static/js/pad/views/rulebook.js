/**
 * The rules, as kept on the phone.
 *
 * @import { Ruleset } from "../types.js"
 */

import { h, select } from "../../dom.js";
import { counted } from "../../words.js";
import { PRESETS, RULEBOOKS, TIES } from "../presets.js";
import { rulesOnOffer } from "../sync/games.js";
import { openDialog } from "../ui/dialog.js";
import { rulesInBrief } from "./frame.js";

/**
 * Shows the rule book, under whatever differs from the preset.
 * @param {Ruleset} [own] A game's rules; without them, any on offer can be read.
 */
export function openRules(own, picked = 0) {
  const onOffer = rulesOnOffer();
  const rules = own ?? onOffer[picked];
  const usual = PRESETS.find(({ preset }) => preset === rules.preset) ?? rules;
  const differences = [
    rules.target !== usual.target || rules.rounds !== usual.rounds
      ? `This is “${rulesInBrief(rules)}”.`
      : "",
    rules.tie === usual.tie
      ? ""
      : `Level at the target: ${new Map(TIES).get(rules.tie)?.toLowerCase()}.`,
    rules.decks ? `It uses ${counted(rules.decks, "deck")}.` : "",
    ...rules.notes,
  ].filter(Boolean);
  const others = select(
    onOffer.map(({ name }, index) => [index, name]),
    picked,
    { "aria-label": "Rummy" },
  );
  others.onchange = () => openRules(undefined, Number(others.value));
  openDialog(
    rules.name,
    !own && others,
    differences.length > 0 &&
      h(
        "p",
        { class: "notice" },
        h("b", {}, "House rules, which come first. "),
        differences.join(" "),
      ),
    Object.values(rules.rulebook ?? RULEBOOKS[rules.preset]).map(({ heading, sentences }) =>
      h("section", {}, h("h3", {}, heading), h("p", {}, sentences.join(" "))),
    ),
  );
}
