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
 * The name where there is room for 11 letters. No other player's is shortened alike.
 * @param {string} name
 * @param {string[]} players
 */
export function shortName(name, players) {
  /** @type {(text: string, from: number, to?: number) => string} It never splits an emoji. */
  const part = (text, from, to) => [...text].slice(from, to).join("");
  if (!part(name, LONGEST_WHOLE_NAME)) return name;
  const start = part(name, 0, LONGEST_WHOLE_NAME - 1);
  const alike = players.filter((one) => part(one, LONGEST_WHOLE_NAME) && one.startsWith(start));
  if (alike.length < 2) return `${start.trimEnd()}…`;
  const last = Math.min(...alike.map((one) => [...one].length - 5));
  let parting = 0;
  while (parting < last && alike.every((one) => one.startsWith(part(name, 0, parting + 1))))
    parting++;
  const ends = alike.map((one) => part(one, parting, parting + 5));
  const number = alike.indexOf(name);
  return `${part(name, 0, 5)}…${new Set(ends).size === ends.length ? ends[number] : number + 1}`;
}

/** @param {string[]} players Whether they are too many or too long to lie across a score sheet. */
export const namesNeedUpending = (players) =>
  players.reduce((letters, name) => letters + Math.max([...name].length, 5), 0) > 25;

/** @param {string} date As YYYY-MM-DD. */
export const dayInWords = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString([], { dateStyle: "medium" });

/**
 * Whether two names match, ignoring case and spacing. The server has the last word on names.
 * @param {string} one
 * @param {string} other
 */
export const sameName = (one, other) => nameKey(one) === nameKey(other);

/** @param {string} name */
export const nameKey = (name) =>
  name.normalize("NFKC").trim().replace(/\s+/g, " ").toUpperCase().toLowerCase();

/** This phone's own day, or one so many days before, as YYYY-MM-DD. */
export function today(daysAgo = 0) {
  const now = new Date();
  now.setDate(now.getDate() - daysAgo);
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @type {(places: {name: string, wins: number}[], contest: string) => string} */
export function whoLeads(places, contest) {
  if (!places.length) return `No game of ${contest} is finished yet`;
  const wins = counted(places[0].wins, "win");
  const leaders = places.filter((place) => place.wins === places[0].wins).map(({ name }) => name);
  return leaders.length > 1
    ? `${listed(leaders)} share the lead in ${contest}, with ${wins} each`
    : `${leaders[0]} leads ${contest}, ${wins} to ${places[1]?.wins ?? 0}`;
}

/**
 * A place in a game, such as "2nd". No game has more than twelve players.
 * @param {number} place
 */
export const ordinal = (place) => place + (["st", "nd", "rd"][place - 1] ?? "th");
