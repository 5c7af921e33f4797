/**
 * Everyone's total.
 *
 * @import { Standings } from "../scoring/standings.js"
 * @import { Game } from "../types.js"
 */

import { h, named } from "../../dom.js";
import { figure, gain } from "../../words.js";
import { names } from "../scoring/deal.js";
import { direction } from "../scoring/rules.js";
import { balances } from "../scoring/stakes.js";
import { bonuses, finalTotals, inFront, ranked } from "../scoring/standings.js";

const ONE_COLUMN_HOLDS = 5;
const ABSENCES = { playing: "", "sitting-out": "sitting out", left: "left" };

/**
 * The list of totals: in seating order while the game is on, and by rank once it is over.
 * @param {Game} game
 * @param {Standings} result
 */
export function standingsList(game, result) {
  const { outcome } = result;
  const { target, must_go_out } = game.ruleset;
  const [totals, sign] = [finalTotals(game, result), direction(game.ruleset)];
  const [best, gains] = [inFront(game, result), balances(game, result)];
  const seats = (outcome ? ranked(game, result) : game.seats).map((seat) => ({
    ...seat,
    total: totals.get(seat.name) ?? 0,
  }));

  const isCrowded = !outcome && seats.length > ONE_COLUMN_HOLDS;
  const items = seats.map(({ name, presence, total }) => {
    const leads = best.includes(name);
    const needs =
      target === null || sign < 0
        ? "leads"
        : total < target
          ? `needs ${target - total}`
          : must_go_out
            ? "must go out"
            : best.length > 1
              ? "level: play on"
              : "leads";
    const tags = [
      leads && tag(outcome ? "winner" : needs, "good"),
      !outcome && total < 0 && sign > 0 && tag("in the hole", "bad"),
      outcome && game.stake && tag(gain(gains.get(name) ?? 0)),
      ABSENCES[presence] && tag(ABSENCES[presence]),
    ];
    const extras = bonuses(game, result, name).map(([what, points]) => `${what}: +${points}`);
    const progress = { max: target, value: Math.max(0, total), "aria-label": `${name}’s progress` };
    return h(
      "li",
      { class: `standing ${leads ? "leads" : ""} ${presence === "playing" ? "" : "away"}` },
      h("span", { class: "who" }, named(name, isCrowded ? names(game) : undefined), tags),
      h("b", { class: `total ${total < 0 ? "negative" : ""}` }, figure(total)),
      !outcome && target !== null && h("progress", progress),
      extras.length > 0 &&
        h(
          "span",
          { class: "muted small" },
          [`Hands: ${figure(result.totals.get(name) ?? 0)}`, ...extras].join(" · "),
        ),
    );
  });
  const look = outcome ? "final" : isCrowded ? "crowded" : "";
  return h("ol", { class: `panel standings ${look}`, "aria-label": "Standings" }, items);
}

/** @param {string} text */
const tag = (text, look = "") => h("span", { class: `tag ${look}` }, text);
