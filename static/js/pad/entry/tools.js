/**
 * The small buttons beside the deck or the keypad.
 *
 * @import { Child } from "../../dom.js"
 * @import { Entry } from "../types.js"
 * @import { Mode } from "./draft.js"
 * @import { LiveRound } from "./live-round.js"
 */

import { JOKER, shown } from "../../cards.js";
import { h } from "../../dom.js";
import { signed } from "../../words.js";
import { ROUND_EXTRAS } from "../presets.js";
import { tabledAces } from "../scoring/aces.js";
import { isAsked, waysWithoutHand } from "../scoring/extras.js";
import { hasUsualSuits, traits } from "../scoring/rules.js";
import { isInTouch } from "../sync/server.js";
import { keep } from "../sync/storage.js";
import { askAboutAce } from "./ace-questions.js";
import { askForBonus } from "./bonus.js";
import { control, jokerControl, twoLines } from "./control.js";
import { inputFrom } from "./draft.js";
import { change, changeFacts, changePlayer, inputOf, undo, update, visit } from "./editing.js";
import { currentPlayer, insteadOfHand, liveRound, toRound } from "./live-round.js";
import { currentCards, secondCopyTool, tapCard } from "./picking.js";
import { askForCard, askForWildRank } from "./questions.js";
import { cardMode, firstStep, moveTo } from "./steps.js";

/** @type {(label: Child, isOn: unknown, flip: () => void) => HTMLElement} */
const toggle = (label, isOn, flip) =>
  control(label, flip, { "aria-pressed": String(Boolean(isOn)) });

/** @param {LiveRound} live */
export function tools(live) {
  const { draft, rules } = live;
  const { bonus, rejoin } = currentPlayer(live);
  const isStored = draft.kind === "correction" || draft.kind === "refused";
  return [
    control("Undo", () => undo(live), { disabled: !visit.undoable.length }),
    live.step.side !== "score" && [
      modeTools(live),
      cardTools(live),
      roundTools(live),
      dropTools(live),
    ],
    rules.elimination &&
      isStored &&
      toggle("Rejoin", rejoin, () => changePlayer(live, (input) => (input.rejoin = !rejoin))),
    finalScoreTool(live),
    control(
      ["Bonus", h("small", {}, bonus?.adjust ? signed(bonus.adjust) : "penalty")],
      () => askForBonus(live),
      {
        "aria-label": "Bonus or penalty",
        "aria-pressed": String(Boolean(bonus?.adjust)),
      },
    ),
  ];
}

/** @param {LiveRound} live */
function modeTools(live) {
  /** @param {Mode} mode */
  function switchTo(mode) {
    update(live, (draft) => (draft.mode = mode));
    scrollTo(0, 0);
  }
  if (live.draft.mode === "points") return [control("Cards", () => switchTo(cardMode(live.game)))];
  const other = live.draft.mode === "cards" ? "ranks" : "cards";
  function switchKeys() {
    keep("card-mode", other);
    switchTo(other);
  }
  const hasChoice = hasUsualSuits(live.rules) && !(live.draft.whole && other === "ranks");
  return [
    control("Points", () => switchTo("points")),
    hasChoice && control(other === "ranks" ? twoLines("Big", "keys") : "Deck", switchKeys),
  ];
}

/** @param {LiveRound} live */
function cardTools(live) {
  const { draft, rules, step } = live;
  const aces = tabledAces(rules, toRound(live)).filter(({ name }) => name === step.name);
  /** @param {typeof aces} rest */
  const askAboutEach = (rest) => rest.length && askAboutAce(live, rest, askAboutEach);
  const acesTool =
    step.side === "table" && aces.length > 0 && control("Aces", () => askAboutEach(aces));
  if (draft.mode !== "cards") return [acesTool];
  const jokers = currentCards(live).filter((card) => card === JOKER).length;
  const mayBeWhole = traits(rules).has_showdown && (draft.whole || isInTouch());
  const flipWhole = () => change(live, (own) => (own.whole = !own.whole));
  return [
    secondCopyTool(live),
    rules.jokers > 0 && jokerControl(jokers, () => tapCard(live, JOKER)),
    acesTool,
    mayBeWhole &&
      toggle(traits(rules).needs_sequences ? "All 13" : "All ten", draft.whole, flipWhole),
  ];
}

/** @param {LiveRound} live */
function roundTools(live) {
  const { draft, rules, facts } = live;
  const extras = ROUND_EXTRAS.filter((extra) => isAsked(rules, extra)).map((extra) => {
    const value = facts[extra.key];
    // Going rummy and big gin are offered only once someone has gone out.
    if (!extra.is_card)
      return (
        facts.out && toggle(extra.label, value, () => changeFacts(live, { [extra.key]: !value }))
      );
    if (extra.values_cards && draft.mode === "points") return null;
    const face = value === JOKER ? "★" : shown(String(value ?? "?"));
    return control([h("small", {}, extra.label), face], () => askForCard(live, extra));
  });
  const mayChangeWild = "original" in draft && facts.wild !== undefined;
  return [
    ...extras,
    mayChangeWild &&
      control([h("small", {}, "Wild"), facts.wild ?? "none"], () => askForWildRank(live)),
  ];
}

/**
 * Returns the name of what the current player gave in place of a hand, if they did.
 * @param {LiveRound} live
 */
export function nameOfInstead(live) {
  const given = JSON.stringify(insteadOfHand(live, currentPlayer(live)));
  return waysWithoutHand(live.rules).find(({ way }) => JSON.stringify(way) === given)?.name;
}

/** @param {LiveRound} live */
function dropTools(live) {
  if (live.draft.mode !== "points" || live.step.name === live.facts.out) return [];
  /** @param {Entry | undefined} instead */
  const give = (instead) =>
    changePlayer(live, (input) =>
      Object.assign(input, { instead, hand: { cards: [], typed: "" } }),
    );
  return waysWithoutHand(live.rules).map(({ name, way }) => {
    const [isOn, [first, ...rest]] = [nameOfInstead(live) === name, name.split(" ")];
    return toggle(twoLines(first, rest.join(" ")), isOn, () => give(isOn ? undefined : way));
  });
}

/**
 * Empties the current player's entry, and goes to their score or to their cards.
 * @type {(live: LiveRound, mode: Mode) => void}
 */
export function restartPlayer(live, mode) {
  const { game, draft, step } = live;
  const input = inputOf(live, step.name);
  Object.assign(input, inputFrom(step.name), { rejoin: input.rejoin, bonus: input.bonus });
  draft.mode = mode;
  moveTo(game, draft, firstStep(liveRound(game, draft), step.name));
}

/**
 * Where slips are used, returns the tool that switches one player between a final score and cards.
 * @param {LiveRound} live
 */
function finalScoreTool(live) {
  const { has_cards, counts_own_hand } = traits(live.rules);
  if (!has_cards || !(live.owner || live.slips.length)) return null;
  /** @param {Mode} mode */
  const restart = (mode) => change(live, (_, now) => restartPlayer(now, mode));
  if (live.draft.mode === "scores") return control("Cards", () => restart("cards"));
  // Where only the winner scores, anyone else's “final score” is most likely their hand's points.
  const mayScore = counts_own_hand || live.facts.out === live.step.name;
  return mayScore && control(twoLines("Final", "score"), () => restart("scores"));
}
