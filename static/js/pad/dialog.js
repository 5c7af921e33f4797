/**
 * The sheet that slides over the pad. One is open at a time.
 *
 * @import { Child } from "../dom.js"
 */

import { button, h } from "../dom.js";
import { ignoreEcho } from "./echo.js";

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  closeDialog();
  const heading = h("h2", { id: "dialog-title", tabindex: -1, autofocus: true }, title);
  const header = h("header", {}, heading, button("Close", closeDialog, "quiet"));
  const body = h("div", { class: "stack" }, header, ...content);
  const dialog = h("dialog", { "aria-labelledby": "dialog-title" }, body);
  // The click that follows the touch which opened the dialog can land on its backdrop.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedOutside = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => {
    if (pressedOutside && event.target === dialog) closeDialog();
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  ignoreEcho();
}

export function closeDialog() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    dialog.remove();
    ignoreEcho();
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
