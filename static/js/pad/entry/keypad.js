/** The keypad for points. The pad draws its own, since a phone's number pad may have no minus. */

import { h, icon } from "../../dom.js";
import { figure } from "../../words.js";
import { redraw } from "../ui/redraw.js";
import { typedValue } from "./draft.js";

const KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "-", "0", "+", "Backspace"];
const LONGEST_SUM = 60;

/** @type {Record<string, string>} */
const NAMES = { "-": "minus", "+": "plus", Backspace: "Erase" };

/**
 * @param {string} typed
 * @param {string} key
 * @param {boolean} mayBeNegative
 */
export function afterKey(typed, key, mayBeNegative) {
  if (key === "Backspace") return typed.slice(0, -1);
  if (!KEYS.includes(key) || typed.length >= LONGEST_SUM) return typed;
  if (/\d/.test(key)) return /\d{4}$/.test(typed) ? typed : typed.replace(/\b0$/, "") + key;
  if (typed.endsWith(key)) return typed.slice(0, -1);
  const terms = typed.replace(/[+-]$/, "");
  return terms || (key === "-" && mayBeNegative) ? terms + key : "";
}

/** @param {(key: string) => void} press */
export function createKeypad(press) {
  const readout = h("output", { class: "readout" });
  const keys = KEYS.map((key) => {
    const look = key === "Backspace" ? "erase" : /\d/.test(key) && "digit";
    const attributes = { type: "button", class: look, "aria-label": NAMES[key] };
    const face = key === "Backspace" ? icon("erase") : key.replace("-", "−");
    return h("button", { ...attributes, onclick: () => press(key) }, face);
  });
  const element = h("div", { class: "keypad" }, readout, h("div", { class: "keys" }, keys));

  /**
   * @param {Node} caption
   * @param {string} typed
   * @param {string} blank What to say while nothing is typed.
   */
  function update(caption, typed, blank) {
    const written = typed.replaceAll("-", "−") || "…";
    const remark = /\d[+-]\d/.test(typed) ? `= ${figure(typedValue(typed))}` : !typed && blank;
    const display = h("b", { class: typed.length > 7 && "long" }, written);
    redraw(readout, caption, display, h("span", {}, remark || "\u00a0"));
  }

  return { element, update };
}
