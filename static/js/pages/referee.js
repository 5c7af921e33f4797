/** Lets the referee's cards be tapped as well as typed. */

import { DECK, JOKER, shown, spoken, suitOf } from "../cards.js";
import { fill, h } from "../dom.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("question"));
const [cards, onto] = ["cards", "onto"].map(
  (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name)),
);
let target = cards;

const words = () => target.value.split(/[\s,]+/).filter(Boolean);

const buttons = DECK.map((card) => {
  const onclick = () => {
    const others = words().filter((word) => word.toUpperCase() !== card);
    target.value = (others.length < words().length ? others : [...others, card]).join(" ");
    refresh();
  };
  const attributes = { type: "button", class: `suit-${suitOf(card)}`, "aria-label": spoken(card) };
  return h("button", { ...attributes, onclick }, shown(card));
});

function refresh() {
  if (!onto.offsetParent) target = cards;
  const picked = words().map((word) => word.toUpperCase());
  for (const [index, button] of buttons.entries()) {
    button.ariaPressed = String(picked.includes(DECK[index]));
  }
  for (const field of [cards, onto])
    field.parentElement?.classList.toggle("picking", field === target);
}

for (const field of [cards, onto]) {
  field.addEventListener("focus", () => {
    target = field;
    refresh();
  });
}
form.addEventListener("input", refresh);
const addJoker = () => {
  target.value = [...words(), JOKER].join(" ");
};
const joker = h("button", { type: "button", class: "joker", onclick: addJoker }, "Joker");
fill(/** @type {HTMLElement} */ (document.getElementById("picker")), buttons, joker);
refresh();
