/**
 * The whole deck, on which a player's cards are picked.
 *
 * @import { Draft } from "./draft.js"
 */

import { DECK, shown, spoken, suitOf } from "../../cards.js";
import { h } from "../../dom.js";
import { afterPaint } from "../paint.js";
import { copiesOf, currentPile, currentPlayer } from "./draft.js";
import { listenToDeck, listenToKeys } from "./gestures.js";

const FREE = "free";
// A whole round reopened has its colours at once, and whose each card is a frame later.
const NOTES_IN_A_FRAME = 20;

/**
 * @param {object} on
 * @param {(card: string) => void} on.tap
 * @param {(cards: string[], done: boolean) => void} on.drag
 */
export function createDeck(on) {
  // Made once and restyled: a touch is lost if the element that it began on is replaced.
  const cells = DECK.map((card) => {
    const label = h("small", { class: "clip" });
    const attributes = { type: "button", class: `suit-${suitOf(card)}`, "data-card": card };
    return { card, label, drawn: "", cell: h("button", attributes, shown(card), label) };
  });
  const buttons = cells.map(({ cell }) => cell);
  const element = h("div", { class: "deck", role: "group", "aria-label": "The deck" }, buttons);
  /** @type {Map<(typeof cells)[0], string>} */
  const notesDue = new Map();

  listenToKeys(element, buttons);
  listenToDeck(element, {
    tap: (index) => on.tap(DECK[index]),
    drag: (span, done) =>
      on.drag(
        span.map((index) => DECK[index]),
        done,
      ),
  });

  /**
   * Touches only the cards that changed, which keeps a tap quick on a slow phone.
   * @param {Draft} draft
   * @param {number} decks
   */
  function update(draft, decks) {
    const held = new Set(
      draft.players.flatMap(({ table, hand }) => [...table.cards, ...hand.cards]),
    );
    for (const place of cells) {
      const { card, cell } = place;
      const copies = held.has(card) ? copiesOf(draft, card) : [];
      if (!copies.length && place.drawn === FREE) continue;
      const here = currentPile(draft).cards.filter((held) => held === card).length;
      const own = copies.find(({ player }) => player === currentPlayer(draft));
      const holders = [...new Set(copies.map(({ player }) => player.name))].join(", ");
      const note = here ? (here > 1 ? `×${here}` : "") : (own?.side ?? holders);
      const look = own?.side ?? (copies.length >= decks ? "taken" : "");
      const drawn = copies.length ? `${here} ${look} ${note}` : FREE;
      if (drawn === place.drawn) continue;
      place.drawn = drawn;
      cell.ariaPressed = String(here > 0);
      cell.dataset.held = look;
      notesDue.set(place, note);
    }
    if (notesDue.size > NOTES_IN_A_FRAME) afterPaint(writeNotes);
    else writeNotes();
  }

  function writeNotes() {
    for (const [{ card, cell, label }, note] of notesDue) {
      cell.classList.toggle("noted", note !== "");
      cell.ariaLabel = note ? `${spoken(card)}, ${note}` : spoken(card);
      label.textContent = note;
    }
    notesDue.clear();
  }

  return { element, update, writeNotes };
}
