/** Builds elements. Text is only ever added as text, so a name cannot become markup. */

import { shortName } from "./words.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child */

/**
 * This holds the handlers that each element was given.
 * @type {WeakMap<Node, Record<string, unknown>>}
 */
export const handlersOf = new WeakMap();

/**
 * Makes an element. An attribute named “on…” sets a handler, and false and null are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) =>
  furnished(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Record<string, unknown>, ...children: Child[]) => Element} */
export const svg = (tag, attributes, ...children) =>
  furnished(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {<T extends Element>(element: T, attributes: Record<string, unknown>, children: Child[]) => T} */
function furnished(element, attributes, children) {
  for (const name in attributes) {
    const value = attributes[name];
    if (name.startsWith("on")) {
      Reflect.set(element, name, value);
      handlersOf.set(element, { ...handlersOf.get(element), [name]: value });
    } else if (value !== false && value != null) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  addChildren(element, children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  addChildren(element, children);
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
function addChildren(element, children) {
  for (const child of children) {
    if (Array.isArray(child)) addChildren(element, child);
    else if (child || child === 0) element.append(/** @type {Node} */ (child));
  }
}

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 */
export function button(label, onclick, look = "", attributes = {}) {
  return h("button", { type: "button", class: `button ${look}`, onclick, ...attributes }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => h("label", { class: "field" }, label, control);

/**
 * Makes a select from pairs of a value and its label.
 * @param {[string | number, string][]} choices
 * @param {string | number} chosen
 */
export function select(choices, chosen, attributes = {}) {
  const options = choices.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", attributes, options);
}

/**
 * A player's name. Where room is short, give all the players, and a long one is shortened.
 * @param {string} name
 * @param {string[]} [players]
 */
export function named(name, players) {
  const shown = players ? shortName(name, players) : name;
  const whole = shown !== name && name;
  return h("bdi", { class: players && "clip", title: whole, "aria-label": whole }, shown);
}

/**
 * Returns a player's name, or the names in a team.
 * @type {(side: string[], players?: string[]) => Node}
 */
export const namedSide = (side, players) =>
  side.length === 1
    ? named(side[0], players)
    : h(
        "span",
        { class: "team" },
        side.flatMap((name, nth) => [nth > 0 && " & ", named(name, players)]),
      );

const ICONS = {
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  erase: "M9 5h12v14H9l-7-7zM12 9l5 6M17 9l-5 6",
  sun: "M16 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6L19 19M5 19l1.4-1.4M17.6 6.4L19 5",
  menu: "M4 7h16M4 12h16M4 17h16",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/**
 * Returns text that only a screen reader tells.
 * @param {string} text
 */
export const unseen = (text) => h("span", { class: "unseen" }, text);

/** @param {string} text */
export const tag = (text, look = "") => h("span", { class: `tag ${look}` }, text);

/** The button for sunlight mode. sunlight.js handles its clicks. */
export function sunlightToggle() {
  const on = String(document.documentElement.classList.contains("sunlight"));
  const attributes = {
    type: "button",
    class: "sunlight-toggle",
    "aria-label": "Sunlight mode",
  };
  return h("button", { ...attributes, "aria-pressed": on }, icon("sun"));
}
