/**
 * The dialog that covers the pad. Only one is open at a time, so a new one replaces the last.
 *
 * @import { Child } from "../../dom.js"
 */

import { button, fill, h } from "../../dom.js";
import { ignoreSecondTap } from "./double-tap.js";

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const heading = h("h2", { id: "dialog-title", tabindex: -1 }, title);
  const header = h("div", { class: "dialog-head" }, heading, button("Close", closeDialog, "quiet"));
  const dialog = presentDialog() ?? newDialog();
  fill(dialog, h("div", { class: "stack" }, header, ...content));
  heading.focus();
  dialog.scrollTop = 0;
  ignoreSecondTap();
}

export function closeDialog() {
  const dialog = presentDialog();
  if (!dialog) return;
  dialog.close();
  dialog.remove();
  ignoreSecondTap();
}

export const isDialogOpen = () => presentDialog() !== null;

/** @returns {HTMLDialogElement | null} */
const presentDialog = () => document.querySelector("dialog[open]");

function newDialog() {
  const dialog = h("dialog", { "aria-labelledby": "dialog-title" });
  // A click on the backdrop closes the dialog only if its press began there too. Otherwise the
  // touch that opened the dialog could close it again.
  let pressedOutside = false;
  dialog.onpointerdown = (event) => {
    pressedOutside = event.target === dialog;
  };
  dialog.onclick = (event) => {
    if (pressedOutside && event.target === dialog) closeDialog();
  };
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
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
  return button(label, choose, look);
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
