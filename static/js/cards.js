/** How a card looks and sounds. */

import { h } from "./dom.js";

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

// The variation selector keeps phones from drawing a suit as an emoji.
/** @type {Record<string, [string, string]>} */
const SUITS = {
  S: ["♠\ufe0e", "spades"],
  H: ["♥\ufe0e", "hearts"],
  D: ["♦\ufe0e", "diamonds"],
  C: ["♣\ufe0e", "clubs"],
};

/** @type {Record<string, string>} */
const PICTURES = { A: "ace", J: "jack", Q: "queen", K: "king", JOKER: "joker" };

export const JOKER = "JOKER";
export const SUIT_LETTERS = Object.keys(SUITS);
export const DECK = SUIT_LETTERS.flatMap((suit) => RANKS.map((rank) => rank + suit));

/** @param {string} card */
export const rankOf = (card) => card.replace(/[SHDC:].*/, "");

/** @param {string} card */
export const suitOf = (card) => card.match(/[SHDC]/)?.[0] ?? "none";

/**
 * Returns whether a card was given without its suit.
 * @param {string} card
 */
export const isBare = (card) => card !== JOKER && suitOf(card) === "none";

/** @param {string} card */
export const symbolOf = (card) => SUITS[suitOf(card)]?.[0] ?? "";

/** @param {string} card */
export const shown = (card) => rankOf(card) + symbolOf(card);

/** @param {string[]} cards */
export const allShown = (cards) => cards.map(shown).join(" ");

/** @param {string} card */
export const suitWord = (card) => SUITS[suitOf(card)][1];

/** @param {string} card */
export function spoken(card) {
  const [rank, suit] = [PICTURES[rankOf(card)] ?? rankOf(card), SUITS[suitOf(card)]];
  return suit ? `${rank} of ${suit[1]}` : rank;
}

/** @param {string} card */
export function cardFace(card) {
  const [top, foot] = card === JOKER ? ["★", "JKR"] : [rankOf(card), symbolOf(card)];
  const attributes = {
    class: `card ${card === JOKER ? "joker" : `suit-${suitOf(card)}`}`,
    role: "img",
    "aria-label": spoken(card),
  };
  return h("span", attributes, top, h("i", {}, foot));
}

/**
 * Returns the cards in a text that is in the server's own form.
 * @param {string | undefined} written
 */
export const cardsIn = (written) => written?.match(/[^\s/]+/g) ?? [];

/**
 * Returns the card without the mark that says whether an ace lies low or high.
 * @param {string} card
 */
export const unmarked = (card) => card.split(":")[0];

/**
 * Returns the card without a high mark, since such an ace scores as an unmarked one does.
 * @param {string} card
 */
export const asScored = (card) => card.replace(":high", "");
