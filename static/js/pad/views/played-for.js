/**
 * The fields for what a game is played for: its series and its stake.
 *
 * @import { Game } from "../types.js"
 */

import { field, h, select } from "../../dom.js";
import { money, sameName, today } from "../../words.js";
import { names } from "../scoring/deal.js";
import { isOwner, summaries } from "../sync/games.js";
import { sendEvent } from "../sync/outbox.js";
import { listedSeries, seriesNamed } from "../sync/series.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { dialogForm, LONGEST_NAME } from "../ui/form.js";
import { renameSeriesButton } from "./rename-series.js";

const MOST_CENTS = 10_000_000;
const UNITS = /** @type {const} */ (["game", "point"]);

/** @param {string | null} [current] A guest picks among the series that they may score. */
export function seriesField(current) {
  const listed = listedSeries().filter(({ may_score }) => may_score);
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
    /** @param {string | null | undefined} name A guest's game stays in one of their series. */
    offer(name) {
      if (name || isOwner()) input.value = spelt(name ?? "");
    },
  };
}

/** @param {Game["stake"]} stake */
export function stakeFields(stake) {
  const inputs = UNITS.map(() => h("input", { inputmode: "decimal", placeholder: "0.00" }));
  /** @param {Game["stake"]} offered */
  function offer(offered) {
    for (const [at, unit] of UNITS.entries()) {
      const cents = offered?.[unit];
      inputs[at].value = cents ? money(cents) : "";
    }
  }
  offer(stake);
  const amounts = () => inputs.map(({ value }) => centsIn(value));
  return {
    element: h(
      "div",
      { class: "pair" },
      field("Stake a game", inputs[0]),
      field("Stake a point", inputs[1]),
    ),
    offer,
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

/**
 * The series and stake of a new game. They are the last game's while most of the players were in
 * that, until someone types their own.
 * @param {Game | null} last
 * @param {boolean} isRematch
 */
export function playedForPicker(last, isRematch) {
  // Without a rematch, they carry on only while the series is still being played.
  const isOngoing = Boolean(last?.series) && (last?.date ?? "") >= today(6);
  const source = isRematch || isOngoing ? last : null;
  const [series, stake] = [seriesField(source?.series), stakeFields(null)];
  const stakes = h("details", {}, h("summary", {}, "Stakes"), stake.element);
  const typed = new Set();
  for (const part of [series, stake]) part.element.addEventListener("input", () => typed.add(part));

  /** @param {string[]} players */
  function seat(players) {
    const before = source ? names(source) : [];
    const returning = players.filter((name) => before.some((other) => sameName(other, name)));
    const carried = returning.length > players.length / 2 ? source : null;
    if (!typed.has(series)) series.offer(carried?.series);
    if (typed.has(stake)) return;
    stake.offer(carried?.stake);
    if (carried?.stake) stakes.open = true;
  }
  return { series, stake, stakes, seat };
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
  const ending =
    series &&
    seriesNamed(game.series)?.games === 1 &&
    h("p", { class: "muted small" }, `Moving its only game ends ${game.series}, and its links.`);
  const fields = [
    series?.element,
    ending,
    series && renameSeriesButton(game.series),
    stake.element,
    h("p", { class: "muted small" }, about),
  ];
  openDialog(series ? "Series and stakes" : "Stakes", dialogForm(fields, "Save", send));
}
