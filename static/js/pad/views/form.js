/**
 * A form in a sheet.
 *
 * @import { Child } from "../../dom.js"
 */

import { h } from "../../dom.js";
import { isPlanning, onLift, plannable } from "../plans.js";

/**
 * @param {Child[]} fields
 * @param {string} verb
 * @param {() => string | void} send It must be fit to plan. Gives the problem, if there is one.
 * @param {Child} [footer]
 */
export function sheetForm(fields, verb, send, footer) {
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {string} text */
  function complain(text) {
    problem.textContent = text;
    // The phone's keyboard may still be up.
    problem.scrollIntoView({ block: "nearest" });
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const text = send();
    if (text) onLift(() => complain(text));
  }

  /** @param {Event} event A real click submits the form by itself. */
  function onclick(event) {
    if (isPlanning() && form.checkValidity()) onsubmit(event);
  }

  const submit = h("button", { class: "button primary large", onclick: plannable(onclick) }, verb);
  const attributes = { class: "stack tight", autocomplete: "off", onsubmit };
  const form = h("form", attributes, ...fields, problem, submit, footer);
  return form;
}
