/**
 * The sheet that slides over the pad. One is open at a time.
 *
 * @import { Child } from "../dom.js"
 */

import { button, h } from "../dom.js";
import { ignoreEcho } from "./echo.js";
import { layer, layOut } from "./layers.js";
import { afterPaint } from "./paint.js";
import { ifDropped, isPlannable, isPlanning, onLift, plannable } from "./plans.js";

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const heading = h("h2", { id: "dialog-title", tabindex: -1 }, title);
  const header = h("div", { class: "dialog-head" }, heading, button("Close", closeDialog, "quiet"));
  const dialog = presentDialog() ?? newDialog();
  const page = dialog.appendChild(layer(h("div", { class: "stack" }, header, ...content)));
  if (isPlanning()) layOut(page);
  ifDropped(() => (dialog.children.length > 1 ? page : dialog).remove());
  onLift(() => {
    if (dialog.open) dialog.scrollTop = 0;
    while (page.previousSibling) page.previousSibling.remove();
    page.classList.remove("parked");
    dialog.hidden = false;
    dialogChanged();
  });
}

export function closeDialog() {
  onLift(() => {
    const dialog = presentDialog();
    if (!dialog) return;
    dialog.hidden = true;
    dialogChanged();
  });
}

const presentDialog = () => document.querySelector("dialog");

/** @param {Element} element */
export function isBehindDialog(element) {
  const dialog = presentDialog();
  return dialog !== null && !dialog.hidden && !dialog.contains(element);
}

function newDialog() {
  const dialog = h("dialog", { "aria-labelledby": "dialog-title", hidden: true });
  // The click that follows the touch which opened the dialog can land on its backdrop.
  let pressedOutside = false;
  dialog.onpointerdown = (event) => {
    pressedOutside = event.target === dialog;
  };
  dialog.onclick = (event) => {
    if (pressedOutside && event.target === dialog) closeDialog();
  };
  dialog.onclose = () => dialog.remove();
  return document.body.appendChild(dialog);
}

function dialogChanged() {
  ignoreEcho();
  afterPaint(settleDialog);
}

/** Becoming modal, or ceasing to be, restyles the whole page. So the sheet is seen to change first. */
function settleDialog() {
  const dialog = presentDialog();
  if (dialog?.hidden) {
    dialog.close();
    dialog.remove();
  } else if (dialog) {
    // A screen reader may have reached a field already.
    /** @type {HTMLElement | null} */
    const toFocus = dialog.querySelector(":focus") ?? dialog.querySelector("h2");
    if (!dialog.open) dialog.showModal();
    // Confetti behind the sheet would only slow the taps on it.
    for (const animation of document.getAnimations()) animation.finish();
    toFocus?.focus();
  }
}

/**
 * A button that closes the dialog and then acts.
 * @param {Child} label
 * @param {() => unknown} act
 */
export function choice(label, act, look = "") {
  const choose = () => {
    closeDialog();
    act();
  };
  return button(label, isPlannable(act) ? plannable(choose) : choose, look);
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb
 * @param {() => unknown} act
 */
export function confirmThen(question, consequence, verb, act) {
  openDialog(question, h("p", {}, consequence), choice(verb, act, "primary large"));
}
