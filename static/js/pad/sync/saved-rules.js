/**
 * House rules that are saved by name: on this phone first, and in the scorebook when it is in reach.
 *
 * @import { Rules, Ruleset } from "../types.js"
 *
 * @typedef {object} Saving A change to the saved rules that no scorebook has taken.
 * @property {Rules | null} rules They are null if the rules are only deleted.
 * @property {Rules | null} replaces The scorebook's rules that these were edited from.
 */

import { sameName } from "../../words.js";
import { LIMITS, PRESETS } from "../presets.js";
import { rulesetFrom } from "../scoring/house-rules.js";
import { rulesOf } from "../scoring/rules.js";
import { newId } from "./ids.js";
import { ask } from "./server.js";
import { forget, keep, keysIn, read } from "./storage.js";

const NUMBER_AT_END = / \(\d+\)$/;

/** @type {(one: Rules | null, other: Rules | null) => boolean} */
export const areSameRules = (one, other) =>
  one !== null && other !== null && textOf(one) === textOf(other);

/** @param {Rules} rules */
const textOf = (rules) => JSON.stringify(rulesOf(rulesetFrom(rules)));

/** @returns {Ruleset[]} */
export function savedRules() {
  /** @type {Saving[]} */
  const savings = keysIn("rules").map(read);
  /** @type {Ruleset[]} */
  const listed = read("book")?.rulesets ?? [];
  const kept = listed.filter(
    (one) => !savings.some(({ replaces }) => areSameRules(replaces, rulesOf(one))),
  );
  // A list from an earlier release lacks the newer fields, so those rules are laid over their preset.
  const theirs = kept.map((one) => ({ ...rulesetFrom(rulesOf(one)), rulebook: one.rulebook }));
  const own = savings.flatMap(({ rules }) => (rules ? rulesetFrom(rules) : []));
  return [...theirs, ...own].sort((one, other) => one.name.localeCompare(other.name));
}

export const rulesOnOffer = () => [...PRESETS, ...savedRules()];

/**
 * Saves some rules in place of others, or with null deletes those.
 * @type {(rules: Rules | null, replaced?: Rules | null) => void}
 */
export function saveRules(rules, replaced = null) {
  const key = keysIn("rules").find((one) => areSameRules(read(one).rules, replaced));
  const replaces = key ? read(key).replaces : replaced;
  if (rules || replaces) keep(key ?? `rules.${newId()}`, { rules, replaces });
  else if (key) forget(key);
}

/**
 * Adds rules from another phone. Where their name is taken by other rules, they get a number.
 * Rules that come back under another number are not added again.
 * @param {Rules} rules
 * @returns {boolean} Whether they were new.
 */
export function addRules(rules) {
  const [wanted, others] = [rulesetFrom(rules).name, rulesOnOffer()];
  const stem = wanted.replace(NUMBER_AT_END, "");
  const names = [wanted, ...others.map((_, at) => numbered(stem, at + 2))];
  /** @param {string} name */
  const holderOf = (name) => others.find((one) => sameName(one.name, name));
  const isHeld = [stem, ...names]
    .map(holderOf)
    .some((holder) => holder && areSameRules(rulesOf(holder), { ...rules, name: holder.name }));
  if (isHeld) return false;
  saveRules({ ...rules, name: names.find((name) => !holderOf(name)) });
  return true;
}

/** @type {(stem: string, number: number) => string} */
function numbered(stem, number) {
  const suffix = ` (${number})`;
  const kept = [...stem].slice(0, LIMITS.name - suffix.length);
  return kept.join("").trim() + suffix;
}

/** Sends each saving to the scorebook, which answers with all the rules that it now has. */
export async function sendSavedRules() {
  for (const key of keysIn("rules")) {
    const saving = read(key);
    const reply = await ask("rulesets", { method: "POST", body: saving });
    if (!reply?.data?.rulesets) continue;
    keep("book", { ...read("book"), rulesets: reply.data.rulesets, etag: null });
    // If they were edited again meanwhile, that edit now replaces what has just been sent.
    if (read(key) === saving) forget(key);
    else keep(key, { rules: read(key)?.rules ?? null, replaces: saving.rules });
  }
}
