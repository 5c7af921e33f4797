/**
 * Asks the players where an ace lies, and remembers their answers while the cards allow them.
 *
 * @import { TabledAce } from "../scoring/aces.js"
 * @import { Round, Ruleset } from "../types.js"
 * @import { Draft } from "./draft.js"
 *
 * @typedef {object} Answer
 * @property {string} name
 * @property {string} card
 * @property {number} copy
 * @property {string} mark
 * @property {string} tables Every table as it was when the answer was given.
 */

import { shown } from "../../cards.js";
import { h } from "../../dom.js";
import { tabledAces } from "../scoring/aces.js";
import { cardValue } from "../scoring/rules.js";
import { choice, openDialog } from "../ui/dialog.js";

const LABELS = { low: "Low, below a 2", high: "High, or in a set" };

/** @param {Draft} draft */
const tablesText = ({ players }) => players.flatMap(({ table }) => table.cards).join();

/**
 * An answer against the cards holds too, until they change, since the players have the last word.
 * @type {(draft: Draft, ace: TabledAce) => string | undefined}
 */
export function answerFor(draft, { name, card, copy, ways }) {
  const answer = draft.answers?.findLast(
    (one) => one.name === name && one.card === card && one.copy === copy,
  );
  if (answer && (ways.includes(answer.mark) || answer.tables === tablesText(draft)))
    return answer.mark;
}

/** @type {(draft: Draft, ace: TabledAce, mark: string) => Answer} */
const answer = (draft, { name, card, copy }, mark) => ({
  name,
  card,
  copy,
  mark,
  tables: tablesText(draft),
});

/**
 * The marks in a saved round that a player chose. The cards settled the others, and may again.
 * @type {(rules: Ruleset, round: Round, draft: Draft) => Answer[]}
 */
export const answersIn = (rules, round, draft) =>
  tabledAces(rules, round).flatMap((ace) =>
    ace.mark && ace.ways.join() !== ace.mark ? answer(draft, ace, ace.mark) : [],
  );

/**
 * Asks about each of these aces in a dialog of its own.
 * @param {Ruleset} rules
 * @param {Draft} draft
 * @param {TabledAce[]} aces
 * @param {(edit: () => void) => void} change
 * @param {Answer[]} [given]
 */
export function askAboutAces(rules, draft, [ace, ...others], change, given = []) {
  if (!ace)
    return change(() => Object.assign(draft, { answers: [...(draft.answers ?? []), ...given] }));
  const options = Object.entries(LABELS).map(([mark, label]) => {
    const next = () =>
      askAboutAces(rules, draft, others, change, [...given, answer(draft, ace, mark)]);
    return choice(`${label}: ${cardValue(rules, `${ace.card}:${mark}`)}`, next, "primary large");
  });
  openDialog(
    `Where does ${ace.name}’s ${ace.copy ? "other " : ""}${shown(ace.card)} lie?`,
    h("div", { class: "stack tight" }, options),
  );
}
