/**
 * A field for each kind of house rule, and the reading of what was put in it. Each follows from the
 * rule's declaration, in scorekeeper/formats/house_rules.py.
 *
 * @import { HouseRule, Rules, Ruleset, ScheduledRound } from "../types.js"
 * @import { Form } from "../ui/form.js"
 */

import { DECK, JOKER, RANKS, shown } from "../../cards.js";
import { button, field, h, select } from "../../dom.js";
import { figure, wholeNumberIn } from "../../words.js";
import { HOUSE_RULES, LIMITS } from "../presets.js";
import { contractInWords } from "../scoring/house-rules.js";
import { hasUsualSuits, ranksIn, traits } from "../scoring/rules.js";
import { checkbox, chip, choiceInput, editing, numberInput, textInput } from "../ui/form.js";

const MOST_CHOICES = 5;

/**
 * Returns a form that holds these rules, with every number as the text that shows it.
 * @type {(rules: Ruleset) => Form}
 */
export function formOfRules(rules) {
  const simple = HOUSE_RULES.map(({ key, kind }) => [
    key,
    kind === "number" ? String(rules[key] ?? "") : rules[key],
  ]);
  const values = [
    ...RANKS.map((rank, at) => [rank, String(rules.values[at])]),
    [JOKER, String(rules.joker_value)],
  ];
  const schedule = rules.schedule.map(({ cards = "", wild = "", contract = "" }) => {
    return { cards: String(cards), wild, contract: contractInWords(contract), written: contract };
  });
  return { ...Object.fromEntries(simple), values: Object.fromEntries(values), schedule };
}

/**
 * Returns the settings that a form gives for these house rules, or else the first problem in it.
 * @type {(form: Form, rules: HouseRule[]) => {settings: Rules, problem: string}}
 */
export function readRules(form, rules) {
  let problem = "";
  /** @type {(label: string, typed: string, least: number, most: number) => number} */
  function number(label, typed, least, most) {
    const value = wholeNumberIn(typed);
    if (value >= least && value <= most) return value;
    problem ||= `${label}: give a whole number from ${figure(least)} to ${figure(most)}.`;
    return least;
  }
  /** @type {(row: Form, index: number) => ScheduledRound} */
  function scheduledRound({ cards, wild, contract, written }, index) {
    /** @type {ScheduledRound} */
    const round = {};
    if (cards.trim())
      round.cards = number(`Cards in round ${index + 1}`, cards, 1, LIMITS.cards_dealt);
    if (wild) round.wild = wild;
    // A preset's contract keeps its own short form for as long as its words are not changed.
    if (contract.trim())
      round.contract = contract === contractInWords(written) ? written : contract.trim();
    return round;
  }
  /** @param {HouseRule} rule */
  function setting({ key, label, kind, least, most, blank }) {
    const given = form[key];
    if (kind === "text") return given.trim();
    if (kind === "schedule") return given.map(scheduledRound);
    if (kind === "values") {
      const values = Object.entries(given).map(([rank, typed]) => [
        rank,
        number(`The value of ${rank}`, typed, 0, LIMITS.points),
      ]);
      return Object.fromEntries(values);
    }
    if (kind !== "number") return given;
    if (given.trim()) return number(label, given, least, most);
    return blank ? null : number(label, "0", least, most);
  }
  const settings = Object.fromEntries(rules.map((rule) => [rule.key, setting(rule)]));
  return { settings, problem };
}

/** @type {(form: Form, rule: HouseRule, rules: Ruleset) => HTMLElement} */
export function ruleField(form, rule, rules) {
  const { key, label, kind, most } = rule;
  /** @type {Record<HouseRule["kind"], () => HTMLElement>} */
  const fields = {
    switch: () => checkbox(form, key, label),
    choice: () => field(label, choiceInput(form, key, rule.choices)),
    number: () => field(label, numberControl(form, rule)),
    text: () => field(label, textInput(form, key, { maxlength: most })),
    values: () => group(label, valueFields(form.values, rules)),
    wild: () => group(label, wildChips(form, rules)),
    schedule: () => group(label, scheduleList(form, rule, rules)),
  };
  const element = fields[kind]();
  element.dataset.key = key;
  if (kind !== "number") element.classList.add("wide");
  return element;
}

/** @type {(label: string, content: Node) => HTMLElement} */
const group = (label, content) => h("fieldset", {}, h("legend", {}, label), content);

/** @type {(form: Form, rule: HouseRule) => HTMLElement} */
function numberControl(form, { key, least, most, blank }) {
  // A phone's number pad may have no minus.
  if (least < 0) return textInput(form, key);
  if (most - least >= MOST_CHOICES) {
    /** @param {HTMLInputElement} input */
    function type({ value }) {
      form[key] = value;
      if (key !== "cards") return;
      // One number of cards for the whole game takes the place of each round's own, until it is erased.
      for (const row of form.schedule) {
        row.ownCards = row.cards || row.ownCards || "";
        row.cards = value ? "" : row.ownCards;
      }
    }
    return numberInput(form, key, { placeholder: blank, oninput: editing(type) });
  }
  /** @type {[string, string][]} */
  const numbers = Array.from({ length: most - least + 1 }, (_, step) => [
    String(least + step),
    String(least + step),
  ]);
  return choiceInput(form, key, blank ? [["", blank], ...numbers] : numbers);
}

/** @type {(values: Form, rules: Ruleset) => Node} */
function valueFields(values, rules) {
  const ranks = rules.jokers ? [...ranksIn(rules), JOKER] : ranksIn(rules);
  return h(
    "div",
    { class: "card-values" },
    ranks.map((rank) => field(rank === JOKER ? "Joker" : rank, numberInput(values, rank))),
  );
}

/** @type {(form: Form, rules: Ruleset) => Node} */
function wildChips(form, rules) {
  /** @type {string[]} */
  const wild = form.wild;
  /** @param {string} card */
  function flip(card) {
    form.wild = wild.includes(card) ? wild.filter((other) => other !== card) : [...wild, card];
  }
  const chips = [...new Set([...ranksIn(rules), ...wild])].map((card) =>
    chip(shown(card), wild.includes(card), () => flip(card)),
  );
  /** @type {[string, string][]} */
  const cards = DECK.filter((card) => !wild.includes(card)).map((card) => [card, shown(card)]);
  const oneCard = select([["", "One card…"], ...cards], "", {
    "aria-label": "One wild card",
    onchange: editing(({ value }) => flip(value)),
  });
  return h("div", { class: "row chips" }, chips, hasUsualSuits(rules) && oneCard);
}

/** @type {(form: Form, rule: HouseRule, rules: Ruleset) => Node} */
function scheduleList(form, { most }, rules) {
  /** @type {Form[]} */
  const rows = form.schedule;
  /** @param {Form[]} changed */
  function setRows(changed) {
    // The game is as long as its schedule, unless another number of rounds has been given.
    if (["", String(rows.length)].includes(form.rounds)) form.rounds = String(changed.length || "");
    form.schedule = changed;
  }
  /** @type {[string, string][]} */
  const ranks = [
    ["", "No wild"],
    ...ranksIn(rules).map((rank) => /** @type {[string, string]} */ ([rank, `${rank} wild`])),
  ];
  const items = rows.map((row, index) => {
    const round = `round ${index + 1}`;
    const remove = editing(() => setRows(rows.filter((other) => other !== row)));
    return h(
      "li",
      {},
      h("b", {}, index + 1),
      traits(rules).has_cards && [
        numberInput(row, "cards", {
          placeholder: form.cards ? `${form.cards} cards` : "Cards",
          "aria-label": `Cards in ${round}`,
        }),
        choiceInput(row, "wild", ranks, { "aria-label": `Wild rank in ${round}` }),
      ],
      textInput(row, "contract", {
        class: "contract",
        maxlength: LIMITS.contract,
        placeholder: "Contract, if any",
        "aria-label": `Contract in ${round}`,
      }),
      button("×", remove, "quiet", { "aria-label": `Remove ${round}` }),
    );
  });
  const add = editing(() =>
    setRows([...rows, { cards: rows.at(-1)?.cards ?? "", wild: "", contract: "", written: "" }]),
  );
  return h(
    "div",
    { class: "stack tight" },
    traits(rules).has_cards &&
      h(
        "p",
        { class: "muted small" },
        "Each round can have its own number of cards, wild rank and contract.",
      ),
    rows.length > 0 && h("ol", { class: "schedule" }, items),
    rows.length < most
      ? button("Add a round", add, "", { "data-repeats": true })
      : h("p", { class: "muted small" }, `A schedule holds at most ${most} rounds.`),
  );
}
