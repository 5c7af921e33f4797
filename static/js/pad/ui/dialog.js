/**
 * The dialog that covers the pad. Only one is open at a time, so a new one replaces the last.
 * Like a screen, it is a function of its state, and is drawn again whenever the pad is.
 *
 * @import { Child } from "../../dom.js"
 *
 * @typedef {object} Dialog
 * @property {string} title
 * @property {() => Child} view
 * @property {() => void} [back] Opens the dialog that this one was opened from.
 */

import { button, fill, h } from "../../dom.js";
import { redraw } from "./redraw.js";

/** @type {Dialog | null} */
let shown = null;

/** @type {(title: string, view: Dialog["view"], back?: Dialog["back"]) => void} */
export function openDialog(title, view, back) {
  shown = { title, view, back };
  const element = openElement() ?? newElement();
  fill(element, content(shown));
  element.querySelector("h2")?.focus();
  element.scrollTop = 0;
}

export function redrawDialog() {
  const element = openElement();
  if (element && shown) redraw(element, content(shown));
}

export function closeDialog() {
  const element = openElement();
  element?.close();
  element?.remove();
}

export const isDialogOpen = () => openElement() !== null;

/** @returns {HTMLDialogElement | null} */
const openElement = () => document.querySelector("dialog[open]");

/** @param {Dialog} dialog */
function content({ title, view, back }) {
  const heading = h("h2", { id: "dialog-title", tabindex: -1 }, title);
  const leave = back ? button("Back", back, "quiet") : button("Close", closeDialog, "quiet");
  return h("div", { class: "stack" }, h("div", { class: "dialog-head" }, heading, leave), view());
}

function newElement() {
  const element = h("dialog", { "aria-labelledby": "dialog-title" });
  // A click on the backdrop closes the dialog only if its press began there too. Otherwise the
  // touch that opened the dialog could close it again. A form is never thrown away so easily.
  let pressedOutside = false;
  element.onpointerdown = (event) => {
    pressedOutside = event.target === element;
  };
  element.onclick = (event) => {
    if (pressedOutside && event.target === element && !element.querySelector("form")) closeDialog();
  };
  element.onclose = () => element.remove();
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * Returns a button that closes the dialog and then acts.
 * @param {Child} label
 * @param {() => unknown} act
 */
export function choice(label, act, look = "") {
  const choose = () => {
    closeDialog();
    act();
  };
  return button(label, choose, look);
}

/** @type {(question: string, consequence: string, verb: string, act: () => unknown) => void} */
export function confirmThen(question, consequence, verb, act) {
  openDialog(question, () => [h("p", {}, consequence), choice(verb, act, "primary large")]);
}
