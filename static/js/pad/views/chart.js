/**
 * The totals of a finished game, round by round, as lines.
 *
 * @import { Standings } from "../scoring/standings.js"
 * @import { Game } from "../types.js"
 */

import { h, namedSide, svg } from "../../dom.js";
import { figure } from "../../words.js";
import { names } from "../scoring/deal.js";
import { sidesInOrder } from "../scoring/places.js";
import { sumOf } from "../scoring/standings.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [320, 170, 40, 10];
const COLOURS = ["sea", "coral", "plum", "moss"];
const DASHES = ["none", "7 4", "1 5"];

/** @param {number} nth */
const lineLook = (nth) => ({
  class: `line ${COLOURS[nth % COLOURS.length]}`,
  "stroke-dasharray": DASHES[Math.floor(nth / COLOURS.length)],
});

/** @type {(game: Game, result: Standings) => Node | false} */
export function chart(game, result) {
  const rows = result.rows.filter(({ counted }) => counted);
  if (rows.length < 2) return false;
  const sides = sidesInOrder(game, result);
  const starts = new Map(
    game.seats.map((seat) => [seat.name, seat.joined_at ? 0 : seat.starting_score]),
  );
  const lines = sides.map((side) => {
    const joinedAt = Math.min(
      ...game.seats.filter(({ name }) => side.includes(name)).map(({ joined_at }) => joined_at),
    );
    const points = rows.flatMap(({ round, totals }, index) =>
      round.position >= joinedAt ? [[index + 1, sumOf(side, totals)]] : [],
    );
    return joinedAt ? points : [[0, sumOf(side, starts)], ...points];
  });
  const totals = lines.flat().map(([, total]) => total);
  const [least, most] = [
    totals.reduce((a, b) => Math.min(a, b), 0),
    totals.reduce((a, b) => Math.max(a, b), 1),
  ];
  /** @param {number} round */
  const x = (round) => LEFT + (round / rows.length) * (WIDTH - LEFT - MARGIN);
  /** @param {number} total */
  const y = (total) => MARGIN + ((most - total) / (most - least)) * (HEIGHT - 2 * MARGIN);
  /** @param {number} total */
  const level = (total) => [
    svg("path", { class: "level", d: `M${LEFT} ${y(total)}H${WIDTH - MARGIN}` }),
    svg("text", { x: LEFT - 6, y: y(total) + 4 }, figure(total)),
  ];
  const drawn = lines.map((points, nth) =>
    svg("polyline", {
      ...lineLook(nth),
      points: points.map(([round, total]) => `${x(round)},${y(total)}`).join(" "),
    }),
  );
  const key = sides.map((side, nth) =>
    h(
      "li",
      {},
      svg(
        "svg",
        { viewBox: "0 0 24 24", "aria-hidden": "true" },
        svg("path", { ...lineLook(nth), d: "M1 12H23" }),
      ),
      namedSide(side, names(game)),
    ),
  );
  const picture = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": "The totals, round by round",
  };
  return h(
    "figure",
    { class: "panel totals-chart" },
    svg("svg", picture, level(0), level(most), drawn.reverse()),
    h("ul", { class: "row" }, key),
  );
}
