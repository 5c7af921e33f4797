/**
 * Taps, drags and keys on the deck. A card is known by its index: suit by suit, ace to king.
 *
 * @typedef {object} DeckActions
 * @property {(card: string) => void} tap
 * @property {(cards: string[], isDone: boolean) => void} drag It is also called during the drag.
 */

import { DECK, RANKS } from "../../cards.js";
import { redrawPad } from "../ui/redraw.js";

const DRAG_STARTS_PX = 18;
const CLICK_AFTER_PRESS_MS = 500;

/** @type {{id: number, deck: Element, span: number[], x: number, y: number, axis?: "x" | "y"} | null} */
let press = null;
let releasedAt = Number.NEGATIVE_INFINITY;
let tabStop = DECK[0];

/**
 * The deck is one stop for Tab, and the arrows move within it.
 * @param {string} card
 */
export const isTabStop = (card) => card === tabStop;

/**
 * With touch-action alone, Chromium takes the next tap after a fast drag for the end of a fling.
 * @param {HTMLElement} deck
 */
export function keepTouches(deck) {
  /** @param {TouchEvent} event */
  function keepTouch(event) {
    // With large text the deck is taller than the screen, and has to scroll.
    if (getComputedStyle(deck).touchAction === "none") event.preventDefault();
  }
  deck.addEventListener("touchstart", keepTouch, { passive: false });
  return deck;
}

/** @param {EventTarget | null} target */
const indexOf = (target) =>
  target instanceof HTMLElement ? DECK.indexOf(target.dataset.card ?? "") : -1;

/** @param {DeckActions} on */
export function deckHandlers(on) {
  /** @param {number[]} span */
  const cardsIn = (span) => (span.length > 1 ? span.map((index) => DECK[index]) : []);
  return {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      const [index, deck] = [indexOf(event.target), /** @type {Element} */ (event.currentTarget)];
      if (press?.deck.isConnected || index < 0 || event.button !== 0) return;
      press = { id: event.pointerId, deck, span: [index], x: event.clientX, y: event.clientY };
      deck.setPointerCapture(event.pointerId);
    },

    /** @param {PointerEvent} event */
    onpointermove(event) {
      if (press?.id !== event.pointerId) return;
      const end = cardDraggedTo(press, event);
      if (end < 0 || end === press.span.at(-1)) return;
      press.span = spanBetween(press.span[0], end);
      on.drag(cardsIn(press.span), false);
    },

    /** @param {PointerEvent} event */
    onpointerup(event) {
      if (press?.id !== event.pointerId) return;
      const { span } = press;
      [press, releasedAt] = [null, performance.now()];
      if (span.length > 1) on.drag(cardsIn(span), true);
      else on.tap(DECK[span[0]]);
    },

    /** @param {PointerEvent} event */
    onlostpointercapture(event) {
      if (press?.id !== event.pointerId || event.target !== press.deck) return;
      press = null;
      on.drag([], false);
    },

    /**
     * The keyboard and screen readers click without pressing.
     * @param {MouseEvent} event
     */
    onclick(event) {
      const wasPressed = event.detail > 0 && performance.now() - releasedAt < CLICK_AFTER_PRESS_MS;
      if (indexOf(event.target) >= 0 && !wasPressed) on.tap(DECK[indexOf(event.target)]);
    },

    onkeydown: moveByArrow,
  };
}

/** @type {(begun: NonNullable<typeof press>, event: PointerEvent) => number} */
function cardDraggedTo(begun, { clientX, clientY }) {
  const [dx, dy] = [Math.abs(clientX - begun.x), Math.abs(clientY - begun.y)];
  if (!begun.axis && Math.hypot(dx, dy) < DRAG_STARTS_PX) return -1;
  begun.axis ??= dx > dy ? "x" : "y";
  const box = begun.deck.getBoundingClientRect();
  const x = begun.axis === "x" ? between(box.left + 4, clientX, box.right - 4) : begun.x;
  const y = begun.axis === "y" ? between(box.top + 4, clientY, box.bottom - 4) : begun.y;
  return indexOf(document.elementFromPoint(x, y));
}

/** @param {KeyboardEvent} event */
function moveByArrow(event) {
  const cards = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("button")];
  const suitsGoDown = cards[0].offsetLeft === cards[1].offsetLeft;
  const [down, right] = suitsGoDown ? [1, RANKS.length] : [RANKS.length, 1];
  const move = { ArrowDown: down, ArrowUp: -down, ArrowRight: right, ArrowLeft: -right }[event.key];
  if (!move) return;
  event.preventDefault();
  const index = indexOf(event.target) + move;
  if (!cards[index]) return;
  cards[index].focus();
  tabStop = DECK[index];
  redrawPad();
}

/** @type {(least: number, value: number, most: number) => number} */
const between = (least, value, most) => Math.min(most, Math.max(least, value));

/**
 * Returns the cards from one to another that is of the same suit or of the same rank.
 * @type {(start: number, end: number) => number[]}
 */
function spanBetween(start, end) {
  const stride = (end - start) % RANKS.length === 0 ? RANKS.length : 1;
  const length = Math.floor(Math.abs(end - start) / stride) + 1;
  return Array.from({ length }, (_, step) => start + Math.sign(end - start) * stride * step);
}
