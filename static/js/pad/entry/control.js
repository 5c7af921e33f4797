/** @import { Child } from "../../dom.js" */

import { h } from "../../dom.js";

/**
 * Returns one of the entry screen's buttons, which its layout styles.
 * @type {(label: Child, onclick: () => unknown, attributes?: object) => HTMLElement}
 */
export const control = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/** @type {(first: string, second: string) => Child} */
export const twoLines = (first, second) => [first, " ", h("small", {}, second)];

/** @type {(count: number, tap: () => void) => HTMLElement} */
export const jokerControl = (count, tap) =>
  control(["Joker", count > 0 && h("small", {}, `×${count}`)], tap, {
    "aria-pressed": String(count > 0),
    "data-repeats": true,
  });
