/**
 * Parts of a screen that are much work, and on a phone mostly out of view, are drawn just after the
 * rest. Until then they are held: they keep their size, and cost the browser nothing.
 *
 * @import { Child } from "../dom.js"
 */

import { h } from "../dom.js";
import { redraw } from "../redraw.js";
import { afterPaint } from "./paint.js";
import { onLift } from "./plans.js";

// While the rest of the screen changes, nobody misses a sliver at its foot.
export const NOTICED_SHARE = 0.8;

/** @type {Map<string | null, () => Child>} */
const contents = new Map();

/**
 * @param {string} name Which no other part of the pad has. One part cannot hold another.
 * @param {Record<string, unknown>} attributes
 * @param {() => Child} content
 */
export function later(name, attributes, content) {
  onLift(() => contents.set(name, content));
  afterPaint(drawLaterParts);
  return h("div", { ...attributes, "data-later": name, "data-waits": true });
}

/** @param {Element} layer One that is parked. */
export function holdLaterParts(layer) {
  for (const part of layer.querySelectorAll("[data-later]"))
    part.toggleAttribute("data-waits", true);
}

/**
 * Call before changing the page. Parts that nobody would miss sit out the next frame.
 * @param {number} share Of the screen's height, below which they begin.
 */
export function holdUnseenParts(share = 1) {
  for (const part of showingParts()) {
    if (beginsBelow(part, share)) part.toggleAttribute("data-waits", true);
  }
  afterPaint(drawLaterParts);
}

export const isAnyPartNoticed = () =>
  showingParts().some((part) => !beginsBelow(part, NOTICED_SHARE));

const showingParts = () => [...document.querySelectorAll(".layer:not(.parked) [data-later]")];

/** @type {(part: Element, share: number) => boolean} */
const beginsBelow = (part, share) => part.getBoundingClientRect().top > innerHeight * share;

export function drawLaterParts() {
  for (const part of showingParts()) {
    const content = contents.get(part.getAttribute("data-later"));
    if (content) redraw(part, content());
    part.removeAttribute("data-waits");
  }
  contents.clear();
}
