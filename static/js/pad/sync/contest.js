/**
 * The games that make up a series or the last seven days, as far as this phone knows them.
 *
 * @import { League } from "../scoring/league.js"
 * @import { Summary } from "../types.js"
 *
 * @typedef {object} Contest
 * @property {string} name
 * @property {string} called What a sentence calls it.
 * @property {string} page The address of its page, if the server has one for this phone.
 * @property {boolean} isPartial
 * @property {League} table
 */

import { sameName, today } from "../../words.js";
import { league } from "../scoring/league.js";
import { isOwner, knownPlayers, summaries } from "./games.js";
import { seriesNamed } from "./series.js";
import { read } from "./storage.js";

/**
 * @param {string | null | undefined} series With none, it is the last seven days.
 * @returns {Contest}
 */
export function contestOf(series) {
  const [since, until] = [today(6), today()];
  /** @param {Summary} game */
  const isIn = (game) =>
    series
      ? sameName(game.series ?? "", series)
      : since <= (game.date ?? "") && (game.date ?? "") <= until;
  const table = league(summaries().filter(isIn), knownPlayers());
  const book = read("book");
  if (!series) {
    const page = isOwner() ? `/players?since=${since}&until=${until}` : "";
    const isPartial = !book?.has_whole_week;
    return { name: "The last seven days", called: "the week", page, isPartial, table };
  }
  const listed = seriesNamed(series);
  const isPartial = listed ? book.games.filter(isIn).length < listed.games : !isOwner();
  const name = listed?.name ?? series;
  return { name, called: name, page: listed ? `/series/${listed.id}` : "", isPartial, table };
}
