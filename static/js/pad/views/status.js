/**
 * What is saved where, and whether the pad will open with no signal.
 *
 * @import { Child } from "../../dom.js"
 */

import { button, h } from "../../dom.js";
import { counted, listed } from "../../words.js";
import { saveGameFile } from "../sync/game-file.js";
import { readiness } from "../sync/offline.js";
import { writes } from "../sync/outbox.js";
import { connection } from "../sync/server.js";
import { isAtRisk } from "../sync/storage.js";
import { denials } from "../sync/sync.js";
import { addsRound } from "../sync/writes.js";

/** @type {Record<string, string>} */
const DENIALS = {
  forbidden: "This phone’s link does not allow that. Scan one that does.",
  in_bin: "This game is in the bin. An owner can restore it from the history.",
  not_found: "There is no such game in this scorebook.",
  revoked: "This game’s link has been revoked. Ask for a new one.",
};

/** @param {string} [game] */
export function unsent(game) {
  const waiting = writes(game);
  const rounds = waiting.filter(addsRound).length;
  const parts = [
    rounds ? counted(rounds, "round") : "",
    waiting.length > rounds ? counted(waiting.length - rounds, "change") : "",
  ].filter(Boolean);
  return parts.length ? `${listed(parts)} on this phone only` : "";
}

/** @param {string} [game] */
export function saveButton(game) {
  const ids = [...new Set(writes(game).map((write) => write.game))];
  const save = () => saveGameFile(ids);
  return ids.length > 0 && button("Save as a file", save, "quiet");
}

/**
 * A notice of what is wrong with the connection, access or storage, or null if nothing is.
 * @param {string} [game]
 */
export function connectionNotice(game) {
  const waiting = unsent(game) && h("b", {}, `${unsent(game)}. `);
  /** @type {(look: string, ...text: Child[]) => HTMLElement} */
  const notice = (look, ...text) =>
    h(
      "p",
      { class: `notice small ${look}`, role: "status", "data-key": "connection" },
      waiting,
      ...text,
    );
  if (isAtRisk("write") && connection.state !== "online") {
    return notice(
      "bad",
      "This phone’s storage is full: keep this page open, or save a file.",
      saveButton(game),
    );
  }
  if (connection.state === "no-key") {
    const join = h("a", { href: "/join" }, "Type the key");
    return notice("", "This phone has not joined the scorebook. ", join, " or scan its QR code.");
  }
  if (connection.state === "offline") return notice("", "The scorebook is out of reach.");
  const isFailure = (/** @type {{code: string}} */ { code }) => code === "storage";
  const denial = game ? denials.get(game) : [...denials.values()].find(isFailure);
  if (!denial) return null;
  return notice("bad", DENIALS[denial.code] ?? denial.message.replace(" Nothing was changed.", ""));
}

export function readinessLine() {
  const upgrade = readiness.upgraded && button("Use the new version", () => location.reload());
  const text = h("p", { class: "muted small deal" }, readiness.text);
  return h("div", { class: "stack tight" }, text, upgrade);
}
