/**
 * Makes the writes that change a game's rounds, and tells what a write is about. It is pure.
 *
 * @import { Game, RecordedRound, Round, Write } from "../types.js"
 *
 * @typedef {Omit<Write, "op" | "order" | "game"> & Partial<Write>} NewWrite
 */

import { nextPlace } from "../scoring/deal.js";
import { enteredIn } from "../scoring/rounds.js";

/** @param {NewWrite} write */
export const addsRound = ({ path, body }) =>
  path.startsWith("rounds/") ? !body.base_revision : body.type === "insert";

/** @param {NewWrite} write */
export const isSlip = ({ path }) => path.startsWith("slips/");

/** @type {(write: NewWrite) => string | undefined} */
export const roundIdOf = ({ path, body }) =>
  path.startsWith("rounds/") ? path.split("/")[1] : (body.round?.id ?? body.round);

/**
 * @param {{type: string} & Record<string, unknown>} body
 * @returns {NewWrite} Its path gets its op id when it is queued.
 */
export const eventWrite = (body) => ({ path: "events/", body });

/**
 * @param {RecordedRound} stored
 * @param {Round} round What it should be.
 * @returns {NewWrite}
 */
export const correctionWrite = (stored, round) => ({
  path: `rounds/${stored.id}`,
  body: { ...enteredIn(round), base_revision: stored.revision },
  settled: round.settled,
  round: stored,
});

/**
 * @param {RecordedRound} round
 * @returns {NewWrite}
 */
export const voidWrite = (round) => ({
  ...eventWrite({ type: "void", round: round.id, base_revision: round.revision }),
  round,
});

/**
 * @param {Game} game
 * @param {Round & {id: string}} round
 * @param {string | null} [before] The round that it goes before. With null it goes last, yet before
 * any agreed stop.
 * @returns {NewWrite}
 */
export function additionWrite(game, round, before) {
  const { id, dealer, decks, settled } = round;
  const content = { ...enteredIn(round), dealer, decks };
  if (before !== undefined) {
    return { ...eventWrite({ type: "insert", round: { ...content, id }, before }), settled };
  }
  const { after } = nextPlace(game);
  return { path: `rounds/${id}`, body: { ...content, after }, settled };
}

/** @type {(game: Game, id: string) => string | undefined} */
export const idAfter = ({ rounds }, id) => rounds[rounds.findIndex((one) => one.id === id) + 1]?.id;

/** @type {(game: Game, id: string | undefined) => RecordedRound | undefined} */
export const roundIn = (game, id) => game.rounds.find((round) => round.id === id);

/** @type {(game: Game, id: string | undefined) => number | undefined} Of a voided round too. */
export const positionIn = (game, id) =>
  (roundIn(game, id) ?? game.voided?.find((round) => round.id === id))?.position;
