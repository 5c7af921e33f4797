/**
 * What the pad's screens share: the band at the top, and the word on what is saved.
 *
 * @import { Child } from "../../dom.js"
 * @import { Ruleset } from "../types.js"
 */

import { h, icon } from "../../dom.js";
import { counted, listed } from "../../words.js";
import { writes } from "../outbox.js";
import { connection } from "../server.js";

/**
 * @param {{title: string, subtitle?: string, back: string, action?: Child}} parts
 */
export function band({ title, subtitle, back, action }) {
  document.title = `${title} · Scorekeeper`;
  const heading = h(
    "div",
    { class: "pad-title" },
    h("h1", { class: "clip" }, title),
    subtitle && h("p", { class: "clip" }, subtitle),
  );
  const link = h("a", { href: back, "aria-label": "All games" }, icon("back"));
  return h(
    "header",
    { class: "band" },
    h("div", {}, link, heading, action ?? h("span", { class: "spacer" })),
  );
}

/** @param {Ruleset} rules */
export function rulesInBrief({ name, target, rounds }) {
  const ends = [target && `to ${target}`, rounds && counted(rounds, "round")].filter(Boolean);
  return `${name} · ${ends.join(" or ") || "no target"}`;
}

/** @param {string} [game] */
export function unsent(game) {
  const waiting = writes(game);
  const rounds = waiting.filter((write) => write.path.startsWith("rounds/")).length;
  const parts = [
    rounds ? counted(rounds, "round") : "",
    waiting.length > rounds ? counted(waiting.length - rounds, "change") : "",
  ].filter(Boolean);
  return parts.length ? `${listed(parts)} on this phone only` : "";
}

/** @param {string} [game] */
export function connectionNotice(game) {
  const waiting = unsent(game) && h("b", {}, `${unsent(game)}. `);
  if (connection.state === "no-key") {
    const join = h("a", { href: "/join" }, "Type the key");
    const text = "This phone has not joined the scorebook. ";
    return h(
      "p",
      { class: "notice", role: "status" },
      waiting,
      text,
      join,
      " or scan its QR code.",
    );
  }
  const text = "The scorebook is out of reach. Keep scoring: it catches up later.";
  return (
    connection.state === "offline" &&
    h("p", { class: "notice small", role: "status" }, waiting, text)
  );
}
