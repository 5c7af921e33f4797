/**
 * What the pad's screens share: the band at the top, and links out.
 *
 * @import { Child } from "../../dom.js"
 * @import { Game, Ruleset } from "../types.js"
 */

import { h, icon, named, sunlightToggle } from "../../dom.js";
import { counted, listed } from "../../words.js";
import { LINKS } from "../presets.js";
import { dealFor } from "../scoring/deal.js";
import { isOwner } from "../sync/games.js";
import { connection, isInReach } from "../sync/server.js";
import { redrawPad } from "../ui/navigation.js";

const ICON = document.querySelector("link[rel=icon]")?.getAttribute("href");

/** The band above the list of games. templates/page.html draws the same above every page. */
export function homeBand() {
  document.title = "Scorekeeper";
  const [[games, pad], ...pages] = LINKS;
  const links = [
    h("a", { href: pad, "aria-current": "page", onclick: () => false }, games),
    ...(isOwner() ? pages : []).map(([label, href]) => h("a", toServer(href), label)),
  ];
  const brand = h("span", { class: "brand" }, h("img", { src: ICON, alt: "" }), "Scorekeeper");
  const nav = h("nav", { "aria-label": "Main" }, links);
  return h("header", { class: "band" }, h("div", {}, brand, nav, sunlightToggle()));
}

/**
 * The band above a game.
 * @param {{title: string, subtitle?: string, action?: Child}} parts
 */
export function band({ title, subtitle, action }) {
  document.title = `${title} · Scorekeeper`;
  const heading = h(
    "div",
    { class: "pad-title" },
    h("h1", {}, title),
    subtitle && h("p", { class: "clip" }, subtitle),
  );
  const back = h("a", { href: "#", "aria-label": "All games" }, icon("back"));
  return h("header", { class: "band" }, h("div", {}, back, heading, sunlightToggle(), action));
}

/** @param {Ruleset} rules */
export function rulesInBrief({ name, target, rounds, elimination }) {
  const ends = [
    target && `${elimination ? "out at" : "to"} ${target}`,
    rounds && counted(rounds, "round"),
  ].filter(Boolean);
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
 * The attributes of a link to one of the server's pages, which is disabled with no signal. It asks
 * before it leaves, since on plain http the browser would swap the pad for its own error page.
 * @param {string} href
 */
export function toServer(href) {
  if (connection.state === "offline") {
    return { role: "link", "aria-disabled": "true", title: "Needs a signal" };
  }
  /** @param {MouseEvent} event */
  async function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const link = /** @type {HTMLElement} */ (event.currentTarget);
    if (await isInReach()) return location.assign(href);
    link.ariaDisabled = "true";
    redrawPad();
  }
  return { href, onclick };
}

/** @type {(href: string, label: string) => Node} */
export const pageLink = (href, label) =>
  h("a", { class: "button away-says-so", ...toServer(href) }, label);

/**
 * A row of small tiles, with a figure for each player.
 * @param {Iterable<[string, number]>} byName
 * @param {(points: number) => string} written
 */
export function figures(byName, written) {
  const tiles = [...byName].map(([name, n]) => h("span", {}, named(name), h("b", {}, written(n))));
  return h("div", { class: "totals" }, tiles);
}
