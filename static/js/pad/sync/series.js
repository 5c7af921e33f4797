/**
 * The series that the scorebook last listed.
 *
 * @typedef {object} Series
 * @property {string} id
 * @property {string} name
 * @property {string[]} [former_names]
 * @property {number} games
 * @property {boolean} may_score
 */

import { sameName } from "../../words.js";
import { read } from "./storage.js";

/** @returns {Series[]} */
export const listedSeries = () => read("book")?.series ?? [];

/**
 * The series that has this name, or else one that had it before it was renamed.
 * @param {string | null | undefined} name
 */
export function seriesNamed(name) {
  if (!name) return undefined;
  /** @param {Series} series */
  const hadIt = ({ former_names = [] }) => former_names.some((old) => sameName(old, name));
  return listedSeries().find((one) => sameName(one.name, name)) ?? listedSeries().find(hadIt);
}

/**
 * A game with its series' present name, which may be newer than this phone's copy of the game.
 * @template {{series?: string | null}} T
 * @param {T} game
 * @returns {T}
 */
export function withPresentSeries(game) {
  const series = seriesNamed(game.series);
  return series?.former_names?.length ? { ...game, series: series.name } : game;
}
