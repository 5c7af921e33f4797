/**
 * Updates the names in a draft or an unsent write, since a player may be renamed while it waits.
 *
 * @import { Game } from "../types.js"
 */

const NAMING_KEYS = [
  "name",
  "out",
  "dealer",
  "chosen_dealer",
  "player",
  "players",
  "owner",
  "handed_in",
  "left_of",
  "partner",
  "agreed",
];

/**
 * Returns a draft, a write or a list of writes with each player under their present name.
 * @template T
 * @param {Game} game
 * @param {T} value
 * @returns {T}
 */
export function withPresentNames({ seats }, value) {
  if (!seats.some((seat) => seat.former_names?.length)) return value;
  // Someone whose seat was given away may join again, in a seat of their own.
  const arrivals = /** @type {any[]} */ ([value])
    .flat(2)
    .flatMap((one) => (one?.type === "add_player" ? one.name : []));
  return renamed(value, (name) => {
    if (arrivals.includes(name) || seats.some((seat) => seat.name === name)) return name;
    return seats.find((seat) => seat.former_names?.includes(name))?.name ?? name;
  });
}

/**
 * @template T
 * @param {T} value
 * @param {(name: string) => string} present
 * @returns {T}
 */
export const renamed = (value, present) =>
  JSON.parse(JSON.stringify(value), function revive(key, held) {
    if (key === "name" && "preset" in this) return held; // This is the name of some rules.
    if ((key === "entries" || key === "scores") && typeof held === "object") {
      return Object.fromEntries(Object.entries(held).map(([name, part]) => [present(name), part]));
    }
    if (!NAMING_KEYS.includes(key)) return held;
    return Array.isArray(held) ? held.map(present) : present(held);
  });
