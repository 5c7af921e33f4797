/**
 * What a change does, before and after.
 *
 * @import { Entry, Extra, Game, Round } from "../types.js"
 */

import { allShown, asScored, cardFace, cardsIn } from "../../cards.js";
import { h, named } from "../../dom.js";
import { capitalised, counted, figure, listed, signed } from "../../words.js";
import { ENTRY_EXTRAS, ROUND_EXTRAS } from "../presets.js";
import { byScorer, names, scorerName, scorerNames } from "../scoring/deal.js";
import { finisher, hasWholeHands, played, scoresIn } from "../scoring/formulas.js";
import { standings, whoWins } from "../scoring/standings.js";

/** @typedef {string | string[]} Value Words, or cards. */

/**
 * @param {Game} game
 * @param {Round} before
 * @param {Round} after
 */
export function differences(game, before, after) {
  /** @type {[string, Value, Value][]} */
  const facts = [["Went out", finisher(before) ?? "nobody", finisher(after) ?? "nobody"]];
  if (after.wild !== undefined)
    facts.push(["Wild rank", before.wild ?? "none", after.wild ?? "none"]);
  for (const extra of ROUND_EXTRAS) {
    facts.push([extra.label, extraIn(extra, before), extraIn(extra, after)]);
  }
  const entries = names(game).flatMap((name) =>
    entryDifferences(
      scorerName(game, name),
      played(marked(before)).get(name),
      played(marked(after)).get(name),
    ),
  );
  return [...entries, ...linesFor(facts)];
}

/** @type {(name: string, before: Entry | undefined, after: Entry | undefined) => Node[]} */
export function entryDifferences(name, before, after) {
  const [was, now] = [before, after].map(parts);
  return linesFor(Object.keys(was).map((part) => [`${name}’s ${part}`, was[part], now[part]]));
}

/** @param {Entry} entry */
export const entryInWords = (entry) =>
  Object.entries(parts(entry))
    .filter(([part, value]) => value !== parts({})[part])
    .map(
      ([part, value]) => `${capitalised(part)}: ${Array.isArray(value) ? allShown(value) : value}.`,
    )
    .join(" ") || "No cards.";

/** @param {[string, Value, Value][]} compared */
function linesFor(compared) {
  /** @param {Value} value */
  const key = (value) => [value].flat().map(asScored).sort().join();
  return compared
    .filter(([, was, now]) => key(was) !== key(now))
    .map(([subject, was, now]) =>
      h(
        "p",
        { class: "difference" },
        h("span", {}, subject),
        side(was, now, "gone"),
        " → ",
        side(now, was, "new"),
      ),
    );
}

/** @type {(extra: Extra<string>, holder: Round | Entry) => Value} */
function extraIn({ key, is_card, choices }, holder) {
  const value = Reflect.get(holder, key);
  if (!is_card && !choices.length) return value ? "yes" : "no";
  return value ? (is_card ? [value] : value) : "nothing";
}

/**
 * Returns the round with any aces marked as they were settled.
 * @param {Round} round
 */
const marked = (round) => (hasWholeHands(round) ? round : (round.settled ?? round));

/**
 * @param {Entry | undefined} entry
 * @returns {Record<string, Value>}
 */
function parts(entry) {
  const [table, hand] = /** @type {const} */ (["table", "hand"]).map((name) => {
    const [cards, points] = [cardsIn(entry?.[name]), entry?.[`${name}_points`]];
    return cards.length ? cards : points === undefined ? "nothing" : counted(points, "point");
  });
  return {
    round: entry ? "played" : "sat out",
    table,
    hand,
    "whole hand": entry?.cards ? cardsIn(entry.cards) : "nothing",
    ...Object.fromEntries(
      ENTRY_EXTRAS.map((extra) => [extra.label.toLowerCase(), extraIn(extra, entry ?? {})]),
    ),
    "typed score": entry?.score === undefined ? "nothing" : figure(entry.score),
    "bonus or penalty": entry?.adjust ? signed(entry.adjust) : "nothing",
    note: entry?.note || "nothing",
  };
}

/**
 * Returns one side of a difference. The cards that the other side lacks get the class `look`.
 * @param {Value} value
 * @param {Value} other
 * @param {string} look
 */
function side(value, other, look) {
  if (typeof value === "string") return h("span", {}, value);
  const faces = value.map((card) =>
    h(
      "span",
      { class: `valued ${[other].flat().map(asScored).includes(asScored(card)) ? "" : look}` },
      cardFace(card),
      card.includes(":") && h("small", {}, card.split(":")[1]),
    ),
  );
  return h("span", { class: "cards" }, faces);
}

/**
 * A table of the scores and totals that change, and a notice if the result changes.
 * @param {Game} before
 * @param {Game} after
 * @param {string} [roundId]
 */
export function movedFigures(before, after, roundId) {
  const [was, now] = [before, after].map((game) => {
    const { totals, outcome, pool } = standings(game);
    const eliminated = names(game).filter((name) => pool.out.has(name));
    const out = eliminated.length ? `, with ${listed(eliminated)} out` : "";
    const round = game.rounds.find(({ id }) => id === roundId);
    const result = outcome ? whoWins(game, outcome.winners) : `no winner yet${out}`;
    return { totals: byScorer(after, totals), result, scores: byScorer(after, scoresIn(round)) };
  });
  const rows = scorerNames(after).flatMap((name) => {
    const scores = [was, now].map(({ scores }) =>
      scores.has(name) ? signed(scores.get(name) ?? 0) : "none",
    );
    const totals = [was, now].map(({ totals }) => figure(totals.get(name) ?? 0));
    if (scores[0] === scores[1] && totals[0] === totals[1]) return [];
    const cells = (roundId ? [scores, totals] : [totals]).map((pair) => h("td", {}, move(pair)));
    return h("tr", {}, h("th", { scope: "row" }, named(name, scorerNames(after))), cells);
  });
  const headings = ["Player", ...(roundId ? ["Score"] : []), "Total"];
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return [
    rows.length > 0 && h("table", { class: "moves" }, h("thead", {}, head), h("tbody", {}, rows)),
    was.result !== now.result &&
      h("p", { class: "notice" }, "The result: ", move([was.result, now.result])),
  ];
}

/** @param {string[]} pair */
const move = ([was, now]) => (was === now ? now : [`${was} → `, h("b", {}, now)]);
