/**
 * The tools that only some rummies need: jokers, aces, going rummy, and Gin's.
 *
 * @import { Child } from "../../dom.js"
 * @import { Game, Ruleset } from "../types.js"
 * @import { Draft, Drop } from "./draft.js"
 */

import { JOKER, shown } from "../../cards.js";
import { button, h } from "../../dom.js";
import { tabledAces } from "../scoring/aces.js";
import { traits } from "../scoring/rules.js";
import { connection } from "../sync/server.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { askAboutAces } from "./aces.js";
import { createDeck } from "./deck.js";
import { currentPlayer, dropOf, toRound } from "./draft.js";

/** @type {[Drop, string, string][]} */
export const DROPS = [
  ["first", "First", "drop"],
  ["middle", "Middle", "drop"],
  ["wrong", "Wrong", "show"],
];

/** @typedef {(edit: () => void) => void} Change Makes an edit that Undo can take back. */

/**
 * @param {Child} label
 * @param {() => void} onclick
 */
export const control = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {Change} change
 * @param {() => void} tapJoker
 */
export function extraTools(game, draft, change, tapJoker) {
  const [rules, { side }] = [game.ruleset, draft.step];
  if (side === "score") return [];
  const player = currentPlayer(draft);
  const jokers = player[side].cards.filter((card) => card === JOKER).length;
  /** @type {(label: string, key: "rummy" | "big_gin" | "whole") => HTMLElement} */
  const toggle = (label, key) =>
    control(label, () => change(() => Object.assign(draft, { [key]: !draft[key] })), {
      "aria-pressed": String(Boolean(draft[key])),
    });
  const aces = tabledAces(rules, toRound(game, draft)).filter(({ name }) => name === player.name);
  const askAces = () => askAboutAces(rules, draft, aces, change);
  const onDeck = draft.mode === "cards";
  return [
    onDeck &&
      rules.jokers > 0 &&
      control(["Joker", jokers > 0 && h("small", {}, `×${jokers}`)], tapJoker, {
        "aria-pressed": String(jokers > 0),
      }),
    side === "table" && aces.length > 0 && control("Aces", askAces),
    rules.going_rummy && draft.out && toggle("Went rummy", "rummy"),
    traits(rules).has_showdown &&
      onDeck &&
      (draft.whole || connection.state === "online") &&
      toggle(traits(rules).has_declaration ? "All 13" : "All ten", "whole"),
    traits(rules).has_declaration &&
      onDeck &&
      control([h("small", {}, "Cut"), draft.cut === JOKER ? "★" : shown(draft.cut ?? "?")], () =>
        askForCut(rules, draft, change),
      ),
    ...(traits(rules).has_declaration && !onDeck && player.name !== draft.out ? DROPS : []).map(
      ([drop, name, kind]) => {
        const isOn = dropOf(draft, player) === drop;
        const edit = () =>
          Object.assign(player, { drop: isOn ? undefined : drop, hand: { cards: [], typed: "" } });
        return control([name, " ", h("small", {}, kind)], () => change(edit), {
          "aria-pressed": String(isOn),
        });
      },
    ),
    rules.elimination &&
      draft.reopened &&
      control("Rejoin", () => change(() => Object.assign(player, { rejoin: !player.rejoin })), {
        "aria-pressed": String(Boolean(player.rejoin)),
      }),
    traits(rules).ends_by_knock && draft.out && toggle("Big gin", "big_gin"),
    rules.upcard_rules &&
      control([h("small", {}, "Upcard"), shown(draft.upcard ?? "?")], () =>
        askForUpcard(draft, change),
      ),
  ].filter((tool) => tool instanceof HTMLElement);
}

/** @type {(draft: Draft, change: Change) => void} */
export const askForUpcard = (draft, change) =>
  askForCard("Which was the upcard?", (upcard) => change(() => Object.assign(draft, { upcard })));

/** @type {(rules: Ruleset, draft: Draft, change: Change) => void} */
export const askForCut = (rules, draft, change) =>
  askForCard(
    "Which card was cut?",
    (cut) => change(() => Object.assign(draft, { cut })),
    rules.jokers > 0,
  );

/** @type {(question: string, answer: (card: string) => void, offersJoker?: boolean) => void} */
function askForCard(question, answer, offersJoker = false) {
  /** @param {string} card */
  const tap = (card) => {
    closeDialog();
    answer(card);
  };
  const joker = offersJoker && button("A joker", () => tap(JOKER));
  openDialog(question, joker, createDeck({ tap, drag() {} }).element);
}
