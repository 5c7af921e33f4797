/**
 * The rounds so far, newest first, and undoing the last.
 *
 * @import { Draft } from "../entry/draft.js"
 * @import { Row, Standings } from "../scoring.js"
 * @import { Game } from "../types.js"
 */

import { figure, signed } from "../../words.js";
import { confirmThen } from "../dialog.js";
import { button, clipped, h } from "../dom.js";
import { reopenDraft } from "../entry/draft.js";
import { enterRound } from "../navigation.js";
import { sendEvent } from "../outbox.js";
import { names } from "../scoring.js";

const MOST_ROWS = 50;

/**
 * @param {Game} game
 * @param {Standings} result
 * @param {Draft | null} draft
 * @param {boolean} mayUndo
 */
export function roundsSoFar(game, { rows }, draft, mayUndo) {
  const last = game.rounds.at(-1);
  if (!last) return null;
  const undo = () => {
    sendEvent(game.id, { type: "void", round: last.id });
    reopenDraft(game, last, { after: game.rounds.at(-2)?.id ?? null });
    enterRound();
  };
  const verb = `Undo round ${rows.length}`;
  const askFirst = () => confirmThen(`${verb}?`, "It replaces the half-entered round.", verb, undo);
  const flags = last.flags.filter((flag) => flag.code !== "after_finish");
  const header = names(game).map((name) => h("th", { scope: "col" }, clipped(name)));
  const table = h(
    "table",
    { class: `sheet ${header.length > 5 ? "crowded" : ""}` },
    h("thead", {}, h("tr", {}, h("th", {}, h("span", { class: "unseen" }, "Round")), header)),
    h(
      "tbody",
      {},
      rows
        .slice(-MOST_ROWS)
        .map((row) => sheetRow(game, row, rows.indexOf(row) + 1))
        .reverse(),
    ),
  );
  return [
    h(
      "div",
      { class: "row apart" },
      h("h2", {}, "Rounds"),
      mayUndo && button(verb, draft ? askFirst : undo, "quiet"),
    ),
    ...flags.map((flag) =>
      h("p", { class: "notice small" }, `Round ${rows.length}: ${flag.message}`),
    ),
    h("section", { class: "panel sheet-frame", tabindex: 0, "aria-label": "Rounds" }, table),
    h("a", { class: "button", href: `/games/${game.id}` }, "Score sheet with all the cards"),
  ];
}

/**
 * @param {Game} game
 * @param {Row} row
 * @param {number} number
 */
function sheetRow(game, { round, totals, counted }, number) {
  const scores = new Map(Object.entries(round.scores));
  const cells = names(game).map((name) => {
    const score = scores.get(name);
    if (score === undefined) {
      return h("td", { class: "muted" }, "·", h("span", { class: "unseen" }, "sat out"));
    }
    const total = counted && h("small", {}, figure(totals.get(name) ?? 0));
    return h("td", {}, h("b", { class: score < 0 && "negative" }, signed(score)), total);
  });
  const flag = h("span", { class: "problem", role: "img", "aria-label": "flagged" }, " ⚑");
  const heading = h("th", { scope: "row" }, number, round.flags.length > 0 && flag);
  return h("tr", { class: !counted && "uncounted" }, heading, cells);
}
