/**
 * What a tap or a drag on the deck does to the round.
 *
 * @import { Draft, Pile } from "./draft.js"
 */

import { cardFace, JOKER, shown } from "../../cards.js";
import { h } from "../../dom.js";
import { counted, listed } from "../../words.js";
import { choice, openDialog } from "../ui/dialog.js";
import { copiesOf, currentPile, currentPlayer } from "./draft.js";

/**
 * @param {Draft} draft
 * @param {{decks: number, jokers: number}} pack
 * @param {object} screen
 * @param {(edit: () => void) => void} screen.change Makes an edit that Undo can take back.
 * @param {(cards: string[]) => void} screen.preview Shows the cards under a drag as if picked.
 */
export function picking(draft, { decks, jokers }, screen) {
  const pile = () => currentPile(draft);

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
    const copies = copiesOf(draft, card);
    const own = copies.find(({ player }) => player === currentPlayer(draft));
    const isSpare = copies.length < decks * (card === JOKER ? jokers : 1);
    // Jokers have one button between them, so it counts up before it puts them back.
    if (pile().cards.includes(card) && !(card === JOKER && isSpare)) {
      screen.change(() => {
        pile().cards = pile().cards.filter((held) => held !== card);
      });
    } else if (isSpare) screen.change(() => take([card]));
    else if (own) move(card, own.player[own.side]);
    else askWhoHasIt(card);
  }

  /** @param {string} card */
  function askWhoHasIt(card) {
    const holders = new Map(
      copiesOf(draft, card).map(({ player, side }) => [player.name, player[side]]),
    );
    openDialog(
      `${listed([...holders.keys()])} ${holders.size > 1 ? "have" : "has"} ${shown(card)}`,
      h("p", {}, `This round is played with ${counted(decks, "deck")}.`),
      [...(draft.owner ? [] : holders)].map(([name, from]) => {
        const label = holders.size > 1 ? `Move ${name}’s` : "Move it";
        return choice(`${label} to ${draft.step.name}`, () => move(card, from), "primary large");
      }),
      choice(
        draft.owner ? "I have it too" : holders.size > 1 ? "All have it" : "Both have it",
        () => screen.change(() => take([card])),
      ),
    );
  }

  /**
   * @param {string[]} cards
   * @param {boolean} done
   */
  function drag(cards, done) {
    const free = cards.filter(
      (card) => copiesOf(draft, card).length < decks && !pile().cards.includes(card),
    );
    if (done && free.length) screen.change(() => take(free));
    else screen.preview(free);
  }

  /** The tool that adds a second copy of a picked card, where the round has several decks. */
  function twinTool() {
    const spare = [...new Set(pile().cards)].filter(
      (card) => card !== JOKER && copiesOf(draft, card).length < decks,
    );
    const ask = () => {
      const cards = spare.map((card) =>
        choice(cardFace(card), () => screen.change(() => take([card]))),
      );
      openDialog("Which card is there twice?", h("div", { class: "row twins" }, cards));
    };
    const attributes = { type: "button", onclick: ask, disabled: !spare.length };
    return decks > 1 && h("button", attributes, "Twin", h("small", {}, "card"));
  }

  return { tap, drag, twinTool };
}
