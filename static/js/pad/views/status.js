/**
 * What is saved where, and what stands in the way.
 *
 * @import { Child } from "../../dom.js"
 * @import { NewWrite } from "../sync/writes.js"
 */

import { button, h } from "../../dom.js";
import { counted, listed } from "../../words.js";
import { saveGameFile } from "../sync/game-file.js";
import { writes } from "../sync/outbox.js";
import { connection } from "../sync/server.js";
import { isAtRisk } from "../sync/storage.js";
import { denials } from "../sync/sync.js";
import { addsRound } from "../sync/writes.js";

/** @type {Record<string, string>} */
const DENIALS = {
  forbidden: "This phone’s link does not allow that. Scan one that does.",
  in_bin: "This game is in the bin.",
  not_found: "There is no such game in this scorebook.",
  revoked: "This link has been revoked. Ask for a new one.",
};

/** @param {NewWrite[]} waiting */
export function writesInWords(waiting) {
  const rounds = waiting.filter(addsRound).length;
  const parts = Object.entries({ round: rounds, change: waiting.length - rounds });
  return listed(parts.flatMap(([noun, count]) => (count ? counted(count, noun) : [])));
}

/** @param {string} [game] */
export const unsent = (game) =>
  writes(game).length ? `${writesInWords(writes(game))} to send` : "";

/**
 * The one quiet line that says where the scores are.
 * @param {string} [game]
 * @param {string | false} [otherwise] What to say when the scorebook has them all.
 */
export function savedLine(game, otherwise) {
  const [isAway, waiting] = [connection.state === "offline", unsent(game)];
  const where = isAtRisk("write") ? "Not saved yet" : "Saved on this phone";
  const text = waiting ? `${where} · ${waiting}` : isAway ? `${where} · no signal` : otherwise;
  return h("p", { class: "saved muted small", role: "status" }, text);
}

/** @param {string} [game] */
export function saveButton(game) {
  const ids = [...new Set(writes(game).map((write) => write.game))];
  const save = () => saveGameFile(ids);
  return ids.length > 0 && button("Save as a file", save, "quiet");
}

/**
 * A notice of what is wrong with access or storage, or null if nothing is.
 * @param {string} [game]
 */
export function troubleNotice(game) {
  const waiting = unsent(game) && h("b", {}, `${unsent(game)}. `);
  /** @type {(look: string, ...text: Child[]) => HTMLElement} */
  const notice = (look, ...text) =>
    h(
      "p",
      { class: `notice small ${look}`, role: "status", "data-key": "trouble" },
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
  if (connection.state === "offline") return null;
  const isFailure = (/** @type {{code: string}} */ { code }) => code === "storage";
  const denial = game ? denials.get(game) : [...denials.values()].find(isFailure);
  if (!denial) return null;
  return notice("bad", DENIALS[denial.code] ?? denial.message.replace(" Nothing was changed.", ""));
}
