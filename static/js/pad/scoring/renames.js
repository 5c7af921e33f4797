/**
 * Updates the names in a draft or an unsent write, since a player may be renamed while it waits.
 *
 * @import { Game } from "../types.js"
 */

const NAMING_KEYS = ["name", "out", "dealer", "player", "players", "left_of"];

/**
 * @template T
 * @param {Game} game
 * @param {T} value A draft or a write.
 * @returns {T}
 */
export function withPresentNames({ seats }, value) {
  if (!seats.some((seat) => seat.former_names?.length)) return value;
  /** @param {any} name */
  const present = (name) =>
    (seats.find((s) => s.name === name) ?? seats.find((s) => s.former_names?.includes(name)))
      ?.name ?? name;
  return JSON.parse(JSON.stringify(value), (key, held) => {
    if ((key === "entries" || key === "scores") && typeof held === "object") {
      return Object.fromEntries(Object.entries(held).map(([name, part]) => [present(name), part]));
    }
    if (!NAMING_KEYS.includes(key)) return held;
    return Array.isArray(held) ? held.map(present) : present(held);
  });
}
