/**
 * The parts of a form. A form is a plain object, and each control shows and sets one of its keys.
 *
 * @import { Child } from "../../dom.js"
 *
 * @typedef {Record<string, any>} Form
 */

import { button, h, named, select } from "../../dom.js";
import { choice } from "./dialog.js";
import { redrawPad } from "./redraw.js";

/**
 * Returns a handler that changes a form and draws it again.
 * @type {(change: (control: HTMLInputElement) => void) => (event?: Event) => void}
 */
export const editing = (change) => (event) => {
  change(/** @type {HTMLInputElement} */ (event?.target));
  redrawPad();
};

/** @type {(form: Form, key: string, attributes?: Record<string, unknown>) => HTMLElement} */
export const textInput = (form, key, attributes) =>
  h("input", {
    value: form[key],
    oninput: editing(({ value }) => (form[key] = value)),
    ...attributes,
  });

/** @type {typeof textInput} */
export const numberInput = (form, key, attributes) =>
  textInput(form, key, { inputmode: "numeric", ...attributes });

/** @type {(form: Form, key: string, choices: [string | number, string][], attributes?: object) => HTMLElement} */
export const choiceInput = (form, key, choices, attributes) =>
  select(choices, form[key], {
    onchange: editing(({ value }) => (form[key] = value)),
    ...attributes,
  });

/** @type {(form: Form, key: string, label: string) => HTMLElement} */
export function checkbox(form, key, label) {
  const onchange = editing(({ checked }) => (form[key] = checked));
  const box = h("input", { type: "checkbox", checked: form[key], onchange });
  return h("label", { class: "check", "data-key": key }, box, label);
}

/** @type {(label: Child, isOn: boolean, toggle: () => void) => HTMLElement} */
export const chip = (label, isOn, toggle) =>
  button(label, editing(toggle), "", { "aria-pressed": String(isOn) });

/**
 * Returns a button for each player, which closes the dialog and picks that player.
 * @type {(players: string[], pick: (name: string) => void, ...more: Child[]) => HTMLElement}
 */
export function nameChoices(players, pick, ...more) {
  const buttons = players.map((name) =>
    choice(named(name, players), () => pick(name), "primary large"),
  );
  return h("div", { class: "names" }, buttons, ...more);
}

/**
 * Returns a form for a dialog. If `send` returns a problem, the form shows it.
 * @param {Form} form
 * @param {Child} fields
 * @param {string} verb
 * @param {() => string | void | Promise<string | void>} send
 * @param {Child} [footer]
 */
export function dialogForm(form, fields, verb, send, footer) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const message = /** @type {Element} */ (event.target).querySelector(".problem");
    form.problem = await send();
    redrawPad();
    // The phone's keyboard may be covering the message.
    if (form.problem) setTimeout(() => message?.scrollIntoView({ block: "nearest" }));
  }
  const problem = h("p", { class: "problem", role: "alert" }, form.problem);
  const submit = h("button", { class: "button primary large", "data-key": "submit" }, verb);
  return h(
    "form",
    { class: "stack tight", autocomplete: "off", onsubmit },
    fields,
    problem,
    submit,
    footer,
  );
}
