/**
 * What the pad's screens share: the band at the top, and links out.
 *
 * @import { Child } from "../../dom.js"
 * @import { Game, Ruleset } from "../types.js"
 */

import { clipped, h, icon, sunlightToggle } from "../../dom.js";
import { counted, listed } from "../../words.js";
import { dealFor } from "../scoring/deal.js";
import { connection } from "../sync/server.js";
import { openDialog } from "../ui/dialog.js";

/**
 * @param {{title: string, subtitle?: string, back?: boolean, action?: Child}} parts
 */
export function band({ title, subtitle, back, action }) {
  document.title = `${title} · Scorekeeper`;
  const heading = h(
    "div",
    { class: "pad-title" },
    h("h1", { class: "clip" }, title),
    subtitle && h("p", { class: "clip" }, subtitle),
  );
  const link = back
    ? h("a", { href: "#", "aria-label": "All games" }, icon("back"))
    : h("span", { class: "spacer" });
  return h("header", { class: "band" }, h("div", {}, link, heading, sunlightToggle(), action));
}

/** @param {Ruleset} rules */
export function rulesInBrief({ name, target, rounds }) {
  const ends = [target && `to ${target}`, rounds && counted(rounds, "round")].filter(Boolean);
  return `${name} · ${ends.join(" or ") || "no target"}`;
}

/**
 * @param {Game} game
 * @param {string} opening Goes before the round's contract, if it has one.
 */
export function contractLine(game, opening) {
  const { contract } = dealFor(game);
  const parts = Object.entries({ S: "set", R: "run" }).flatMap(([letter, kind]) => {
    const count = contract.split(letter).length - 1;
    return count ? counted(count, kind) : [];
  });
  return contract && opening + listed(parts);
}

/**
 * A link to one of the server's pages. On plain http the browser would leave the pad for its own
 * error page, so while the server is away the link opens a dialog that says so instead.
 * @param {string} href
 * @param {Child} label
 */
export function pageLink(href, label, look = "") {
  /** @param {Event} event */
  const onclick = (event) => {
    if (connection.state !== "offline") return;
    event.preventDefault();
    openDialog(
      "Out of reach",
      h("p", {}, "That page needs the scorebook. The pad works without it."),
    );
  };
  return h("a", { class: `button ${look}`, href, onclick }, label);
}

/**
 * A row of small tiles, with a figure for each player.
 * @param {Iterable<[string, number]>} byName
 * @param {(points: number) => string} written
 */
export function figures(byName, written) {
  const tiles = [...byName].map(([name, n]) =>
    h("span", {}, clipped(name), h("b", {}, written(n))),
  );
  return h("div", { class: "totals" }, tiles);
}
