/**
 * Asks the players where an ace lies.
 *
 * @import { TabledAce } from "../scoring/aces.js"
 * @import { LiveRound } from "./live-round.js"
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
import { SMALLEST_SET } from "../scoring/melds.js";
import { cardValue } from "../scoring/rules.js";
import { choice, openDialog } from "../ui/dialog.js";
import { change } from "./editing.js";
import { tablesText } from "./live-round.js";

const LABELS = { low: "Low, below a 2", high: "High, or in a set" };

/**
 * Asks about the first of these aces. If its player has three, one tap can make them all a set.
 * @param {LiveRound} live
 * @param {TabledAce[]} aces
 * @param {(rest: TabledAce[]) => void} then Is given the aces that are still unanswered.
 */
export function askAboutAce(live, aces, then) {
  const [ace] = aces;
  const own = aces.filter(({ name }) => name === ace.name);
  /** @type {(answered: TabledAce[], mark: string) => () => void} */
  const answer = (answered, mark) => () => {
    const tables = tablesText(live);
    change(live, (draft) => {
      draft.answers.push(
        ...answered.map(({ name, card, copy }) => ({ name, card, copy, mark, tables })),
      );
    });
    then(aces.filter((one) => !answered.includes(one)));
  };
  openDialog(`Where does ${ace.name}’s ${ace.copy ? "other " : ""}${shown(ace.card)} lie?`, () =>
    h(
      "div",
      { class: "stack tight" },
      own.length >= SMALLEST_SET &&
        choice(`All ${own.length} aces are one set`, answer(own, "high"), "primary large"),
      Object.entries(LABELS).map(([mark, label]) =>
        choice(
          `${label}: ${cardValue(live.rules, `${ace.card}:${mark}`)}`,
          answer([ace], mark),
          "primary large",
        ),
      ),
    ),
  );
}
