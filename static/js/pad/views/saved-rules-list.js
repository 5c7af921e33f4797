/**
 * The family's saved house rules: to add to, edit or delete.
 *
 * @import { Ruleset } from "../types.js"
 */

import { button, field, h } from "../../dom.js";
import { PRESETS } from "../presets.js";
import { presetNamed } from "../scoring/house-rules.js";
import { rulesOf } from "../scoring/rules.js";
import { savedRules, saveRules } from "../sync/saved-rules.js";
import { fetchLists } from "../sync/sync.js";
import { confirmThen, openDialog } from "../ui/dialog.js";
import { choiceInput } from "../ui/form.js";
import { openRulesEditor } from "./rules-editor.js";

export function openSavedRules() {
  const form = { preset: PRESETS[0].preset };
  fetchLists();
  openDialog("House rules", () => [
    savedRules().length > 0 && h("ul", { class: "stack tight" }, savedRules().map(savedRow)),
    field(
      "New house rules start from",
      choiceInput(
        form,
        "preset",
        PRESETS.map(({ preset, name }) => [preset, name]),
      ),
    ),
    button("Make house rules", () => editSavedRules(presetNamed(form.preset)), "primary"),
  ]);
}

/** @param {Ruleset} rules */
export function editSavedRules(rules) {
  openRulesEditor(rules, {
    verb: "Save the rules",
    needsName: true,
    done: openSavedRules,
    back: openSavedRules,
  });
}

/** @param {Ruleset} rules */
function savedRow(rules) {
  function remove() {
    saveRules(null, rulesOf(rules));
    openSavedRules();
  }
  const ask = () =>
    confirmThen(
      `Delete “${rules.name}”?`,
      "Games that were played by these rules keep them.",
      "Delete",
      remove,
    );
  return h(
    "li",
    { class: "saved-rules", "data-key": rules.name },
    h(
      "span",
      {},
      h("b", {}, rules.name),
      h("small", { class: "muted" }, presetNamed(rules.preset).name),
    ),
    button("Edit", () => editSavedRules(rules), "", { "aria-label": `Edit ${rules.name}` }),
    button("Delete", ask, "quiet", { "aria-label": `Delete ${rules.name}` }),
  );
}
