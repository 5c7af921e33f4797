/**
 * The part of the new-game form that picks the rummy and the commonest house rules.
 *
 * @import { Ruleset } from "../types.js"
 */

import { button, field, fill, h, select } from "../../dom.js";
import { ACES, HIGHER_GIN_BONUSES, LABELS, PRESETS, TIES } from "../presets.js";
import { withHouseRules } from "../scoring/house-rules.js";
import { rulesOf, traits } from "../scoring/rules.js";
import { rulesOnOffer } from "../sync/games.js";
import { decksSelect, numberInput } from "../ui/form.js";

const POOLS = [101, 201];

/** @param {Ruleset} first It may be a past game's, with house rules that were never saved. */
export function rulesPicker(first) {
  const offered = rulesOnOffer();
  /** @param {Ruleset} rules */
  const isFirst = (rules) => JSON.stringify(rulesOf(rules)) === JSON.stringify(rulesOf(first));
  const onOffer = offered.some(isFirst) ? offered : [first, ...offered];
  const rummy = select(
    onOffer.map((rules, index) => [
      index,
      rules.name + (offered.includes(rules) ? "" : ", as last played"),
    ]),
    onOffer.findIndex(isFirst),
  );
  const pools = h(
    "div",
    { class: "names" },
    POOLS.map((points) =>
      button(`Pool of ${points}`, () => Object.assign(target, { value: points })),
    ),
  );
  const target = numberInput(null, 1_000_000);
  const summary = h("p", { class: "muted small" });
  const fields = h("div", { class: "stack tight" });
  /** @type {() => Partial<Ruleset>} */
  let settings;

  const base = () => onOffer[Number(rummy.value)];
  const chosen = () =>
    withHouseRules(base(), { ...settings(), target: Number(target.value) || null });
  const describe = () => fill(summary, chosen().notes.join(" ") || chosen().summary);

  function pick() {
    const form = houseRuleFields(base());
    settings = form.settings;
    fill(fields, form.fields);
    target.value = String(base().target ?? "");
    pools.hidden = !traits(base()).has_declaration;
    describe();
  }
  rummy.onchange = pick;
  fields.onchange = describe;
  pick();
  return {
    rummy: h("div", { class: "stack tight" }, field("Scoring", rummy), summary, pools),
    target: field("Play to", target),
    houseRules: h("details", {}, h("summary", {}, "House rules"), fields),
    chosen,
  };
}

/** @param {Ruleset} rules Only the house rules that can apply to them get a field. */
function houseRuleFields(rules) {
  const { ends_by_knock: isGin, lowest_wins, own_rules } = traits(rules);
  const usual = PRESETS.find(({ preset }) => preset === rules.preset) ?? rules;
  /** @type {(checked: boolean) => HTMLInputElement} */
  const box = (checked) => h("input", { type: "checkbox", checked });
  /** @type {(label: string, input: Node) => Node} */
  const check = (label, input) => h("label", { class: "check" }, input, label);
  /** @param {Ruleset} one */
  const ginBonuses = (one) =>
    Object.fromEntries(Object.keys(HIGHER_GIN_BONUSES).map((key) => [key, Reflect.get(one, key)]));
  const wasHigher = JSON.stringify(ginBonuses(rules)) === JSON.stringify(HIGHER_GIN_BONUSES);

  const aces = select(ACES, rules.aces);
  const counts = [...new Set([0, 1, 2, rules.jokers])];
  const jokers = select(
    counts.map((count) => [count, String(count)]),
    rules.jokers,
  );
  const [decks, rounds] = [decksSelect(rules.decks), numberInput(rules.rounds, 5000)];
  const tie = select(TIES, rules.tie);
  const bonus = Object.assign(numberInput(rules.out_bonus || null, 1000), {
    min: Math.min(0, rules.out_bonus),
    max: Math.max(1000, rules.out_bonus),
  });
  const [twos, higher] = [box(rules.wild.includes("2")), box(wasHigher)];
  const elimination = box(Boolean(rules.elimination));
  // Gin's many figures are offered as one choice instead.
  const figures = Object.keys(isGin ? {} : own_rules)
    .filter((key) => typeof Reflect.get(rules, key) === "number")
    .map((key) => {
      const input = numberInput(Reflect.get(rules, key), 9999);
      return { key, input: Object.assign(input, { min: 0, required: true }) };
    });
  const [rummy, mustGoOut] = [box(rules.going_rummy), box(rules.must_go_out)];

  const fields = [
    h(
      "div",
      { class: "pair ends" },
      field(LABELS.aces, aces),
      field(LABELS.jokers, jokers),
      field("Decks", decks),
      field("Number of rounds", rounds),
      field("Level at the target", tie),
      !isGin && field(LABELS.out_bonus, bonus),
      figures.map(({ key, input }) => field(LABELS[key], input)),
    ),
    lowest_wins && check("Elimination: whoever reaches the target is out", elimination),
    check("Twos are wild", twos),
    isGin && check("Higher bonuses: gin 25, big gin 31, undercut 25, box 25", higher),
    !isGin && !lowest_wins && check(LABELS.going_rummy, rummy),
    !isGin && !lowest_wins && check(LABELS.must_go_out, mustGoOut),
    h(
      "p",
      { class: "muted small" },
      "Card values and the rest are under More, Rules and house rules.",
    ),
  ].filter((one) => one !== false);
  const settings = () => ({
    aces: aces.value,
    jokers: Number(jokers.value),
    decks: Number(decks.value) || null,
    rounds: Number(rounds.value) || null,
    tie: tie.value,
    out_bonus: Number(bonus.value),
    going_rummy: rummy.checked,
    elimination: elimination.checked,
    ...Object.fromEntries(figures.map(({ key, input }) => [key, Number(input.value)])),
    must_go_out: mustGoOut.checked,
    wild: twos.checked
      ? [...new Set([...rules.wild, "2"])]
      : rules.wild.filter((card) => card !== "2"),
    ...(higher.checked ? HIGHER_GIN_BONUSES : wasHigher && ginBonuses(usual)),
  });
  return { fields, settings };
}
