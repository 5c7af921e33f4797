/**
 * Everyone's total, and what each has just got.
 *
 * @import { Child } from "../../dom.js"
 * @import { Standings } from "../scoring/standings.js"
 * @import { Game } from "../types.js"
 */

import { h, namedSide, tag, unseen } from "../../dom.js";
import { figure, gain, ordinal, signed } from "../../words.js";
import { names, scoresByTeam, sidesOf } from "../scoring/deal.js";
import { scoresIn } from "../scoring/formulas.js";
import { places, sidesInOrder } from "../scoring/places.js";
import { direction } from "../scoring/rules.js";
import { balances } from "../scoring/stakes.js";
import { bonuses, finalTotals, inFront, sumOf } from "../scoring/standings.js";
import { rejoining } from "../sync/rejoins.js";

const ONE_COLUMN_HOLDS = 7;
const ABSENCES = { playing: "", "sitting-out": "sitting out", left: "left" };

/**
 * Returns the totals: in seating order while the game is on, and by place once it is over.
 * @type {(game: Game, result: Standings, undo: Child) => Node}
 */
export function totalsPanel(game, result, undo) {
  const sides = result.outcome ? sidesInOrder(game, result) : sidesOf(game);
  const isCrowded =
    !result.outcome && sides.length > ONE_COLUMN_HOLDS && sides.flat().length === sides.length;
  const list = h(
    "ol",
    { class: isCrowded ? "standings crowded" : "standings", "aria-label": "Standings" },
    sides.map((side) => standing(game, result, side)),
  );
  const rounds = result.rows.length;
  const foot =
    rounds > 0 &&
    h(
      "div",
      { class: "after-round" },
      h("span", { class: "muted small" }, `After round ${rounds}`),
      undo,
    );
  return h("section", { class: "panel totals-panel" }, list, foot);
}

/** @type {(game: Game, name: string) => string} */
const absenceOf = (game, name) =>
  ABSENCES[game.seats.find((seat) => seat.name === name)?.presence ?? "playing"];

/** @type {(game: Game, result: Standings, side: string[]) => Node} */
function standing(game, result, side) {
  const { outcome, pool } = result;
  const { target } = game.ruleset;
  const total = sumOf(side, finalTotals(game, result));
  const isAlone = side.length === 1;
  const away = isAlone && absenceOf(game, side[0]);
  const tags = [
    away ? tag(away) : placeTag(game, result, side, total),
    away && outcome && placeTag(game, result, side, total),
  ];
  const paid = game.stake && isAlone && gain(sumOf(side, balances(game, result)));
  const parts = isAlone ? bonusesOf(game, result, side[0]) : partsOfTeam(game, result, side);
  const progress = {
    max: target,
    value: Math.max(0, total),
    "aria-label": `${side.join(" and ")}’s progress`,
  };
  const looks = [
    "standing",
    inFront(result).includes(side[0]) && "leads",
    (away || pool.out.has(side[0])) && "away",
  ];
  return h(
    "li",
    { class: looks.filter(Boolean).join(" ") },
    h("span", { class: "who" }, namedSide(side, names(game)), tags),
    h(
      "span",
      { class: "just-got" },
      outcome ? paid && [h("small", {}, "stake "), paid] : justGot(result, side),
    ),
    h("b", { class: total < 0 ? "total negative" : "total" }, figure(total)),
    !outcome && target !== null && h("progress", progress),
    parts.length > 0 && h("span", { class: "muted small" }, parts.join(" · ")),
  );
}

/** @type {(result: Standings, side: string[]) => Child} */
function justGot({ rows }, side) {
  const last = rows.at(-1);
  const scores = scoresIn(last?.round);
  const hasScore = side.some((name) => scores.has(name) && !last?.ignored.includes(name));
  return hasScore && [unseen("last round "), signed(sumOf(side, scores))];
}

/** @type {(game: Game, result: Standings, name: string) => string[]} */
function bonusesOf(game, result, name) {
  const added = bonuses(game, result, name).map(([what, points]) => `${what}: +${points}`);
  return added.length ? [`Hands: ${figure(result.totals.get(name) ?? 0)}`, ...added] : [];
}

/** @type {(game: Game, result: Standings, side: string[]) => string[]} */
const partsOfTeam = (game, result, side) =>
  side.flatMap((name) => {
    const own = !scoresByTeam(game) && figure(result.totals.get(name) ?? 0);
    const paid = result.outcome && game.stake && gain(balances(game, result).get(name) ?? 0);
    const notes = [absenceOf(game, name), paid].filter(Boolean).join(", ");
    return own || notes ? [name, own, notes && `(${notes})`].filter(Boolean).join(" ") : [];
  });

/** @type {(game: Game, result: Standings, side: string[], total: number) => Node | false} */
function placeTag(game, result, side, total) {
  const { target, must_go_out, elimination } = game.ruleset;
  const front = inFront(result);
  const isInFront = front.includes(side[0]);
  if (result.outcome) {
    if (isInFront) return tag("winner", "good");
    const placeOf = places(game, result);
    const place = placeOf.get(side[0]);
    if (place === undefined) return false;
    // Places count players, by which the second of three pairs would be third.
    const ahead = sidesOf(game).filter(([first]) => (placeOf.get(first) ?? place) < place);
    return tag(ordinal(ahead.length + 1));
  }
  if (result.pool.out.has(side[0]))
    return tag(rejoining(game).includes(side[0]) ? "rejoins" : "out");
  if (elimination && target) return tag(`${target - total} to out`, isInFront ? "good" : "");
  if (!isInFront) return false;
  if (target === null || direction(game.ruleset) < 0) return tag("leads", "good");
  if (total < target) return tag(`needs ${target - total}`, "good");
  if (must_go_out) return tag("must go out", "good");
  return tag(front.length > side.length ? "tie: play on" : "leads", "good");
}
