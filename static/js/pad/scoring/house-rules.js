/**
 * Lays house rules over a preset, as scorekeeper/formats/rulesets.py does.
 *
 * @import { HouseRule, Rules, Ruleset } from "../types.js"
 */

import { JOKER, RANKS, shown, suitOf } from "../../cards.js";
import { counted, figure, listed } from "../../words.js";
import { HOUSE_RULES, PRESETS, RANK_WORDS } from "../presets.js";
import { holds } from "./rules.js";

/** @param {string} [key] */
export function presetNamed(key = PRESETS[0].preset) {
  const preset = PRESETS.find((one) => one.preset === key);
  if (!preset) throw new Error(`there is no game called “${key}”`);
  return preset;
}

/** @param {keyof Ruleset} key */
export const houseRule = (key) =>
  /** @type {HouseRule} */ (HOUSE_RULES.find((rule) => rule.key === key));

/** @type {(rule: HouseRule, rules: Ruleset) => boolean} */
export const applies = ({ needs, unless }, rules) =>
  needs.every((key) => holds(rules, key)) && !unless.some((key) => holds(rules, key));

/** @type {(rules: Rules) => Ruleset} */
export function rulesetFrom({ values = {}, ...settings }) {
  const preset = presetNamed(settings.preset);
  // A number of cards takes the place of the preset's, in every round of the preset's schedule.
  const schedule = settings.cards
    ? preset.schedule.map(({ cards: _, ...rest }) => rest)
    : preset.schedule;
  const usual = { ...preset, schedule };
  /** @param {string} rank */
  const usualValue = (rank) =>
    rank === JOKER ? preset.joker_value : preset.values[RANKS.indexOf(rank)];
  const ownValues = [JOKER, ...RANKS].flatMap((rank) =>
    (values[rank] ?? usualValue(rank)) === usualValue(rank) ? [] : [[rank, values[rank]]],
  );
  const given = {
    ...settings,
    values: ownValues.length ? Object.fromEntries(ownValues) : undefined,
  };
  const changed = HOUSE_RULES.filter(({ key, is_option }) => {
    const isUsual = JSON.stringify(given[key]) === JSON.stringify(usual[key]);
    return !is_option && given[key] !== undefined && !isUsual;
  });
  return {
    ...usual,
    rounds: settings.schedule?.length || preset.rounds,
    ...settings,
    values: RANKS.map((rank) => values[rank] ?? usualValue(rank)),
    joker_value: values[JOKER] ?? preset.joker_value,
    house: Object.fromEntries(changed.map(({ key }) => [key, given[key]])),
    notes: changed.flatMap((rule) => noteOn(rule, given[rule.key]) ?? []),
  };
}

/** @type {(rule: HouseRule, value: any) => string | undefined} */
function noteOn(rule, value) {
  if (rule.kind === "text") return undefined;
  if (rule.kind !== "values") return `${rule.label}: ${settingInWords(rule, value)}.`;
  const changes = [JOKER, ...RANKS].filter((rank) => rank in value);
  return `${changes.map((rank) => `${rank}: ${counted(value[rank], "point")}`).join("; ")}.`;
}

/** @type {(rule: HouseRule, value: any) => string} */
export function settingInWords({ kind, blank, choices }, value) {
  if (value === null) return blank.toLowerCase();
  if (kind === "switch") return value ? "yes" : "no";
  if (kind === "number") return figure(value);
  if (kind === "choice") return new Map(choices).get(value)?.toLowerCase() ?? "";
  if (kind === "schedule")
    return value.length ? `our own, of ${counted(value.length, "round")}` : "none";
  /** @param {string} card */
  const wild = (card) => (suitOf(card) === "none" ? `every ${card}` : shown(card));
  return listed(value.map(wild)) || "none";
}

/**
 * Returns a contract in words. The presets write theirs with an S for a set and an R for a run.
 * @param {string} contract
 */
export function contractInWords(contract) {
  if (!/^[SR]+$/.test(contract)) return contract;
  const parts = Object.entries({ S: "set", R: "run" }).flatMap(([letter, kind]) => {
    const count = contract.split(letter).length - 1;
    return count ? counted(count, kind) : [];
  });
  return listed(parts);
}

/** @param {string} rank */
export function wildInWords(rank) {
  const word = RANK_WORDS[RANKS.indexOf(rank) + 1];
  return `${word}${word.endsWith("x") ? "es" : "s"} are wild`;
}

/**
 * Returns what is special about a round, such as "eight cards, eights are wild".
 * @param {{cards?: number, wild?: string | null, contract?: string}} round
 */
export function roundInWords({ cards, wild, contract }) {
  const number =
    cards && (cards > 1 && cards <= 10 ? `${RANK_WORDS[cards]} cards` : counted(cards, "card"));
  return [number, wild && wildInWords(wild), contract && contractInWords(contract)]
    .filter(Boolean)
    .join(", ");
}

/** @param {Ruleset} rules */
export function rulesInBrief({ name, target, rounds, elimination }) {
  const ends = [];
  if (target) ends.push(`${elimination ? "out at" : "to"} ${target}`);
  if (rounds) ends.push(counted(rounds, "round"));
  return `${name} · ${ends.join(" or ") || "no target"}`;
}
