/**
 * The whole deck, on which a player's cards are picked.
 *
 * @import { Side } from "../types.js"
 * @import { Draft, Pile } from "./draft.js"
 */

import { DECK, JOKER, shown, spoken, suitOf } from "../../cards.js";
import { h } from "../../dom.js";
import { counted, listed } from "../../words.js";
import { choice, openDialog } from "../dialog.js";
import { currentPlayer, SIDES } from "./draft.js";
import { listenToDeck, listenToKeys } from "./gestures.js";

/**
 * @param {Draft} draft
 * @param {{decks: number, jokers: number}} pack
 * @param {object} screen
 * @param {(edit: () => void) => void} screen.change Makes an edit that Undo can take back.
 * @param {(cards: string[]) => void} screen.preview Shows the cards under a drag as if picked.
 */
export function createDeck(draft, { decks, jokers }, screen) {
  // Made once and restyled: a touch is lost if the element that it began on is replaced.
  const cells = DECK.map((card) => {
    const label = h("small", { class: "clip" });
    const attributes = { type: "button", class: `suit-${suitOf(card)}`, "data-card": card };
    return { card, label, drawn: "", cell: h("button", attributes, shown(card), label) };
  });
  const buttons = cells.map(({ cell }) => cell);
  const element = h("div", { class: "deck", role: "group", "aria-label": "The deck" }, buttons);

  const pile = () => currentPlayer(draft)[/** @type {Side} */ (draft.step.side)];

  /** @param {string} card */
  const copiesOf = (card) =>
    draft.players.flatMap((player) =>
      SIDES.flatMap((side) =>
        player[side].cards.filter((held) => held === card).map(() => ({ player, side })),
      ),
    );

  /** @param {string[]} cards */
  function take(cards) {
    pile().cards.push(...cards);
    pile().typed = "";
  }

  /**
   * @param {string} card
   * @param {Pile} from
   */
  const move = (card, from) =>
    screen.change(() => {
      from.cards.splice(from.cards.indexOf(card), 1);
      take([card]);
    });

  /** @param {string} card */
  function tap(card) {
    const copies = copiesOf(card);
    const own = copies.find(({ player }) => player === currentPlayer(draft));
    if (copies.length < decks * (card === JOKER ? jokers : 1)) screen.change(() => take([card]));
    else if (pile().cards.includes(card)) {
      screen.change(() => {
        pile().cards = pile().cards.filter((held) => held !== card);
      });
    } else if (own) move(card, own.player[own.side]);
    else askWhoHasIt(card);
  }

  /** @param {string} card */
  function askWhoHasIt(card) {
    const holders = new Map(copiesOf(card).map(({ player, side }) => [player.name, player[side]]));
    openDialog(
      `${listed([...holders.keys()])} ${holders.size > 1 ? "have" : "has"} ${shown(card)}`,
      h("p", {}, `This round is played with ${counted(decks, "deck")}.`),
      [...holders].map(([name, from]) => {
        const label = holders.size > 1 ? `Move ${name}’s` : "Move it";
        return choice(`${label} to ${draft.step.name}`, () => move(card, from), "primary large");
      }),
      choice(holders.size > 1 ? "All have it" : "Both have it", () =>
        screen.change(() => take([card])),
      ),
    );
  }

  listenToKeys(element, buttons);
  listenToDeck(element, {
    tap: (index) => tap(DECK[index]),
    drag(span, done) {
      const free = span
        .map((index) => DECK[index])
        .filter((card) => copiesOf(card).length < decks && !pile().cards.includes(card));
      if (done && free.length) screen.change(() => take(free));
      else screen.preview(free);
    },
  });

  /** Touches only the cards that changed, which keeps a tap quick on a slow phone. */
  function update() {
    const held = new Set(
      draft.players.flatMap(({ table, hand }) => [...table.cards, ...hand.cards]),
    );
    for (const place of cells) {
      const { card, cell, label } = place;
      const copies = held.has(card) ? copiesOf(card) : [];
      const here = pile().cards.filter((held) => held === card).length;
      const own = copies.find(({ player }) => player === currentPlayer(draft));
      const holders = [...new Set(copies.map(({ player }) => player.name))].join(", ");
      const note = here ? (here > 1 ? `×${here}` : "") : (own?.side ?? holders);
      const look = own?.side ?? (copies.length >= decks ? "taken" : "");
      const drawn = `${here} ${look} ${note}`;
      if (drawn === place.drawn) continue;
      place.drawn = drawn;
      cell.ariaPressed = String(here > 0);
      cell.dataset.held = look;
      cell.classList.toggle("noted", note !== "");
      cell.ariaLabel = note ? `${spoken(card)}, ${note}` : spoken(card);
      label.textContent = note;
    }
  }

  return { element, update, tap };
}
