/**
 * Asks for the facts of a round as a whole: who went out, a card that was turned up, the wild rank.
 *
 * @import { Extra, Ruleset } from "../types.js"
 * @import { LiveRound } from "./live-round.js"
 */

import { JOKER } from "../../cards.js";
import { h } from "../../dom.js";
import { ROUND_EXTRAS } from "../presets.js";
import { isAsked } from "../scoring/extras.js";
import { ranksIn, whoFinished } from "../scoring/rules.js";
import { choice, closeDialog, openDialog } from "../ui/dialog.js";
import { nameChoices } from "../ui/form.js";
import { deckView } from "./deck.js";
import { changeFacts } from "./editing.js";

/** @type {(rules: Ruleset, players: string[], answer: (out: string | null) => void, nobody?: string) => void} */
export function askWhoWentOut(rules, players, answer, nobody = "Nobody") {
  openDialog(whoFinished(rules), () => [
    nameChoices(players, answer),
    choice(nobody, () => answer(null)),
  ]);
}

/** @type {(live: LiveRound, then?: () => void) => void} */
export function askForFinisher(live, then) {
  askWhoWentOut(
    live.rules,
    live.players.map(({ name }) => name),
    (out) => {
      changeFacts(live, { out });
      then?.();
    },
  );
}

/**
 * Returns a card that the score needs, and that has not been given.
 * @type {(live: LiveRound) => Extra<string> | undefined}
 */
export function missingCard({ rules, players, facts, draft, owner }) {
  const own = players.filter(({ name }) => name === (owner ?? name));
  const hasCards = own.some(({ hand, table }) => hand.cards.length + table.cards.length > 0);
  const isKnocked = Boolean(facts.out) && draft.mode !== "scores";
  return ROUND_EXTRAS.find(
    (extra) =>
      extra.is_card &&
      isAsked(rules, extra) &&
      !facts[extra.key] &&
      (extra.values_cards ? hasCards : isKnocked),
  );
}

/** @type {(live: LiveRound, extra: Extra<string>, then?: () => void) => void} */
export function askForCard(live, { key, prompt, values_cards }, then) {
  const rules = live.game.ruleset;
  /** @param {string} card */
  function tap(card) {
    closeDialog();
    changeFacts(live, { [key]: card });
    then?.();
  }
  openDialog(prompt, () => [
    values_cards && rules.jokers > 0 && choice("A joker", () => tap(JOKER)),
    deckView(rules, () => ({}), { tap, drag() {} }),
  ]);
}

/** @param {LiveRound} live */
export function askForWildRank(live) {
  /** @type {(label: string, wild: string | null) => Node} */
  const option = (label, wild) =>
    choice(label, () => changeFacts(live, { wild }), wild === live.facts.wild ? "primary" : "");
  openDialog(`What is wild in round ${live.number}?`, () =>
    h(
      "div",
      { class: "row" },
      ranksIn(live.rules).map((rank) => option(rank, rank)),
      option("No rank", null),
    ),
  );
}
