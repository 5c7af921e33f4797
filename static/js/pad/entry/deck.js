/**
 * The whole deck, on which a player's cards are picked.
 *
 * @import { Draft } from "./draft.js"
 */

import { DECK, shown, spoken, suitOf } from "../../cards.js";
import { h } from "../../dom.js";
import { counted, shortName } from "../../words.js";
import { copiesOf, currentPile, currentPlayer } from "./draft.js";
import { listenToDeck, listenToKeys } from "./gestures.js";

/**
 * @param {object} on
 * @param {(card: string) => void} on.tap
 * @param {(cards: string[], done: boolean) => void} on.drag
 */
export function createDeck(on) {
  // The cards are made once and then restyled, because a touch is lost if its element is replaced.
  const cells = DECK.map((card) => {
    const label = h("small", { class: "clip" });
    const attributes = {
      type: "button",
      class: `suit-${suitOf(card)}`,
      "data-card": card,
      "aria-label": spoken(card),
    };
    return { card, label, cell: h("button", attributes, shown(card), label) };
  });
  const buttons = cells.map(({ cell }) => cell);
  const element = h("div", { class: "deck", role: "group", "aria-label": "The deck" }, buttons);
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
   * Shows where each card is in this draft.
   * @param {Draft} draft
   * @param {number} decks
   */
  function update(draft, decks) {
    const players = draft.players.map(({ name }) => name);
    for (const { card, cell, label } of cells) {
      const copies = copiesOf(draft, card);
      const here = currentPile(draft).cards.filter((held) => held === card).length;
      const own = copies.find(({ player }) => player === currentPlayer(draft));
      const holders = [...new Set(copies.map(({ player }) => player.name))];
      const mine = here ? (here > 1 ? `×${here}` : "") : own?.side;
      const note = mine ?? holders.join(", ");
      const others =
        holders.length > 1 ? counted(holders.length, "player") : shortName(note, players);
      cell.ariaPressed = String(here > 0);
      cell.ariaLabel = note ? `${spoken(card)}, ${note}` : spoken(card);
      cell.dataset.held = own?.side ?? (copies.length >= decks ? "taken" : "");
      cell.classList.toggle("noted", note !== "");
      label.textContent = mine ?? others;
      label.classList.toggle("long", label.textContent.length > 8);
    }
  }

  return { element, update };
}
