/**
 * The rounds so far, newest first. Each score opens its receipt.
 *
 * @import { Row, Standings } from "../scoring/standings.js"
 * @import { Game } from "../types.js"
 */

import { button, h, namedSide, unseen } from "../../dom.js";
import { counted, figure, listed, namesNeedUpending, signed } from "../../words.js";
import { names, scoresByTeam, sidesOf } from "../scoring/deal.js";
import { flagsOf } from "../scoring/flags.js";
import { scoresIn } from "../scoring/formulas.js";
import { openDisputes, sumOf } from "../scoring/standings.js";
import { HAS_SCOREBOOK } from "../sync/site.js";
import { openDialog } from "../ui/dialog.js";
import { openReceipt } from "./receipt.js";
import { isCorrected } from "./versions.js";

const MOST_ROWS = 200;
const MOST_NAMED = 5;
// The pad works these out afresh, as an edit that is not sent yet may have changed them.
const OF_THE_GAME = ["after_finish", "eliminated", "late_rejoin"];

/** @type {(game: Game, result: Standings) => Node[]} */
export function scoreSheet(game, { rows }) {
  const frame = { class: "sheet-frame panel", role: "region", "aria-label": "Rounds" };
  const advice =
    game.access === "watch"
      ? "Tap a score to see how it came about."
      : "Tap a score to see it, edit it or dispute it.";
  return [
    ...remarks(game, rows).map((text) => h("p", { class: "notice small" }, text)),
    h("div", frame, sheetTable(game, rows)),
    h("p", { class: "muted small centred" }, advice),
  ];
}

/**
 * @param {Game} game
 * @param {Row[]} rows
 */
function sheetTable(game, rows) {
  const header = sidesOf(game).map((side) =>
    h("th", { scope: "col" }, namedSide(side, names(game))),
  );
  const shown = rows.slice(-MOST_ROWS).map((row) => sheetRow(game, row, rows.lastIndexOf(row) + 1));
  return h(
    "table",
    { class: `sheet ${namesNeedUpending(sidesOf(game).map(([first]) => first)) ? "crowded" : ""}` },
    h("thead", {}, h("tr", {}, h("th", {}, unseen("Round")), header)),
    h("tbody", {}, shown.reverse()),
  );
}

/** @type {(game: Game, rows: Row[]) => string[]} */
function remarks(game, rows) {
  /** @param {Row} row */
  const faults = ({ round, warnings }) => [
    ...flagsOf(game.ruleset, round)
      .filter(({ code }) => !OF_THE_GAME.includes(code))
      .map(({ message }) => message),
    ...warnings,
  ];
  const earlier = rows
    .slice(0, -1)
    .flatMap((row, index) => (faults(row).length ? `${index + 1}` : []));
  const uncounted = rows.filter((row) => !row.counted).length;
  return [
    ...faults(rows[rows.length - 1]).map((fault) => `Round ${rows.length}: ${fault}`),
    earlier.length > 0 &&
      `Flagged earlier: round ${listed(earlier.slice(-MOST_NAMED))}. Tap a score there to see why.`,
    uncounted > 0 && `Not counted, as the game was already over: ${counted(uncounted, "round")}.`,
  ].filter((remark) => remark !== false);
}

/**
 * @param {Game} game
 * @param {Row} row
 * @param {number} number
 */
function sheetRow(game, row, number) {
  const { round, totals } = row;
  const scores = scoresIn(round);
  const disputes = openDisputes(game).filter((dispute) => dispute.round === round.id);
  const cells = sidesOf(game).map((side) => {
    const score = side.some((name) => scores.has(name)) ? sumOf(side, scores) : undefined;
    const disputed = disputes.some(({ player }) => player === null || side.includes(player));
    const total = row.counted && h("small", {}, figure(sumOf(side, totals)));
    const backAt = row.rejoined.get(side[0])?.backAt;
    const rejoin =
      backAt !== undefined && h("small", { class: "rejoin" }, `back at ${figure(backAt)}`);
    const face =
      score === undefined
        ? ["·", unseen("sat out")]
        : [rejoin, h("b", { class: score < 0 && "negative" }, signed(score)), total];
    /** @param {string} name */
    const part = (name) =>
      button(`${name}: ${scores.has(name) ? signed(scores.get(name) ?? 0) : "sat out"}`, () =>
        openReceipt(game, round, name),
      );
    const holder =
      side.find((name) => scores.get(name)) ?? side.find((name) => scores.has(name)) ?? side[0];
    const hasOneReceipt = side.length === 1 || scoresByTeam(game);
    const onclick = () =>
      hasOneReceipt
        ? openReceipt(game, round, holder)
        : openDialog(`Round ${number}`, () => side.map(part));
    const open = h("button", { type: "button", onclick }, face, disputed && unseen("disputed"));
    return h(
      "td",
      { class: disputed ? "disputed" : row.ignored.includes(side[0]) && "uncounted" },
      open,
    );
  });
  const marks = [
    flagsOf(game.ruleset, round).length + row.warnings.length > 0 && mark("⚑", "flagged"),
    HAS_SCOREBOOK && round.unsent && mark("↑", "on this phone only"),
    isCorrected(round) && mark("✎", "corrected"),
  ];
  const heading = h("th", { scope: "row" }, number, h("div", { class: "marks" }, marks));
  return h("tr", { class: !row.counted && "uncounted", "data-key": round.id }, heading, cells);
}

/** @type {(symbol: string, meaning: string) => Node} */
const mark = (symbol, meaning) => h("span", { role: "img", "aria-label": meaning }, symbol);
