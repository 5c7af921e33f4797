/** Figures, names and dates in words. */

/** @param {number} points */
export const figure = (points) => String(points).replace("-", "−");

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : figure(points));

/** @param {number} cents */
export const money = (cents) =>
  `${cents < 0 ? "−" : ""}${Math.floor(Math.abs(cents) / 100)}.${String(Math.abs(cents) % 100).padStart(2, "0")}`;

/** @param {number} cents */
export const gain = (cents) => (cents > 0 ? "+" : "") + money(cents);

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {string[]} items */
export function listed(items, last = "and") {
  return [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(` ${last} `);
}

/**
 * @param {string} title
 * @param {string[]} players
 */
export function titleOr(title, players) {
  const fits = [...listed(players)].length <= 40 || players.length <= 2;
  return title || (fits ? listed(players) : `${players[0]} and ${players.length - 1} others`);
}

const LONGEST_WHOLE_NAME = 11;

/**
 * Returns a name for where there is room for 11 letters. It is shortened at its end, or else
 * between its words, so that no other player's is shortened alike.
 * @param {string} name
 * @param {string[]} players
 */
export function shortName(name, players) {
  const start = cutAtEnd(name);
  const alike = players.filter((other) => cutAtEnd(other) === start);
  if (start === name || alike.length < 2) return start;
  if (new Set(alike.map(byLastWord)).size === alike.length) return byLastWord(name);
  return `${cutAtEnd(name, LONGEST_WHOLE_NAME - 2)} ${alike.indexOf(name) + 1}`;
}

/** @param {string} name */
function cutAtEnd(name, room = LONGEST_WHOLE_NAME) {
  const letters = [...name];
  if (letters.length <= room) return name;
  const [firstWord] = name.split(" ");
  if ([...firstWord].length === room) return `${firstWord}…`;
  return `${letters
    .slice(0, room - 1)
    .join("")
    .trimEnd()}…`;
}

/** @param {string} name */
function byLastWord(name) {
  const words = name.split(" ");
  return cutAtEnd(words.length > 1 ? `${[...name][0]}. ${words.at(-1)}` : name);
}

/**
 * Returns whether the names are too many or too long to lie across a score sheet.
 * @param {string[]} players
 */
export const namesNeedUpending = (players) =>
  players.reduce((letters, name) => letters + Math.max([...name].length, 5), 0) > 25;

/**
 * Returns a date, given as YYYY-MM-DD, as people write it.
 * @param {string} date
 */
export const dayInWords = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString([], { dateStyle: "medium" });

/**
 * Whether two names match, ignoring case and spacing.
 * @param {string} one
 * @param {string} other
 */
export const sameName = (one, other) => nameKey(one) === nameKey(other);

/**
 * Returns a key that is equal for the names that the scorebook takes for one person's.
 * @param {string} name
 */
export function nameKey(name) {
  // Python's casefold keeps the dotless ı apart from i, which upper case would join.
  const parts = name.normalize("NFKD").toLowerCase().split("ı");
  const folded = parts.map((part) => part.toUpperCase().toLowerCase()).join("ı");
  return folded.replaceAll("ς", "σ").normalize("NFKC").trim().replace(/\s+/g, " ");
}

/** This phone's own day, or one so many days before, as YYYY-MM-DD. */
export function today(daysAgo = 0) {
  const now = new Date();
  now.setDate(now.getDate() - daysAgo);
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @type {(places: {name: string, wins: number}[], series: string) => string} */
export function whoLeads(places, series) {
  if (!places.length) return `No game of ${series} is finished yet`;
  const wins = counted(places[0].wins, "win");
  const leaders = places.filter((place) => place.wins === places[0].wins).map(({ name }) => name);
  return leaders.length > 1
    ? `${listed(leaders)} share the lead in ${series}, with ${wins} each`
    : `${leaders[0]} leads ${series}, ${wins} to ${places[1]?.wins ?? 0}`;
}

/**
 * A place in a game, such as "2nd". No game has more than twelve players.
 * @param {number} place
 */
export const ordinal = (place) => place + (["st", "nd", "rd"][place - 1] ?? "th");

/** @param {string | number} time */
export const timeInWords = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/**
 * Returns a whole number that was typed, or NaN. A phone may type a minus as a dash.
 * @param {string} typed
 */
export function wholeNumberIn(typed) {
  const digits = typed.replace(/[−–]/, "-").trim();
  return /^[+-]?\d+$/.test(digits) ? Number(digits) : Number.NaN;
}

/**
 * Returns a name as it is stored: with no space at its ends, and one between its words.
 * @param {string} typed
 */
export const tidyName = (typed) => typed.normalize("NFC").trim().replace(/\s+/g, " ");

/** @param {{game?: number, point?: number} | null} [stake] */
export const stakeInWords = (stake) =>
  listed(Object.entries(stake ?? {}).map(([unit, cents]) => `${money(cents)} a ${unit}`));
