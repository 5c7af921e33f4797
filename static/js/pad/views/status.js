/**
 * What is saved where, and what stands in the way.
 *
 * @import { Child } from "../../dom.js"
 * @import { NewWrite } from "../scoring/writes.js"
 */

import { button, h } from "../../dom.js";
import { counted, listed } from "../../words.js";
import { addsRound } from "../scoring/writes.js";
import { room } from "../sync/keep-here.js";
import { gamesWithUnsent, unsentIn } from "../sync/outbox.js";
import { connection } from "../sync/server.js";
import { HAS_SCOREBOOK } from "../sync/site.js";
import { isAtRisk } from "../sync/storage.js";
import { denials } from "../sync/sync.js";
import { saveAllGames, saveGames } from "./file-dialogs.js";

/** @type {Record<string, string>} */
const DENIALS = {
  forbidden: "This phone’s link does not allow that. Scan one that does.",
  in_bin: "This game is in the bin.",
  not_found: "There is no such game in this scorebook.",
  revoked: "This link has been revoked. Ask for a new one.",
};

/** @param {NewWrite[]} writes */
export function writesInWords(writes) {
  const rounds = writes.filter(addsRound).length;
  const parts = Object.entries({ round: rounds, change: writes.length - rounds });
  return listed(parts.flatMap(([noun, count]) => (count ? counted(count, noun) : [])));
}

/**
 * Returns the games that have something to send: this one, or with no id any.
 * @param {string} [id]
 */
const waitingGames = (id) =>
  HAS_SCOREBOOK ? gamesWithUnsent().filter((one) => one === (id ?? one)) : [];

/** @param {string} [id] */
export function unsentInWords(id) {
  const writes = waitingGames(id).flatMap(unsentIn);
  return writes.length ? `${writesInWords(writes)} to send` : "";
}

/**
 * Returns the one quiet line that says where the scores are. It is empty when all is well.
 * @param {string} [id]
 */
export function savedLine(id) {
  const where = isAtRisk("unsent") ? "Not saved yet" : "Saved on this phone";
  const state = unsentInWords(id) || (connection.state === "offline" && "scorebook out of reach");
  return h("p", { class: "saved muted small", role: "status" }, state && `${where} · ${state}`);
}

/** @param {string} [id] */
export function saveUnsentButton(id) {
  const ids = waitingGames(id);
  return ids.length > 0 && button("Save as a file", () => saveGames(ids), "quiet");
}

/** @type {(look: string, ...content: Child[]) => HTMLElement} */
const notice = (look, ...content) =>
  h("p", { class: `notice small ${look}`, role: "status", "data-key": "trouble" }, ...content);

/**
 * Returns a notice of what is wrong with access or storage, or null if nothing is.
 * @param {string} [id]
 */
export function troubleNotice(id) {
  if (!HAS_SCOREBOOK) return roomNotice();
  const waiting = unsentInWords(id) && h("b", {}, `${unsentInWords(id)}. `);
  if (isAtRisk("unsent") && connection.state !== "online") {
    return notice(
      "bad",
      waiting,
      "This phone’s storage is full: keep this page open, or save a file.",
      saveUnsentButton(id),
    );
  }
  if (connection.state === "no-key") {
    const join = h("a", { href: "/join" }, "Type the key");
    return notice(
      "",
      waiting,
      "This phone has not joined the scorebook. ",
      join,
      " or scan its QR code.",
    );
  }
  if (connection.state === "offline") return null;
  const denial = id
    ? denials.get(id)
    : [...denials.values()].find(({ code }) => code === "storage");
  if (!denial) return null;
  return notice("bad", waiting, DENIALS[denial.code] ?? denial.cause ?? denial.message);
}

function roomNotice() {
  const save = button("Save all games", saveAllGames, "quiet");
  if (isAtRisk("unsent"))
    return notice(
      "bad",
      "This phone is full, and the last change is not stored. Keep this page open, and save a file.",
      save,
    );
  if (room.isFull || room.isLow) {
    return notice(
      "bad",
      `This phone is ${room.isFull ? "" : "nearly "}full. Nothing is lost yet: save a file, and free some space.`,
      save,
    );
  }
  return null;
}
