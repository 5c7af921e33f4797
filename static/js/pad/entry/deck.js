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
// When many cards change, their colours come at once, and whose each is a frame later.
const NOTES_IN_A_FRAME = 4;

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
   * Gives the work that makes the deck show a draft. It touches only the cards that differ.
   * @param {Draft} draft
   * @param {number} decks
   */
  function change(draft, decks) {
    const held = new Set(
      draft.players.flatMap(({ table, hand }) => [...table.cards, ...hand.cards]),
    );
    const steps = cells.map((place) => {
      const { card, cell } = place;
      const copies = held.has(card) ? copiesOf(draft, card) : [];
      if (!copies.length && place.drawn === FREE) return null;
      const here = currentPile(draft).cards.filter((held) => held === card).length;
      const own = copies.find(({ player }) => player === currentPlayer(draft));
      const holders = [...new Set(copies.map(({ player }) => player.name))].join(", ");
      const note = here ? (here > 1 ? `×${here}` : "") : (own?.side ?? holders);
      const look = own?.side ?? (copies.length >= decks ? "taken" : "");
      const drawn = copies.length ? `${here} ${look} ${note}` : FREE;
      if (drawn === place.drawn) return null;
      return () => {
        place.drawn = drawn;
        cell.ariaPressed = String(here > 0);
        cell.dataset.held = look;
        notesDue.set(place, note);
      };
    });
    return () => {
      for (const step of steps) step?.();
      if (notesDue.size > NOTES_IN_A_FRAME) afterPaint(writeNotes);
      else writeNotes();
    };
  }

  function writeNotes() {
    for (const [{ card, cell, label }, note] of notesDue) {
      cell.classList.toggle("noted", note !== "");
      cell.classList.toggle("faint", cell.dataset.held === "taken");
      cell.ariaLabel = note ? `${spoken(card)}, ${note}` : spoken(card);
      label.textContent = note;
    }
    notesDue.clear();
  }

  return { element, change, writeNotes };
}
