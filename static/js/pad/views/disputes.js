/**
 * Raising a dispute, and closing it.
 *
 * @import { Dispute, Game, RecordedRound } from "../types.js"
 */

import { button, field, h } from "../../dom.js";
import { LIMITS } from "../presets.js";
import { names, scorerName } from "../scoring/deal.js";
import { versionsOf } from "../scoring/rounds.js";
import { isAnswered, openDisputes } from "../scoring/standings.js";
import { queue } from "../sync/outbox.js";
import { openDialog } from "../ui/dialog.js";
import { choiceInput, nameChoices, textInput } from "../ui/form.js";

const PLAIN_CLAIM = "This looks wrong";

/** @type {(game: Game, round: RecordedRound, about: Pick<Dispute, "player" | "claim">, by: string) => void} */
export function raiseDispute(game, round, about, by) {
  queue(game.id, {
    type: "dispute",
    round: round.id,
    base_revision: round.revision,
    ...about,
    by,
    known: round,
  });
}

/** @type {(game: Game, round: RecordedRound, name: string) => void} */
export function openDispute(game, round, name) {
  const form = { player: name, claim: "" };
  /** @param {string} by */
  function raise(by) {
    raiseDispute(
      game,
      round,
      { player: form.player || null, claim: form.claim.trim() || PLAIN_CLAIM },
      by,
    );
    scrollTo(0, 0);
  }
  openDialog(`Dispute round ${game.rounds.indexOf(round) + 1}`, () => [
    field(
      "About",
      choiceInput(form, "player", [
        [name, `${scorerName(game, name)}’s score`],
        ["", "The whole round"],
      ]),
    ),
    field(
      "What is wrong?",
      textInput(form, "claim", { maxlength: LIMITS.note, placeholder: "Optional" }),
    ),
    h("h3", {}, "Who objects?"),
    nameChoices(names(game), raise),
  ]);
}

/** @type {(game: Game, mayScore: boolean) => Node[]} */
export function disputeNotices(game, mayScore) {
  return openDisputes(game).map((dispute) => {
    const { id, player, claim, by } = dispute;
    const index = game.rounds.findIndex((round) =>
      versionsOf(round).some((one) => one.id === dispute.round),
    );
    const where = index < 0 ? "a round that was undone" : `round ${index + 1}`;
    const subject = player === null ? where : `${scorerName(game, player)}’s score in ${where}`;
    /** @type {(label: string, outcome: string, look?: string) => Node} */
    function closer(label, outcome, look) {
      /** @param {string} decider */
      const close = (decider) =>
        queue(game.id, { type: "close_dispute", dispute: id, outcome, by: decider });
      const ask = () =>
        openDialog("Who decides?", () => [
          h("p", {}, `${label}: ${subject}.`),
          nameChoices(names(game), close),
        ]);
      return button(label, ask, look);
    }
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
