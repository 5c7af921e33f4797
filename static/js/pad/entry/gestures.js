/** Taps, drags and keys on the deck. A card is known by its index: suit by suit, ace to king. */

import { RANKS } from "../../cards.js";

const DRAG_STARTS_PX = 18;
const CLICK_AFTER_PRESS_MS = 500;

/**
 * @param {HTMLElement} deck
 * @param {object} on
 * @param {(index: number) => void} on.tap
 * @param {(span: number[], done: boolean) => void} on.drag It is also called during the drag.
 */
export function listenToDeck(deck, on) {
  /** @type {{id: number, index: number, x: number, y: number, axis?: "x" | "y"} | null} */
  let press = null;
  let span = /** @type {number[]} */ ([]);
  let releasedAt = Number.NEGATIVE_INFINITY;

  /** @param {EventTarget | null} target */
  const indexOf = (target) => [...deck.children].indexOf(/** @type {Element} */ (target));

  // With touch-action alone, Chromium takes the next tap after a fast drag for the end of a fling.
  deck.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });

  deck.addEventListener("pointerdown", (event) => {
    const index = indexOf(event.target);
    if (press || index < 0 || event.button !== 0) return;
    press = { id: event.pointerId, index, x: event.clientX, y: event.clientY };
    span = [index];
    deck.setPointerCapture(event.pointerId);
  });

  deck.addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    const [dx, dy] = [Math.abs(event.clientX - press.x), Math.abs(event.clientY - press.y)];
    if (!press.axis && Math.hypot(dx, dy) < DRAG_STARTS_PX) return;
    press.axis ??= dx > dy ? "x" : "y";
    const box = deck.getBoundingClientRect();
    const x = press.axis === "x" ? between(box.left + 4, event.clientX, box.right - 4) : press.x;
    const y = press.axis === "y" ? between(box.top + 4, event.clientY, box.bottom - 4) : press.y;
    const end = indexOf(document.elementFromPoint(x, y));
    if (end < 0 || end === span.at(-1)) return;
    span = spanBetween(press.index, end);
    on.drag(span.length > 1 ? span : [], false);
  });

  deck.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    press = null;
    releasedAt = performance.now();
    if (span.length > 1) on.drag(span, true);
    else on.tap(span[0]);
  });

  deck.addEventListener("pointercancel", (event) => {
    if (press?.id !== event.pointerId) return;
    press = null;
    on.drag([], false);
  });

  // The keyboard and screen readers click without pressing.
  deck.addEventListener("click", (event) => {
    const index = indexOf(event.target);
    const pressed = event.detail > 0 && performance.now() - releasedAt < CLICK_AFTER_PRESS_MS;
    if (index >= 0 && !pressed) on.tap(index);
  });
}

/**
 * The deck is one stop for Tab, and the arrows move within it as it lies on screen.
 * @param {HTMLElement} deck
 * @param {HTMLElement[]} cards
 */
export function listenToKeys(deck, cards) {
  /** @param {EventTarget | null} stop */
  function stopAt(stop) {
    for (const card of cards) card.tabIndex = card === stop ? 0 : -1;
  }
  stopAt(cards[0]);
  deck.addEventListener("focusin", (event) => stopAt(event.target));
  deck.addEventListener("keydown", (event) => {
    const suitsGoDown = cards[0].offsetLeft === cards[1].offsetLeft;
    const [down, right] = suitsGoDown ? [1, RANKS.length] : [RANKS.length, 1];
    const move = { ArrowDown: down, ArrowUp: -down, ArrowRight: right, ArrowLeft: -right }[
      event.key
    ];
    if (!move) return;
    event.preventDefault();
    cards[cards.indexOf(/** @type {HTMLElement} */ (event.target)) + move]?.focus();
  });
}

/** @type {(least: number, value: number, most: number) => number} */
const between = (least, value, most) => Math.min(most, Math.max(least, value));

/**
 * @param {number} start
 * @param {number} end In the same suit as the start, or of the same rank.
 */
function spanBetween(start, end) {
  const stride = (end - start) % RANKS.length === 0 ? RANKS.length : 1;
  const length = Math.floor(Math.abs(end - start) / stride) + 1;
  return Array.from({ length }, (_, step) => start + Math.sign(end - start) * stride * step);
}
