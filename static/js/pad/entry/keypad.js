/**
 * The keypad for points. The pad draws its own, since a phone's number pad may have no minus.
 *
 * @import { LiveRound } from "./live-round.js"
 */

import { h, icon } from "../../dom.js";
import { figure } from "../../words.js";
import { control } from "./control.js";
import { typedValue } from "./draft.js";
import { changePlayer, visit } from "./editing.js";
import { currentPlayer } from "./live-round.js";

const KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "-", "0", "+", "Backspace"];
const LONGEST_SUM = 60;

/** @type {Record<string, string>} */
const NAMES = { "-": "minus", "+": "plus", Backspace: "Erase" };

/** @param {string} key */
export const isKeypadKey = (key) => KEYS.includes(key);

/** @type {(typed: string, key: string, mayBeNegative: boolean) => string} */
function afterKey(typed, key, mayBeNegative) {
  if (key === "Backspace") return typed.slice(0, -1);
  if (typed.length >= LONGEST_SUM) return typed;
  if (/\d/.test(key)) return /\d{4}$/.test(typed) ? typed : typed.replace(/\b0$/, "") + key;
  if (typed.endsWith(key)) return typed.slice(0, -1);
  const terms = typed.replace(/[+-]$/, "");
  return terms || (key === "-" && mayBeNegative) ? terms + key : "";
}

/** @param {LiveRound} live */
function typedAt(live) {
  const { side } = live.step;
  return side === "score" ? currentPlayer(live).score : currentPlayer(live)[side].typed;
}

/**
 * A figure that was there on arriving is shown as selected, and a new figure takes its place.
 * @type {(live: LiveRound, key: string) => void}
 */
export function pressKey(live, key) {
  const { side } = live.step;
  const beginsFigure = /^\d$/.test(key) || (key === "-" && side === "score");
  const isFinished = /\d$/.test(typedAt(live));
  const before = beginsFigure && isFinished && !visit.isTyping ? "" : typedAt(live);
  const typed = afterKey(before, key, side === "score");
  if (typed === typedAt(live) && visit.isTyping) return;
  changePlayer(live, (input) => {
    visit.isTyping = true;
    if (side === "score") input.score = typed;
    else input[side] = { cards: [], typed };
  });
}

/**
 * Returns the keypad. It shows the advice while nothing is typed.
 * @param {LiveRound} live
 * @param {Node} caption
 * @param {string} advice
 */
export function keypad(live, caption, advice) {
  const typed = typedAt(live);
  const keys = KEYS.map((key) => {
    const isErase = key === "Backspace";
    const look = isErase ? "erase" : /\d/.test(key) && "digit";
    const face = isErase ? icon("erase") : key.replace("-", "−");
    return control(face, () => pressKey(live, key), { class: look, "aria-label": NAMES[key] });
  });
  const isSum = /\d[+-]\d/.test(typed);
  const remark = isSum ? `= ${figure(typedValue(typed))}` : !typed && advice;
  const looks = [
    "figure",
    typed.length > 7 && "long",
    /\d$/.test(typed) && !visit.isTyping && "selected",
  ];
  const readout = h(
    "output",
    { class: "readout" },
    caption,
    h("b", { class: looks.filter(Boolean).join(" ") }, typed.replaceAll("-", "−") || "…"),
    h("span", {}, remark || "\u00a0"),
  );
  return h(
    "div",
    { class: "keypad" },
    readout,
    h("div", { class: "keys", "data-repeats": true }, keys),
  );
}
