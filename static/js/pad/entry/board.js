/**
 * The parts of the screen on which rounds are entered. They are made once, and serve each round in
 * turn: laying out 52 cards takes a slow phone longer than a tap may.
 *
 * @typedef {object} Handlers Those of the round that is using the board.
 * @property {(card: string) => void} tap
 * @property {(cards: string[], done: boolean) => void} drag
 * @property {(key: string) => void} press
 * @property {(event: KeyboardEvent) => void} type
 * @property {() => void} advance
 */

import { h } from "../../dom.js";
import { isBehindDialog } from "../dialog.js";
import { layer, layOut, showLayer } from "../layers.js";
import { afterPaint } from "../paint.js";
import { plannable } from "../plans.js";
import { createDeck } from "./deck.js";
import { createKeypad } from "./keypad.js";

const DRAG_HINT = "Tap a card, or drag along a suit or across a rank.";

class Board {
  /** @type {Handlers | null} */
  user = null;
  isBlank = false;
  deck = createDeck({
    // A sheet may open while a finger is on the deck.
    tap: (card) => isBehindDialog(this.element) || this.user?.tap(card),
    drag: (cards, done) => this.user?.drag(isBehindDialog(this.element) ? [] : cards, done),
  });
  keypad = createKeypad((key) => this.user?.press(key));
  #inputs = [layer(this.deck.element), layer(this.keypad.element)];
  head = h("div", { class: "entry-head" });
  rail = h("div", { class: "entry-players" });
  tools = h("div", { class: "entry-tools" });
  next = h("button", {
    type: "button",
    class: "next",
    onclick: plannable(() => this.user?.advance()),
  });
  hint = h("p", { class: "entry-hint" }, DRAG_HINT);
  announcer = h("p", { class: "unseen", role: "status" });
  element = h(
    "main",
    {
      class: "entry-screen",
      tabindex: -1,
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.user?.type(event),
    },
    h("h1", { class: "unseen" }, "Enter the round"),
    [this.head, ...this.#inputs, this.rail, this.tools, this.next, this.hint, this.announcer],
  );

  /** @param {boolean} keypad In place of the deck. */
  show(keypad) {
    showLayer(this.#inputs, this.#inputs[Number(keypad)]);
  }

  takeFocus() {
    const focus = () => this.element.contains(document.activeElement) || this.element.focus();
    focus();
    // A sheet that is closing keeps the focus until then.
    afterPaint(focus);
  }

  /** Even while it is parked, so that the work is done before a tap needs it. */
  layOut() {
    this.deck.writeNotes();
    this.#inputs.forEach(layOut);
  }
}

export const board = new Board();
