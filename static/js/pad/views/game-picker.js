/**
 * The part of the new-game form that picks the game: the family's own first, then the usual ones.
 *
 * @import { Ruleset } from "../types.js"
 */

import { h } from "../../dom.js";
import { PRESETS } from "../presets.js";
import { rulesetFrom } from "../scoring/house-rules.js";
import { rulesOf } from "../scoring/rules.js";
import { summaries } from "../sync/games.js";
import { areSameRules, rulesOnOffer, savedRules } from "../sync/saved-rules.js";
import { editing } from "../ui/form.js";

const MOST_RECENT = 4;
const USUAL_PRESETS = 3;

/** Returns the rules of the latest games, one set for each name. */
function recentRules() {
  /** @type {Map<string, Ruleset>} */
  const byName = new Map();
  for (const { rules, rules_name: name } of summaries()) {
    if (rules && !byName.has(name)) byName.set(name, rulesetFrom(rules));
    if (byName.size === MOST_RECENT) break;
  }
  return [...byName.values()];
}

/** @type {(one: Ruleset, other: Ruleset) => boolean} */
const isSame = (one, other) =>
  one.name === other.name && areSameRules(rulesOf(one), rulesOf(other));

/** @type {(chosen: Ruleset, pick: (rules: Ruleset) => void) => HTMLElement} */
export function gamePicker(chosen, pick) {
  const [offered, known] = [rulesOnOffer(), [...recentRules(), ...savedRules()]];
  const isListed = [...known, ...PRESETS].some((rules) => isSame(rules, chosen));
  const everything = [...(isListed ? [] : [chosen]), ...known, ...PRESETS];
  const choices = everything.filter(
    (rules, at) => everything.findIndex((other) => isSame(other, rules)) === at,
  );

  /** @param {Ruleset} rules */
  function option(rules) {
    const isChanged = offered.some((other) => other.name === rules.name && !isSame(other, rules));
    const label = isChanged ? `${rules.name}, your way` : rules.name;
    return h("option", { value: choices.indexOf(rules), selected: isSame(rules, chosen) }, label);
  }
  /** @type {(label: string, isIn: (presetIndex: number) => boolean) => Node | false} */
  function group(label, isIn) {
    const members = choices.filter((rules) => isIn(PRESETS.indexOf(rules)));
    return members.length > 0 && h("optgroup", { label }, members.map(option));
  }
  return h(
    "select",
    { onchange: editing(({ value }) => pick(choices[Number(value)])) },
    group("Yours", (index) => index < 0),
    group("The usual ones", (index) => index >= 0 && index < USUAL_PRESETS),
    group("More games", (index) => index >= USUAL_PRESETS),
  );
}
