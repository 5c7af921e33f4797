/** Figures, names and dates in words. */

/** @param {number} points */
export const figure = (points) => String(points).replace("-", "−");

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : figure(points));

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string[]} items */
export function listed(items, last = "and") {
  return [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(` ${last} `);
}

/** @param {string[]} winners */
export const whoWins = (winners) =>
  `${listed(winners)} ${winners.length > 1 ? "share the win" : "wins"}`;

/**
 * @param {string} title
 * @param {string[]} players
 */
export function titleOr(title, players) {
  const everyone = listed(players);
  return title || (everyone.length <= 40 ? everyone : `A game of ${players.length}`);
}

/**
 * Whether two names match, ignoring case and spacing. The server has the last word on names.
 * @param {string} one
 * @param {string} other
 */
export function sameName(one, other) {
  const [a, b] = [one, other].map((name) => name.normalize("NFKC").trim().replace(/\s+/g, " "));
  return a.toUpperCase() === b.toUpperCase();
}

/** This phone's own day, as YYYY-MM-DD. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
