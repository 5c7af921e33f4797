/**
 * Lays house rules over a ruleset, as the server will when the game arrives.
 *
 * @import { Ruleset } from "../types.js"
 */

import { shown, suitOf } from "../../cards.js";
import { figure, listed } from "../../words.js";
import { ACES, LABELS, PRESETS } from "../presets.js";

/** @type {(rules: Ruleset, settings: Record<string, any>) => Ruleset} */
export function withHouseRules(rules, settings) {
  const preset = PRESETS.find((one) => one.preset === rules.preset) ?? rules;
  const changed = { ...rules, ...settings, house: { ...rules.house } };
  for (const [key, value] of Object.entries(settings)) {
    /** @param {Ruleset} other */
    const isAsIn = (other) => String(Reflect.get(other, key)) === String(value);
    if (!LABELS[key] || isAsIn(rules)) continue;
    changed.rulebook = undefined;
    changed.notes = changed.notes.filter((note) => !note.startsWith(`${LABELS[key]}:`));
    if (isAsIn(preset)) delete changed.house[key];
    else {
      changed.house[key] = value;
      changed.notes.push(`${LABELS[key]}: ${inWords(value)}.`);
    }
  }
  return changed;
}

/** @param {string[] | string | number | boolean} value */
function inWords(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return figure(value);
  if (typeof value === "string") return new Map(ACES).get(value)?.toLowerCase();
  const wild = value.map((card) => (suitOf(card) === "none" ? `every ${card}` : shown(card)));
  return listed(wild) || "none";
}
