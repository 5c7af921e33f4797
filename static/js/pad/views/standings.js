/**
 * Everyone's total.
 *
 * @import { Standings } from "../scoring/standings.js"
 * @import { Game } from "../types.js"
 */

import { h, namedSide } from "../../dom.js";
import { figure, gain, ordinal } from "../../words.js";
import { names, sidesOf } from "../scoring/deal.js";
import { places, sidesInOrder } from "../scoring/places.js";
import { direction } from "../scoring/rules.js";
import { balances } from "../scoring/stakes.js";
import { bonuses, finalTotals, inFront, sumOf } from "../scoring/standings.js";
import { rejoining } from "../sync/dealt-in.js";

const ONE_COLUMN_HOLDS = 5;
const ABSENCES = { playing: "", "sitting-out": "sitting out", left: "left" };

/**
 * The list of totals: in seating order while the game is on, and by rank once it is over.
 * @param {Game} game
 * @param {Standings} result
 */
export function standingsList(game, result) {
  const { outcome, pool } = result;
  const { target } = game.ruleset;
  const [totals, gains] = [finalTotals(game, result), balances(game, result)];
  const sides = outcome ? sidesInOrder(game, result) : sidesOf(game);
  const isCrowded =
    !outcome && sides.length > ONE_COLUMN_HOLDS && sides.flat().length === sides.length;
  /** @param {string} name */
  const absence = (name) =>
    ABSENCES[game.seats.find((seat) => seat.name === name)?.presence ?? "playing"];

  const items = sides.map((side) => {
    const [total, isAlone] = [sumOf(side, totals), side.length === 1];
    const away = isAlone && absence(side[0]);
    const tags = [
      placeTag(game, result, side, total),
      !outcome && total < 0 && direction(game.ruleset) > 0 && tag("in the hole", "bad"),
      outcome && game.stake && isAlone && tag(gain(sumOf(side, gains))),
      away && tag(away),
    ];
    const extras = bonuses(game, result, side[0]).map(([what, points]) => `${what}: +${points}`);
    /** @param {string} name */
    const partOf = (name) => {
      const notes = [absence(name), outcome && game.stake && gain(gains.get(name) ?? 0)].filter(
        Boolean,
      );
      return `${name} ${figure(totals.get(name) ?? 0)}${notes.length ? ` (${notes.join(", ")})` : ""}`;
    };
    const parts = isAlone
      ? extras.length
        ? [`Hands: ${figure(sumOf(side, result.totals))}`, ...extras]
        : []
      : side.map(partOf);
    const progress = {
      max: target,
      value: Math.max(0, total),
      "aria-label": `${side.join(" and ")}’s progress`,
    };
    const looks = [
      inFront(result).includes(side[0]) && "leads",
      (away || pool.out.has(side[0])) && "away",
    ];
    return h(
      "li",
      { class: ["standing", ...looks.filter(Boolean)].join(" ") },
      h("span", { class: "who" }, namedSide(side, isCrowded ? names(game) : undefined), tags),
      h("b", { class: `total ${total < 0 ? "negative" : ""}` }, figure(total)),
      !outcome && target !== null && h("progress", progress),
      parts.length > 0 && h("span", { class: "muted small" }, parts.join(" · ")),
    );
  });
  const look = outcome ? "final" : isCrowded ? "crowded" : "";
  return h("ol", { class: `panel standings ${look}`, "aria-label": "Standings" }, items);
}

/** @type {(game: Game, result: Standings, side: string[], total: number) => Node | false} */
function placeTag(game, result, side, total) {
  const { target, must_go_out, elimination } = game.ruleset;
  const front = inFront(result);
  if (result.outcome) {
    const place = places(game, result).get(side[0]);
    return front.includes(side[0])
      ? tag("winner", "good")
      : place !== undefined && tag(ordinal(place));
  }
  if (result.pool.out.has(side[0]))
    return tag(rejoining(game).includes(side[0]) ? "rejoins" : "out");
  if (elimination && target)
    return tag(`${target - total} to out`, front.includes(side[0]) ? "good" : "");
  if (!front.includes(side[0])) return false;
  if (target === null || direction(game.ruleset) < 0) return tag("leads", "good");
  if (total < target) return tag(`needs ${target - total}`, "good");
  return tag(
    must_go_out ? "must go out" : front.length > side.length ? "level: play on" : "leads",
    "good",
  );
}

/** @param {string} text */
const tag = (text, look = "") => h("span", { class: `tag ${look}` }, text);
