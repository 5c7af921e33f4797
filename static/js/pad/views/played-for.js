/**
 * The fields for what a game is played for: its series and its stake.
 *
 * @import { Stake } from "../types.js"
 * @import { Form } from "../ui/form.js"
 */

import { field, h } from "../../dom.js";
import { money, nameKey, sameName, tidyName } from "../../words.js";
import { LIMITS } from "../presets.js";
import { isOwner, summaries } from "../sync/games.js";
import { listedSeries } from "../sync/series.js";
import { choiceInput, textInput } from "../ui/form.js";

/** Returns the series in which this phone may start a game. */
export function knownSeries() {
  const listed = listedSeries().flatMap(({ name, may_score }) => (may_score ? name : []));
  const own = isOwner() ? summaries().flatMap(({ series }) => series || []) : [];
  const byKey = new Map([...new Set([...own, ...listed])].map((name) => [nameKey(name), name]));
  return [...byKey.values()];
}

/** @param {Form} form */
export function seriesField(form) {
  const known = knownSeries();
  if (!isOwner())
    return field(
      "Series",
      choiceInput(
        form,
        "series",
        known.map((name) => [name, name]),
      ),
    );
  const input = textInput(form, "series", {
    list: "series",
    maxlength: LIMITS.name,
    placeholder: "Such as Cayman week",
  });
  return h(
    "div",
    {},
    field("Series", input),
    h(
      "datalist",
      { id: "series" },
      known.map((value) => h("option", { value })),
    ),
  );
}

/** @param {Form} form */
export const seriesIn = ({ series }) =>
  knownSeries().find((name) => sameName(name, series)) ?? (tidyName(series) || null);

/** @param {Stake | null | undefined} stake */
export const stakeForm = (stake) => ({
  stakeAGame: stake?.game ? money(stake.game) : "",
  stakeAPoint: stake?.point ? money(stake.point) : "",
});

/** @param {Form} form */
export function stakeFields(form) {
  const amount = { inputmode: "decimal", placeholder: "0.00" };
  return h(
    "div",
    { class: "pair" },
    field("Stake a game", textInput(form, "stakeAGame", amount)),
    field("Stake a point", textInput(form, "stakeAPoint", amount)),
  );
}

/** @type {(form: Form) => Stake | null} */
export function stakeIn({ stakeAGame, stakeAPoint }) {
  const amounts = Object.entries({ game: centsIn(stakeAGame), point: centsIn(stakeAPoint) }).filter(
    ([, cents]) => cents,
  );
  return amounts.length ? Object.fromEntries(amounts) : null;
}

/** @param {Form} form */
export function stakeProblem({ stakeAGame, stakeAPoint }) {
  const typed = [stakeAGame, stakeAPoint].find(
    (text) => Number.isNaN(centsIn(text)) || centsIn(text) > LIMITS.stake,
  );
  return (
    typed &&
    `“${typed}” cannot be a stake. Give whole cents from 0 to ${money(LIMITS.stake)}, such as 2.50.`
  );
}

/**
 * An amount is read as text, since 0.29 times 100 is not 29 to a computer.
 * @param {string} typed
 */
function centsIn(typed) {
  const [found, units, cents = ""] = typed.trim().match(/^(\d*)(?:[.,](\d{0,2}))?$/) ?? [];
  return found === undefined ? Number.NaN : Number(units + cents.padEnd(2, "0"));
}
