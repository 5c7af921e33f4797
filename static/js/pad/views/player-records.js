/**
 * The standings of the games on this phone, each player's record against the others, and renaming.
 *
 * @import { Summary } from "../types.js"
 */

import { button, field, h, named } from "../../dom.js";
import { nameKey, sameName, tidyName, today } from "../../words.js";
import { LIMITS } from "../presets.js";
import { headToHead, leaderboard } from "../scoring/leaderboard.js";
import { heldGames, knownPlayers } from "../sync/games.js";
import { renamePlayer } from "../sync/renaming.js";
import { HAS_SCOREBOOK } from "../sync/site.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { chip, dialogForm, textInput } from "../ui/form.js";
import { sendStandings } from "../ui/sending.js";
import { ownPage, smallTable } from "./frame.js";
import { leaderboardTable } from "./leaderboard-line.js";

const MOST_SERIES = 6;

/** @typedef {{name: string, holds: (game: Summary) => boolean}} Selection */

let chosen = "All time";

/** @type {(games: Summary[]) => Selection[]} */
function selections(games) {
  /** @type {(name: string, since: string, until: string) => Selection} */
  const span = (name, since, until) => ({
    name,
    holds: ({ date }) => date !== null && date >= since && date <= until,
  });
  const year = today().slice(0, 4);
  const series = new Map(
    games.flatMap(({ series: name }) => (name ? [[nameKey(name), name]] : [])),
  );
  return [
    { name: "All time", holds: () => true },
    span("Today", today(), today()),
    span("Seven days", today(6), today()),
    span(year, `${year}-01-01`, `${year}-12-31`),
    ...[...series.values()].map((name) => ({
      name: `Series: ${name}`,
      /** @param {Summary} game */
      holds: (game) => Boolean(game.series) && sameName(game.series ?? "", name),
    })),
  ];
}

export function playersPage() {
  const games = heldGames();
  const offered = selections(games);
  const selection = offered.find(({ name }) => name === chosen) ?? offered[0];
  const selected = games.filter(selection.holds);
  const table = leaderboard(selected, knownPlayers());
  const chips = offered.map(({ name }) =>
    chip(name, name === selection.name, () => (chosen = name)),
  );
  const older = chips.splice(4 + MOST_SERIES);
  /** @param {string} name */
  const opener = (name) =>
    button(named(name, knownPlayers()), () => openPlayer(name, selection), "quiet");
  const others = HAS_SCOREBOOK
    ? []
    : knownPlayers().filter((name) => !table.players.some((one) => one.name === name));
  return ownPage(
    "Players",
    h("div", { class: "row chips" }, chips),
    older.length > 0 &&
      h("details", {}, h("summary", {}, "Older series"), h("div", { class: "row chips" }, older)),
    table.games
      ? h("section", { class: "panel stack tight" }, leaderboardTable(table, opener))
      : h("p", {}, "No game is finished yet."),
    table.games > 0 && button("Send the standings", () => sendStandings(selection.name, table)),
    others.length > 0 && h("div", { class: "row centred" }, others.map(opener)),
  );
}

/** @type {(name: string, selection: Selection) => void} */
function openPlayer(name, selection) {
  openDialog(name, () => {
    const records = headToHead(heldGames().filter(selection.holds), name);
    const rivals = records.map(({ rival }) => rival);
    const rows = records.map(({ rival, games, ahead, behind }) => [
      named(rival, rivals),
      games,
      h("b", {}, ahead),
      behind,
    ]);
    return [
      h("h3", {}, `Head to head · ${selection.name}`),
      rows.length
        ? smallTable("Head to head", ["Against", "Games", "Ahead", "Behind"], rows)
        : h("p", {}, "No game is finished yet."),
      !HAS_SCOREBOOK && button("Rename in all games", () => openRename(name), "quiet"),
    ];
  });
}

/** @param {string} name */
function openRename(name) {
  const form = { name };
  async function send() {
    const typed = tidyName(form.name);
    if (!typed) return "Give the player a name.";
    const problem = await renamePlayer(name, namesake() ?? typed);
    if (!problem) closeDialog();
    return problem;
  }
  const namesake = () =>
    knownPlayers().find((other) => sameName(other, form.name) && !sameName(other, name));
  openDialog(`Rename ${name}`, () => {
    const fields = [
      field(
        "New name",
        textInput(form, "name", { maxlength: LIMITS.name, autocapitalize: "words" }),
      ),
      namesake() &&
        h(
          "p",
          { class: "notice small" },
          `${name} and ${namesake()} become one player. That cannot be undone.`,
        ),
    ];
    return dialogForm(form, fields, namesake() ? "Make them one player" : "Rename", send);
  });
}
