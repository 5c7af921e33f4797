/** Readies the parked board, so that opening a round has little left to do. */

import { newSeat } from "../changes.js";
import { PRESETS } from "../presets.js";
import { board } from "./board.js";
import { newPlayer, route } from "./draft.js";
import { EntryScreen } from "./screen.js";

const STAND_INS = ["A", "B", "C", "D"];

/** @type {any} As much of a game as the screen reads. */
const STAND_IN_GAME = {
  ruleset: PRESETS[0],
  seats: STAND_INS.map((name) => newSeat(name)),
  rounds: [],
  chosen_dealer: null,
};

/** The first cards to be picked cost a slow phone most, in fonts and compiling. */
export function rehearseEntry() {
  if (board.isBlank) return;
  rehearse("scores", { score: 1 });
  rehearse("cards", { table: "2S", hand: "3H" });
  rehearse("cards", {});
  board.isBlank = true;
}

/**
 * @param {import("./draft.js").Mode} mode
 * @param {import("../types.js").Entry} entry
 */
function rehearse(mode, entry) {
  const players = STAND_INS.map((name) => newPlayer(STAND_IN_GAME, name, entry));
  /** @type {any} */
  const draft = { mode, players, out: STAND_INS[0] };
  new EntryScreen(STAND_IN_GAME, { ...draft, step: route(STAND_IN_GAME, draft)[0] });
  board.layOut();
}
