/**
 * The one editor of house rules. It shows only those that apply to the chosen game.
 *
 * @import { Ruleset } from "../types.js"
 * @import { Form } from "../ui/form.js"
 *
 * @typedef {object} Purpose
 * @property {string} verb
 * @property {(rules: Ruleset) => void} done
 * @property {() => void} back
 * @property {number} [players] How many will play, if that is known.
 * @property {boolean} [needsName] It was opened from the list of saved rules.
 */

import { button, field, h } from "../../dom.js";
import { sameName, tidyName } from "../../words.js";
import { HIGHER_GIN_BONUSES, HOUSE_RULES, LIMITS, PRESETS } from "../presets.js";
import { applies, presetNamed, rulesetFrom } from "../scoring/house-rules.js";
import { whyUnplayable } from "../scoring/playable.js";
import { rulesOf, traits } from "../scoring/rules.js";
import { isOwner } from "../sync/games.js";
import { areSameRules, savedRules, saveRules } from "../sync/saved-rules.js";
import { openDialog } from "../ui/dialog.js";
import { dialogForm, editing, textInput } from "../ui/form.js";
import { formOfRules, readRules, ruleField } from "./rule-fields.js";

/** @type {(first: Ruleset, purpose: Purpose) => void} */
export function openRulesEditor(first, { verb, done, back, players = 2, needsName = false }) {
  const preset = presetNamed(first.preset);
  const saved = savedRules().find(({ name }) => name === first.name);
  // Saved rules are changed only from their list. A game gets its own copy of them.
  const edited = needsName ? saved : undefined;
  const usualName = saved && !edited ? saved.name : preset.name;
  /** @type {Form} */
  const form = { ...formOfRules(first), name: first.name === usualName ? "" : first.name };

  /** Which rules apply depends on others, such as the formula, so the form is read twice. */
  function read() {
    const settable = HOUSE_RULES.filter(({ key }) => key !== "name");
    const possible = settable.filter((rule) => rule.key !== "formula" || applies(rule, preset));
    const rough = rulesetFrom({ preset: preset.preset, ...readRules(form, possible).settings });
    const shown = settable.filter((rule) => applies(rule, rough));
    const { settings, problem } = readRules(form, shown);
    const rules = rulesetFrom({
      preset: preset.preset,
      name: tidyName(form.name) || usualName,
      ...settings,
    });
    return { rules, shown, problem };
  }

  function send() {
    const { rules, problem } = read();
    const isNamed = tidyName(form.name) !== "";
    const holder = [...PRESETS, ...savedRules()].find(({ name }) => sameName(name, rules.name));
    if (needsName && !isNamed) return "Give these rules a name.";
    if (isNamed && holder && holder.name !== edited?.name)
      return `There are already rules called “${holder.name}”. Choose another name.`;
    const fault =
      problem || whyUnplayable(rules, Math.min(Math.max(2, players), rules.most_players));
    if (fault) return fault;
    const replaced = edited ? rulesOf(edited) : null;
    if (isNamed && isOwner() && !areSameRules(rulesOf(rules), replaced))
      saveRules(rulesOf(rules), replaced);
    done(rules);
  }

  openDialog(
    `House rules of ${preset.name}`,
    () => {
      const { rules, shown } = read();
      /** @param {boolean} isCommon */
      const fieldsOf = (isCommon) =>
        h(
          "div",
          { class: "pair ends" },
          shown
            .filter((rule) => rule.is_common === isCommon)
            .map((rule) => ruleField(form, rule, rules)),
        );
      const name = textInput(form, "name", {
        maxlength: LIMITS.name,
        placeholder: needsName ? "Such as Grandma’s" : "Optional",
      });
      const fields = [
        field(isOwner() ? "Save them under the name" : "Name", name),
        fieldsOf(true),
        traits(rules).has_end_bonuses && higherBonusesButton(form),
        h("details", {}, h("summary", {}, "More rules"), fieldsOf(false)),
      ];
      return dialogForm(form, fields, verb, send);
    },
    back,
  );
}

/** @param {Form} form */
function higherBonusesButton(form) {
  const use = editing(() => {
    for (const [key, points] of Object.entries(HIGHER_GIN_BONUSES)) form[key] = String(points);
  });
  const { gin_bonus, big_gin_bonus, undercut_bonus, box_bonus } = HIGHER_GIN_BONUSES;
  return button(
    `Higher bonuses: gin ${gin_bonus}, big gin ${big_gin_bonus}, undercut ${undercut_bonus}, box ${box_bonus}`,
    use,
  );
}
