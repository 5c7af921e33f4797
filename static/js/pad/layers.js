/**
 * The pad's screens lie in layers, of which one shows. The others are parked: unseen and out of
 * reach, but still laid out, so that showing one again takes a slow phone a frame and not three.
 */

import { h } from "../dom.js";
import { ifDropped, onLift } from "./plans.js";

/** @param {Node[]} content */
export const layer = (...content) => h("div", { class: "layer parked" }, content);

/** @param {Element} parked Laid out now, so that showing it only has to paint it. */
export function layOut(parked) {
  parked.firstElementChild?.getBoundingClientRect();
}

/** @param {Element} parked What a plan has drawn on. */
export function makeReady(parked) {
  parked.classList.add("planned");
  layOut(parked);
  for (const when of [onLift, ifDropped]) when(() => parked.classList.remove("planned"));
}

/**
 * @param {Element[]} layers
 * @param {Element} front
 */
export function showLayer(layers, front) {
  for (const one of layers) one.classList.toggle("parked", one !== front);
}
