/**
 * The rules, as kept on the phone.
 *
 * @import { Ruleset } from "../types.js"
 */

import { button, h } from "../../dom.js";
import { counted } from "../../words.js";
import { openDialog } from "../dialog.js";
import { PRESETS, TIES } from "../presets.js";
import { rulesInBrief } from "./frame.js";

/** @param {Ruleset} [own] A game's rules; without them, any preset's can be read. */
export function openRules(own, preset = own?.preset) {
  const { ruleset, rules } = PRESETS.find((one) => one.ruleset.preset === preset) ?? PRESETS[0];
  const sections = new Map(Object.entries(rules));
  // The phone has each preset's usual wording, so what this game sets for itself replaces it.
  if (own && (own.target !== ruleset.target || own.rounds !== ruleset.rounds)) {
    sections.set("winning", [
      "Winning",
      `This game is “${rulesInBrief(own)}”. The highest total wins.`,
    ]);
  }
  if (own && own.tie !== ruleset.tie) {
    sections.set("ties", [
      "Ties",
      `Level at the target: ${new Map(TIES).get(own.tie)?.toLowerCase()}.`,
    ]);
  }
  if (own?.decks)
    sections.set("dealing", [
      ...rules.dealing,
      `This game, though, uses ${counted(own.decks, "deck")}.`,
    ]);
  const others = PRESETS.filter((one) => !own && one.ruleset !== ruleset).map((one) =>
    button(one.ruleset.name, () => openRules(undefined, one.ruleset.preset)),
  );
  openDialog(
    ruleset.name,
    others.length > 0 && h("div", { class: "row" }, others),
    [...sections.values()].map(([heading, ...sentences]) =>
      h("section", {}, h("h3", {}, heading), h("p", {}, sentences.join(" "))),
    ),
  );
}
