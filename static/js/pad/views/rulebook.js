/**
 * The rules, as kept on the phone.
 *
 * @import { Ruleset } from "../types.js"
 */

import { h } from "../../dom.js";
import { HOUSE_RULES, RULEBOOKS } from "../presets.js";
import { presetNamed, roundInWords, settingInWords } from "../scoring/house-rules.js";
import { rulesOnOffer } from "../sync/saved-rules.js";
import { openDialog } from "../ui/dialog.js";
import { choiceInput } from "../ui/form.js";

/**
 * Shows a game's rules. Without a game, any rules on offer can be read.
 * @param {Ruleset} [own]
 */
export function openRules(own) {
  if (own) return openDialog(own.name, () => rulebookOf(own));
  const form = { name: rulesOnOffer()[0].name };
  openDialog("Rules", () => {
    const offered = rulesOnOffer();
    const picker = choiceInput(
      form,
      "name",
      offered.map(({ name }) => [name, name]),
      { "aria-label": "Game" },
    );
    return [picker, rulebookOf(offered.find(({ name }) => name === form.name) ?? offered[0])];
  });
}

/**
 * Returns the rule book, under whatever differs from the preset.
 * @param {Ruleset} rules
 */
function rulebookOf(rules) {
  const preset = presetNamed(rules.preset);
  const options = HOUSE_RULES.filter(
    ({ key, is_option }) => is_option && rules[key] !== preset[key],
  );
  const differences = [
    ...options.map((rule) => `${rule.label}: ${settingInWords(rule, rules[rule.key])}.`),
    ...rules.notes,
  ];
  // Only the scorebook can write a rule book for house rules. Without one, the preset's is shown.
  const { schedule: _, note: __, ...book } = rules.rulebook ?? RULEBOOKS[rules.preset];
  const rounds = rules.schedule.map((round) =>
    h("li", {}, roundInWords({ cards: rules.cards ?? undefined, ...round }) || "as usual"),
  );
  return [
    differences.length > 0 &&
      h(
        "p",
        { class: "notice" },
        h("b", {}, "House rules, which come first. "),
        differences.join(" "),
      ),
    rules.note && h("section", {}, h("h3", {}, "Our rules"), h("p", {}, rules.note)),
    rounds.length > 0 && h("section", {}, h("h3", {}, "Round by round"), h("ol", {}, rounds)),
    Object.values(book).map(({ heading, sentences }) =>
      h("section", {}, h("h3", {}, heading), h("p", {}, sentences.join(" "))),
    ),
  ];
}
