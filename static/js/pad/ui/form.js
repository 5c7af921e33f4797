/**
 * The forms inside dialogs, and the field in which a player signs a change.
 *
 * @import { Child } from "../../dom.js"
 */

import { field, h, select } from "../../dom.js";
import { rememberSigner, signer } from "../sync/signer.js";

export const LONGEST_NAME = 40;
export const LONGEST_NOTE = 500;

/** @param {string} value A game's title or place. */
export const titleInput = (value) => h("input", { value, maxlength: 100, placeholder: "Optional" });

/** @type {(value: number | null, max: number) => HTMLInputElement} */
export const numberInput = (value, max) =>
  h("input", { type: "number", inputmode: "numeric", min: 1, max, value, placeholder: "None" });

/** @param {number | null} decks */
export const decksSelect = (decks) =>
  select(
    [0, 1, 2, 3, 4].map((count) => [count, count ? String(count) : "As needed"]),
    decks ?? 0,
  );

/**
 * @param {Child[]} fields
 * @param {string} verb
 * @param {() => string | void | Promise<string | void>} send Returns the problem, if the form cannot be sent.
 * @param {Child} [footer]
 */
export function dialogForm(fields, verb, send, footer) {
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    problem.textContent = (await send()) ?? "";
    // The phone's keyboard may be covering the message.
    if (problem.textContent) problem.scrollIntoView({ block: "nearest" });
  }
  const submit = h("button", { class: "button primary large" }, verb);
  const attributes = { class: "stack tight", autocomplete: "off", onsubmit };
  return h("form", attributes, ...fields, problem, submit, footer);
}

/** The "Your name" field. Call `remember` on sending, so that it is filled in next time. */
export function signerField() {
  const input = h("input", {
    value: signer(),
    required: true,
    pattern: ".*\\S.*",
    maxlength: LONGEST_NAME,
    autocapitalize: "words",
  });
  const name = () => input.value.trim();
  return { element: field("Your name", input), name, remember: () => rememberSigner(name()) };
}
