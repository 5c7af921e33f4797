/**
 * Where a low ace has its own value, the pad marks each tabled ace low or high, so that it scores
 * as the server will. It asks the player only about aces that the other cards do not settle.
 *
 * @import { Ruleset } from "../types.js"
 * @import { Draft, Player } from "./draft.js"
 */

import { rankOf, shown, suitOf } from "../../cards.js";
import { h } from "../../dom.js";
import { cardValue, isWild, traits } from "../scoring/rules.js";
import { choice, openDialog } from "../ui/dialog.js";

/** @type {(rules: Ruleset, player: Player) => string[]} */
export const tabledAces = (rules, { table }) =>
  traits(rules).counts_tables && (rules.low_ace ?? rules.values[0]) !== rules.values[0]
    ? table.cards.filter((card) => rankOf(card) === "A" && !isWild(rules, card))
    : [];

/**
 * @param {Ruleset} rules
 * @param {string} ace
 * @param {string[]} cards
 * @returns {string[]} The ways that it can lie among these cards.
 */
function ways(rules, ace, cards) {
  const naturals = cards.filter((card) => !isWild(rules, card));
  /** @type {(found: number) => boolean} */
  const enough = (found) => found + cards.length - naturals.length >= 2;
  /** @param {string[]} ranks */
  const run = (...ranks) =>
    enough(ranks.filter((rank) => naturals.includes(rank + suitOf(ace))).length);
  const set = enough(naturals.filter((card) => rankOf(card) === "A").length - 1);
  const high =
    set || (rules.aces !== "low" && run("K", "Q")) || (rules.aces === "around" && run("K", "2"));
  return [rules.aces !== "high" && run("2", "3") ? "low" : "", high ? "high" : ""].filter(Boolean);
}

/**
 * @param {Ruleset} rules
 * @param {Draft} draft
 * @param {Player} player
 * @returns {(string | undefined)[]} For each of the player's aces, its mark if that is settled.
 */
export function aceMarks(rules, draft, player) {
  const own = player.table.cards;
  const aces = tabledAces(rules, player);
  const answers = player.aces?.table === own.join() ? player.aces.marks : [];
  const isUnknown = draft.players.some(({ table, score }) =>
    Number.parseInt(table.typed || score, 10),
  );
  return aces.map((ace, index) => {
    const anywhere = ways(
      rules,
      ace,
      draft.players.flatMap(({ table }) => table.cards),
    );
    const beside = ways(
      rules,
      ace,
      own.filter((card) => !isWild(rules, card)),
    );
    const isTwin = aces.indexOf(ace) !== aces.lastIndexOf(ace);
    const possible = isUnknown ? ["low", "high"] : anywhere;
    const settled = beside.length === 1 && !isTwin ? beside : possible;
    return answers[index] ?? (settled.length > 1 ? undefined : (settled[0] ?? "high"));
  });
}

/**
 * @param {Ruleset} rules
 * @param {Player} player
 * @param {(string | undefined)[]} marks Each missing mark is asked for in its own dialog.
 * @param {(aces: Player["aces"]) => void} done
 */
export function askAboutAces(rules, player, marks, done) {
  const index = marks.indexOf(undefined);
  if (index < 0) return done({ table: player.table.cards.join(), marks });
  const ace = tabledAces(rules, player)[index];
  const options = Object.entries({ low: "Low, below a 2", high: "High, or in a set" }).map(
    ([mark, label]) => {
      const answered = marks.map((old, at) => (at === index ? mark : old));
      const answer = () => askAboutAces(rules, player, answered, done);
      return choice(`${label}: ${cardValue(rules, `${ace}:${mark}`)}`, answer, "primary large");
    },
  );
  openDialog(
    `Where does ${player.name}’s ${shown(ace)} lie?`,
    h("div", { class: "stack tight" }, options),
  );
}
