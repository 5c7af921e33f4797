/**
 * The screen on which a round is entered: a header, the deck or keys, and a rail of players.
 *
 * @import { Game, Round, Side } from "../types.js"
 * @import { Draft, Step } from "./draft.js"
 * @import { LiveRound } from "./live-round.js"
 */

import { allShown, isBare } from "../../cards.js";
import { h, icon, named } from "../../dom.js";
import { counted, figure } from "../../words.js";
import { scoresByTeam } from "../scoring/deal.js";
import { played, scoreRound, sideValue } from "../scoring/formulas.js";
import { wildInWords } from "../scoring/house-rules.js";
import { withPresentNames } from "../scoring/renames.js";
import { traits, whoFinished } from "../scoring/rules.js";
import { setSeating } from "../scoring/seat-changes.js";
import { read } from "../sync/storage.js";
import { leaveScreen } from "../ui/navigation.js";
import { bigKeys } from "./big-keys.js";
import { control } from "./control.js";
import { isFilled, SIDES } from "./draft.js";
import { goTo, visit } from "./editing.js";
import { finishRound } from "./finish.js";
import { isKeypadKey, keypad, pressKey } from "./keypad.js";
import { currentPlayer, insteadOfHand, liveRound, toRound } from "./live-round.js";
import { currentCards, currentSide, roundDeck } from "./picking.js";
import { askForFinisher } from "./questions.js";
import { rail } from "./rail.js";
import { holdsCards, nextStep } from "./steps.js";
import { nameOfInstead, tools } from "./tools.js";

const LAST_STEPS = {
  new: "Save round",
  undone: "Save round",
  refused: "Save round",
  correction: "See the change",
  slip: "Hand in",
};

/** @type {(game: Game, draft: Draft) => HTMLElement} */
export function entryScreen(game, draft) {
  const seating = withPresentNames(game, { players: visit.seating });
  const live = liveRound(
    { ...game, ...setSeating(game, { type: "set_seating", ...seating }) },
    draft,
  );
  const shown = withDraggedCards(live);
  const round = toRound(shown);
  const close = control(icon("close"), leaveScreen, { "aria-label": "Close and keep the draft" });
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => onKey(live, event);
  return h(
    "main",
    { class: "entry-screen", tabindex: -1, "data-side": live.step.side, onkeydown },
    h("h1", { class: "entry-hint" }, `Round ${live.number}`, h("span", {}, remarks(live))),
    h("div", { class: "entry-head" }, close, tabs(shown, round)),
    body(live, shown),
    rail(shown, round),
    h("div", { class: "entry-tools" }, ...tools(live)),
    nextButton(live),
    h("p", { class: "unseen", role: "status" }, announcement(shown, round)),
  );
}

/** @type {(live: LiveRound) => LiveRound} */
function withDraggedCards(live) {
  if (!visit.dragged.length || live.step.side === "score") return live;
  const pile = { cards: [...currentCards(live), ...visit.dragged], typed: "" };
  const dragged = { ...currentPlayer(live), [currentSide(live)]: pile, handedIn: undefined };
  return {
    ...live,
    players: live.players.map((one) => (one.name === dragged.name ? dragged : one)),
  };
}

/** @param {LiveRound} live */
const usesKeypad = ({ step, draft }) => step.side === "score" || draft.mode === "points";

/** @type {(live: LiveRound, shown: LiveRound) => HTMLElement} */
function body(live, shown) {
  if (usesKeypad(live))
    return keypad(live, h("span", { class: "whose" }, whose(live, live.step)), keypadAdvice(live));
  return live.draft.mode === "ranks" ? bigKeys(live) : roundDeck(live, shown);
}

/** @param {LiveRound} live */
function keypadAdvice(live) {
  const { side, name } = live.step;
  const cards = side === "score" ? 0 : currentCards(live).length;
  if (cards) return `Typing replaces ${counted(cards, "card")}`;
  if (side === "hand" && !holdsCards(live, name)) return "Nothing to count";
  return nameOfInstead(live) ?? "A number or a sum";
}

/** @param {LiveRound} live */
function remarks(live) {
  const isOnDeck = !usesKeypad(live) && live.draft.mode === "cards";
  const suitless = isOnDeck ? currentCards(live).filter(isBare) : [];
  if (suitless.length) return ` · also ${allShown(suitless)}, from the big keys`;
  if (live.facts.wild) return ` · ${wildInWords(live.facts.wild)}`;
  return isOnDeck && !read("knows-drag") ? " · tap a card, or drag along a suit or a rank" : "";
}

/** @type {(live: LiveRound, round: Round) => string} */
function announcement({ game, draft, step, owner, rules }, round) {
  const isUnknown = draft.whole || (owner && !traits(rules).counts_own_hand);
  const score = figure(scoreRound(game.ruleset, round).get(step.name) ?? 0);
  return `${step.name}’s ${step.side}.${isUnknown ? "" : ` Round score ${score}.`}`;
}

/** @param {LiveRound} live */
function advance(live) {
  const step = nextStep(live);
  if (step) goTo(live, step);
  else finishRound(live);
}

/** @param {LiveRound} live */
function nextButton(live) {
  const step = nextStep(live);
  if (step)
    return control(
      ["Next", h("small", { class: "whose" }, whose(live, step))],
      () => advance(live),
      { class: "next" },
    );
  return control(
    visit.isChecking ? "Checking…" : LAST_STEPS[live.draft.kind],
    () => advance(live),
    { class: "next save" },
  );
}

/** @type {(live: LiveRound, event: KeyboardEvent) => void} */
function onKey(live, event) {
  const main = /** @type {HTMLElement} */ (event.currentTarget);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") leaveScreen();
  else if (event.key === "Enter" && event.target === main && !event.repeat) advance(live);
  else if (usesKeypad(live) && isKeypadKey(event.key)) {
    pressKey(live, event.key);
    main.focus();
  }
}

/** @type {(live: LiveRound, round: Round) => HTMLElement[]} */
function tabs(live, round) {
  const { step, rules, facts } = live;
  if (step.side !== "score") {
    // Before a showdown the table is empty, so it usually gets no tab.
    const hasTable =
      !traits(rules).has_showdown || isFilled(currentPlayer(live).table) || step.side === "table";
    return SIDES.filter((side) => hasTable || side === "hand").map((side) =>
      sideTab(live, round, side),
    );
  }
  if (live.owner || !traits(rules).has_cards) {
    return [
      control(h("span", { class: "whose" }, whose(live, step)), () => {}, {
        "aria-current": "true",
      }),
    ];
  }
  const who = facts.out === undefined ? "Optional" : (facts.out ?? "Nobody");
  return [
    control([h("small", {}, whoFinished(rules)), shortened(live, who)], () => askForFinisher(live)),
  ];
}

/** @type {(live: LiveRound, round: Round, side: Side) => HTMLElement} */
function sideTab(live, round, side) {
  const step = { name: live.step.name, side };
  const label = h(
    "span",
    { class: "whose" },
    whose(live, step),
    " ",
    h("b", {}, sideSoFar(live, round, side)),
  );
  return control(label, () => goTo(live, step), {
    "aria-current": String(side === live.step.side),
  });
}

/** @type {(live: LiveRound, round: Round, side: Side) => string} */
function sideSoFar(live, round, side) {
  const player = currentPlayer(live);
  if (insteadOfHand(live, player)) return "";
  if (live.draft.whole && player[side].cards.length)
    return counted(player[side].cards.length, "card");
  const worth = sideValue(live.rules, played(round).get(player.name) ?? {}, side);
  return figure(side === "hand" && traits(live.rules).counts_tables ? -worth : worth);
}

/** @type {(live: LiveRound, step: Step) => HTMLElement} */
function whose(live, { name, side }) {
  const handWord = live.draft.whole ? "hand" : traits(live.rules).hand;
  const word = {
    table: "table",
    hand: handWord,
    score: scoresByTeam(live.game) ? "team" : "score",
  }[side];
  return h("span", { class: "step" }, h("span", {}, shortened(live, name), "’s"), ` ${word}`);
}

/** @type {(live: LiveRound, name: string) => HTMLElement} */
const shortened = ({ players }, name) =>
  named(
    name,
    players.map((player) => player.name),
  );
