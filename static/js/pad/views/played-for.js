/**
 * The fields for what a game is played for: its series and its stake.
 *
 * @import { Game } from "../types.js"
 */

import { field, h, select } from "../../dom.js";
import { money, sameName } from "../../words.js";
import { isOwner, listedSeries, summaries } from "../sync/games.js";
import { sendEvent } from "../sync/outbox.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { dialogForm, LONGEST_NAME } from "../ui/form.js";

const MOST_CENTS = 10_000_000;

/** @param {string | null} [current] A guest picks among the series that they may score. */
export function seriesField(current) {
  const listed = listedSeries().filter(
    ({ games, may_score }) => may_score && (games || !isOwner()),
  );
  const own = isOwner() ? summaries().map(({ series }) => series ?? "") : [];
  const known = [...listed.map(({ name }) => name), ...own].filter(
    (name, place, all) => name && all.findIndex((other) => sameName(name, other)) === place,
  );
  /** @param {string} typed */
  const spelt = (typed) => known.find((name) => sameName(name, typed)) ?? typed.trim();
  const input = isOwner()
    ? h("input", {
        value: current,
        list: "series",
        maxlength: LONGEST_NAME,
        placeholder: "Such as Cayman week",
      })
    : select(
        known.map((name) => [name, name]),
        spelt(current ?? ""),
      );
  const suggestions = h(
    "datalist",
    { id: "series" },
    known.map((value) => h("option", { value })),
  );
  return {
    element: h("div", {}, field("Series", input), suggestions),
    chosen: () => spelt(input.value) || null,
  };
}

/** @param {Game["stake"]} stake */
export function stakeFields(stake) {
  const inputs = [stake?.game, stake?.point].map((cents) =>
    h("input", { inputmode: "decimal", value: cents ? money(cents) : "", placeholder: "0.00" }),
  );
  const amounts = () => inputs.map(({ value }) => centsIn(value));
  return {
    element: h(
      "div",
      { class: "pair" },
      field("Stake a game", inputs[0]),
      field("Stake a point", inputs[1]),
    ),
    problem() {
      const typed = inputs.find(({ value }) => !(centsIn(value) <= MOST_CENTS))?.value;
      const wanted = `Give whole cents from 0 to ${money(MOST_CENTS)}, such as 2.50.`;
      return typed ? `“${typed}” cannot be a stake. ${wanted}` : "";
    },
    chosen() {
      const [game, point] = amounts();
      return game || point ? { ...(game && { game }), ...(point && { point }) } : null;
    },
  };
}

/** @param {string} typed It is read as text, since 0.29 times 100 is not 29 to a computer. */
function centsIn(typed) {
  const [found, units, cents = ""] = typed.trim().match(/^(\d*)(?:[.,](\d{0,2}))?$/) ?? [];
  return found === undefined ? Number.NaN : Number(units + cents.padEnd(2, "0"));
}

/** @param {Game} game */
export function openPlayedFor(game) {
  const series = game.access === "book" ? seriesField(game.series) : null;
  const stake = stakeFields(game.stake);
  function send() {
    if (stake.problem()) return stake.problem();
    if (series && series.chosen() !== (game.series ?? null)) {
      sendEvent(game.id, { type: "set_series", series: series.chosen() });
    }
    if (JSON.stringify(stake.chosen()) !== JSON.stringify(game.stake ?? null)) {
      sendEvent(game.id, { type: "set_stake", stake: stake.chosen() });
    }
    closeDialog();
  }
  const about =
    "Each loser pays so much for the game, and so much for each point behind the winner. Scorekeeper only does the sum.";
  const fields = [series?.element, stake.element, h("p", { class: "muted small" }, about)];
  openDialog(series ? "Series and stakes" : "Stakes", dialogForm(fields, "Save", send));
}
