/**
 * What the pad's screens share: the band at the top, links out, and small lists.
 *
 * @import { Child } from "../../dom.js"
 */

import { h, icon, named, sunlightToggle } from "../../dom.js";
import { LINKS } from "../presets.js";
import { isOwner } from "../sync/games.js";
import { connection, isInReach, isInTouch } from "../sync/server.js";
import { HAS_SCOREBOOK, WHAT_IS_NEEDED } from "../sync/site.js";
import { openPage } from "../ui/navigation.js";
import { redrawPad } from "../ui/redraw.js";

const ICON = document.querySelector("link[rel=icon]")?.getAttribute("href");

/** Returns the band above the home. templates/page.html draws the same above every page. */
export function homeBand(title = "") {
  document.title = [title, "Scorekeeper"].filter(Boolean).join(" · ");
  const [[games], ...pages] = LINKS;
  const current = openPage() === "bin" ? "more" : openPage();
  /** @type {(link: [string, string]) => Node} */
  function pageTab([label, path]) {
    const own = `#${path.slice(1)}`;
    const target = isInTouch() ? leadingOut(path, () => location.assign(own)) : { href: own };
    return h("a", { ...target, "aria-current": own === `#${current}` && "page" }, label);
  }
  const links = [
    h("a", { href: "#", "aria-current": !current && "page" }, games),
    isOwner() && pages.map(pageTab),
  ];
  const brand = h("span", { class: "brand" }, h("img", { src: ICON, alt: "" }), "Scorekeeper");
  const nav = h("nav", { "aria-label": "Main" }, links);
  return h("header", { class: "band" }, h("div", {}, brand, nav, sunlightToggle()));
}

/**
 * Returns one of the pad's own pages for looking back. Beside a scorebook it says what it lacks.
 * @type {(title: string, ...content: Child[]) => Node[]}
 */
export function ownPage(title, ...content) {
  const lack = `These are only the games on this phone. For all of them you need ${WHAT_IS_NEEDED}.`;
  const note = HAS_SCOREBOOK && h("p", { class: "muted small" }, lack);
  return [
    homeBand(title),
    h("main", { class: "page narrow stack" }, h("h1", {}, title), note, ...content),
  ];
}

/**
 * Returns the band above a game.
 * @param {{title: string, subtitle?: string, action?: Child}} parts
 */
export function band({ title, subtitle, action }) {
  document.title = `${title} · Scorekeeper`;
  const heading = h(
    "div",
    { class: "pad-title" },
    h("h1", { class: "clip" }, title),
    subtitle && h("p", { class: "clip" }, subtitle),
  );
  const back = h("a", { href: "#", "aria-label": "All games" }, icon("back"));
  return h("header", { class: "band" }, h("div", {}, back, heading, sunlightToggle(), action));
}

/**
 * Returns the attributes of a link that asks whether the server is there before it leaves. On plain
 * http the browser would otherwise swap the pad for its own error page.
 * @type {(href: string, otherwise: () => void) => object}
 */
function leadingOut(href, otherwise) {
  /** @param {MouseEvent} event */
  async function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (await isInReach()) location.assign(href);
    else otherwise();
  }
  return { href, onclick };
}

/**
 * Returns the attributes of a link to one of the scorebook's pages, which is disabled out of reach.
 * @param {string} href
 */
export function toServer(href) {
  if (connection.state !== "offline") return leadingOut(href, redrawPad);
  return { role: "link", "aria-disabled": "true", title: `Needs ${WHAT_IS_NEEDED}` };
}

/** @type {(href: string, label: string, look?: string) => Node | false} */
export const pageLink = (href, label, look = "") =>
  HAS_SCOREBOOK && h("a", { class: `button away-says-so ${look}`, ...toServer(href) }, label);

/** @type {(label: string, about: string) => Node[]} */
const menuWords = (label, about) => [h("b", {}, label), h("span", { class: "muted small" }, about)];

/** @type {(label: string, about: string, onclick: () => unknown) => Node} */
export const menuItem = (label, about, onclick) =>
  h("button", { type: "button", onclick }, menuWords(label, about));

/** @type {(label: string, about: string, target: object) => Node} */
export const menuLink = (label, about, target) =>
  h("a", { class: "away-says-so", ...target }, menuWords(label, about));

/**
 * Returns a row of small tiles, with a figure for each player.
 * @param {Iterable<[string, number]>} byName
 * @param {(points: number) => string} written
 */
export function figures(byName, written) {
  const players = [...byName].map(([name]) => name);
  const tiles = [...byName].map(([name, points]) =>
    h("span", {}, named(name, players), h("b", {}, written(points))),
  );
  return h("div", { class: "totals" }, tiles);
}

/**
 * Returns a table whose first cell in each row is that row's heading.
 * @type {(label: string, headings: (string | false)[], rows: Child[][]) => Node}
 */
export function smallTable(label, headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((text) => text && h("th", { scope: "col" }, text)),
  );
  const body = rows.map(([first, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      cells.map((cell) => cell !== false && h("td", {}, cell)),
    ),
  );
  const frame = { class: "sheet-frame", tabindex: 0, role: "region", "aria-label": label };
  return h(
    "div",
    frame,
    h("table", { class: "moves tally" }, h("thead", {}, head), h("tbody", {}, body)),
  );
}
