/**
 * Raising a dispute, and closing it.
 *
 * @import { Dispute, Game, RecordedRound } from "../types.js"
 */

import { button, field, h, named, select } from "../../dom.js";
import { versionsOf } from "../scoring/changes.js";
import { names } from "../scoring/deal.js";
import { isAnswered, openDisputes } from "../scoring/standings.js";
import { sendEvent } from "../sync/outbox.js";
import { choice, openDialog } from "../ui/dialog.js";
import { LONGEST_NOTE } from "../ui/form.js";

const PLAIN_CLAIM = "This looks wrong";

/** @type {(game: Game, round: RecordedRound, about: Pick<Dispute, "player" | "claim">, by: string) => void} */
export function raiseDispute(game, round, about, by) {
  const body = { type: "dispute", round: round.id, base_revision: round.revision, ...about };
  sendEvent(game.id, body, { by, round });
}

/** @type {(game: Game, round: RecordedRound, name: string) => void} */
export function openDispute(game, round, name) {
  const player = select(
    [
      [name, `${name}’s score`],
      ["", "The whole round"],
    ],
    name,
  );
  const claim = h("input", { maxlength: LONGEST_NOTE, placeholder: "Optional" });
  /** @param {string} by */
  const raise = (by) => {
    const about = { player: player.value || null, claim: claim.value.trim() || PLAIN_CLAIM };
    raiseDispute(game, round, about, by);
    scrollTo(0, 0);
  };
  const objectors = names(game).map((by) => choice(named(by), () => raise(by), "primary"));
  openDialog(
    `Dispute round ${game.rounds.indexOf(round) + 1}`,
    field("About", player),
    field("What is wrong?", claim),
    h("h3", {}, "Who objects?"),
    h("div", { class: "names" }, objectors),
  );
}

/** @type {(game: Game, mayScore: boolean) => Node[]} */
export function disputeNotices(game, mayScore) {
  return openDisputes(game).map((dispute) => {
    const { id, player, claim, by } = dispute;
    const index = game.rounds.findIndex((round) =>
      versionsOf(round).some((one) => one.id === dispute.round),
    );
    const where = index < 0 ? "a round that was undone" : `round ${index + 1}`;
    const subject = player === null ? where : `${player}’s score in ${where}`;
    /** @type {(label: string, outcome: string, look?: string) => Node} */
    const closer = (label, outcome, look) =>
      button(
        label,
        () => sendEvent(game.id, { type: "close_dispute", dispute: id, outcome }),
        look,
      );
    const ways = [
      isAnswered(game, dispute) && closer("It has been put right", "corrected", "primary"),
      closer("The score stands", "stands"),
      closer("Withdraw", "withdrawn"),
    ];
    return h(
      "section",
      { class: "notice bad small stack tight", "data-key": id },
      h("p", {}, `${by || "Someone"} disputes ${subject}: “${claim}”`),
      mayScore && h("div", { class: "row fill" }, ways),
    );
  });
}
