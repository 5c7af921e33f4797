/**
 * The tools that only some rummies need: jokers, aces, whole hands and the extras.
 *
 * @import { Child } from "../../dom.js"
 * @import { Entry, Extra, Game, Ruleset } from "../types.js"
 * @import { Draft } from "./draft.js"
 */

import { JOKER, shown } from "../../cards.js";
import { button, h, named } from "../../dom.js";
import { ROUND_EXTRAS } from "../presets.js";
import { tabledAces } from "../scoring/aces.js";
import { isAsked, waysWithoutHand } from "../scoring/extras.js";
import { traits, whoFinished } from "../scoring/rules.js";
import { connection } from "../sync/server.js";
import { choice, closeDialog, openDialog } from "../ui/dialog.js";
import { askAboutAces } from "./aces.js";
import { createDeck } from "./deck.js";
import { currentPlayer, insteadOfHand, toRound } from "./draft.js";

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
  /** @type {(label: Child, isOn: unknown, edit: () => void) => HTMLElement} */
  const toggle = (label, isOn, edit) =>
    control(label, () => change(edit), { "aria-pressed": String(Boolean(isOn)) });
  /** @param {(typeof ROUND_EXTRAS)[number]} extra Only whoever went out can earn a tick. */
  const roundTool = (extra) => {
    const value = draft[extra.key];
    const flip = () => Object.assign(draft, { [extra.key]: !value });
    if (!extra.is_card) return draft.out && toggle(extra.label, value, flip);
    const face = value === JOKER ? "★" : shown(String(value ?? "?"));
    const ask = () => askForCard(rules, extra, draft, change);
    return (onDeck || !extra.values_cards) && control([h("small", {}, extra.label), face], ask);
  };
  /** @param {{name: string, way: Entry}} instead */
  const insteadTool = ({ name, way }) => {
    const [isOn, [first, ...rest]] = [nameOfInstead(rules, draft) === name, name.split(" ")];
    return toggle([first, " ", h("small", {}, rest.join(" "))], isOn, () =>
      Object.assign(player, { instead: isOn ? undefined : way, hand: { cards: [], typed: "" } }),
    );
  };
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
    traits(rules).has_showdown &&
      onDeck &&
      (draft.whole || connection.state === "online") &&
      toggle(traits(rules).has_declaration ? "All 13" : "All ten", draft.whole, () =>
        Object.assign(draft, { whole: !draft.whole }),
      ),
    ...ROUND_EXTRAS.filter((extra) => isAsked(rules, extra)).map(roundTool),
    ...(onDeck || player.name === draft.out ? [] : waysWithoutHand(rules)).map(insteadTool),
    rules.elimination &&
      draft.reopened &&
      toggle("Rejoin", player.rejoin, () => Object.assign(player, { rejoin: !player.rejoin })),
  ].filter((tool) => tool instanceof HTMLElement);
}

/** @type {(rules: Ruleset, draft: Draft) => string | undefined} For the current player. */
export function nameOfInstead(rules, draft) {
  const given = JSON.stringify(insteadOfHand(draft, currentPlayer(draft)));
  return waysWithoutHand(rules).find(({ way }) => JSON.stringify(way) === given)?.name;
}

/** @type {(rules: Ruleset, draft: Draft) => Extra<string> | undefined} One that the score needs. */
export function missingCard(rules, draft) {
  const hasCards = draft.players.some(
    ({ name, hand, table }) =>
      name === (draft.owner ?? name) && hand.cards.length + table.cards.length,
  );
  return ROUND_EXTRAS.find(
    (extra) =>
      extra.is_card &&
      isAsked(rules, extra) &&
      !draft[extra.key] &&
      (extra.values_cards ? hasCards : draft.out && draft.mode !== "scores"),
  );
}

/** @type {(rules: Ruleset, extra: Extra<string>, draft: Draft, change: Change) => void} */
export function askForCard(rules, { key, prompt, values_cards }, draft, change) {
  /** @param {string} card */
  const tap = (card) => {
    closeDialog();
    change(() => Object.assign(draft, { [key]: card }));
  };
  const joker = values_cards && rules.jokers > 0 && button("A joker", () => tap(JOKER));
  openDialog(prompt, joker, createDeck({ tap, drag() {} }).element);
}

/** @type {(rules: Ruleset, draft: Draft, change: Change) => void} */
export function askWhoWentOut(rules, draft, change) {
  /** @type {(label: Child, out: string | null) => Node} */
  const option = (label, out) => choice(label, () => change(() => Object.assign(draft, { out })));
  const options = draft.players.map(({ name }) => option(named(name), name));
  openDialog(whoFinished(rules), h("div", { class: "names" }, options, option("Nobody", null)));
}
