/** The links to today, seven days and the year go by the server's day. This makes it the reader's. */

import { today } from "../words.js";

/** @param {Element} part */
export function useReadersDay(part) {
  const year = today().slice(0, 4);
  /** @type {Record<string, string[]>} By their order in the row, after "All time". */
  const spans = {
    1: [today(), today()],
    2: [today(6), today()],
    3: [`${year}-01-01`, `${year}-12-31`],
  };
  const shown = new URLSearchParams(location.search);
  for (const link of part.querySelectorAll("a")) {
    const span = spans[link.dataset.span ?? ""];
    if (!span) continue;
    const [since, until] = span;
    const address = new URL(link.href);
    address.searchParams.set("since", since);
    address.searchParams.set("until", until);
    link.href = address.href;
    link.classList.toggle("primary", shown.get("since") === since && shown.get("until") === until);
    if (span === spans[3]) link.textContent = year;
  }
}
