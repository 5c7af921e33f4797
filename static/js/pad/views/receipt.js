/**
 * A score card by card, and the ways to challenge it. The full receipt is the server's.
 *
 * @import { Game, RecordedRound } from "../types.js"
 */

import { cardFace, cardsIn, shown } from "../../cards.js";
import { button, field, h, select } from "../../dom.js";
import { figure, signed } from "../../words.js";
import { beginCorrection, loadDraft } from "../entry/drafts.js";
import { played, receiptOf } from "../scoring/formulas.js";
import { cardValue } from "../scoring/rules.js";
import { needsDecision } from "../sync/meeting.js";
import { sendEvent } from "../sync/outbox.js";
import { choice, closeDialog, confirmThen, openDialog } from "../ui/dialog.js";
import { dialogForm, LONGEST_NOTE, signerField } from "../ui/form.js";
import { enterScreen } from "../ui/navigation.js";
import { pageLink } from "./frame.js";

/**
 * @param {Game} game
 * @param {RecordedRound} round
 * @param {string} name
 */
export function openReceipt(game, round, name) {
  const number = game.rounds.indexOf(round) + 1;
  const entry = Object.hasOwn(round.scores, name);
  const url = `/games/${game.id}/rounds/${round.id}`;
  const seat = game.seats.find((candidate) => candidate.name === name)?.number;
  const onServer = !round.unsent && seat !== undefined;
  const begin = () => {
    beginCorrection(game, round, name);
    enterScreen("correction");
  };
  const correct = () => {
    if ((loadDraft(game, "correction")?.roundId ?? round.id) === round.id) return begin();
    const cost = "The unsaved correction of another round is lost.";
    confirmThen(`Correct round ${number}?`, cost, "Correct it", begin);
  };
  const mayChange = game.access !== "watch" && !needsDecision(game.id);
  openDialog(
    `${name} in round ${number}`,
    entry ? receipt(game, round, name) : h("p", {}, `${name} sat this round out.`),
    round.flags.map((flag) => h("p", { class: "notice small" }, flag.message)),
    round.unsent &&
      h("p", { class: "muted small" }, "The check of its melds is pending until it is sent."),
    h(
      "div",
      { class: "names" },
      mayChange && choice("Correct", correct, "primary"),
      mayChange && button("Dispute", () => openDispute(game, round, name)),
      onServer && entry && pageLink(`${url}/receipts/${seat}`, "Full receipt"),
      onServer &&
        (round.revision > 1
          ? pageLink(`${url}#history`, "Who changed it?")
          : pageLink(url, "Whole round")),
    ),
  );
}

/**
 * @param {Game} game
 * @param {RecordedRound} round
 * @param {string} name
 */
function receipt(game, round, name) {
  const score = new Map(Object.entries(round.scores)).get(name) ?? 0;
  const parts = receiptOf(game, round, name);
  /** @param {string[]} cards */
  const valued = (cards) =>
    h(
      "span",
      { class: "cards" },
      cards.map((card) =>
        h(
          "span",
          { class: "valued" },
          cardFace(card),
          h("small", {}, cardValue(game.ruleset, card)),
        ),
      ),
    );
  const held = cardsIn(played(round.settled ?? round).get(name)?.hand);
  const ownHand =
    parts[0].kind === "nothing" &&
    held.length > 0 &&
    h(
      "div",
      {},
      h("p", { class: "part" }, h("b", {}, "Own hand, which scores nothing")),
      valued(held),
    );
  const wilds = (round.wilds ?? [])
    .filter(({ player }) => player === name)
    .map(({ card, stands_for }) =>
      h("p", { class: "small" }, `${shown(card)} stands for ${shown(stands_for)}.`),
    );
  const terms = parts.map(({ points }, index) =>
    index ? `${points < 0 ? "−" : "+"} ${Math.abs(points)}` : figure(points),
  );
  const sections = parts.map(({ kind, text, cards, points }) => {
    if (kind === "nothing") return h("p", {}, `${text}.`);
    const line = h("p", { class: "part" }, h("b", {}, text), h("b", {}, signed(points)));
    return h("div", {}, line, cards.length > 0 && valued(cards));
  });
  const working = terms.length > 1 ? `${terms.join(" ")} = ` : "";
  return [...sections, ownHand, ...wilds, h("p", { class: "sum" }, working + figure(score))];
}

/**
 * @param {Game} game
 * @param {RecordedRound} round
 * @param {string} name
 */
function openDispute(game, round, name) {
  const player = select(
    [
      [name, `${name}’s score`],
      ["", "The whole round"],
    ],
    name,
  );
  const claim = h("input", { required: true, pattern: ".*\\S.*", maxlength: LONGEST_NOTE });
  const by = signerField();
  const send = () => {
    by.remember();
    const body = { round: round.id, player: player.value || null, claim: claim.value.trim() };
    sendEvent(
      game.id,
      { type: "dispute", ...body, base_revision: round.revision },
      { by: by.name(), round },
    );
    closeDialog();
  };
  const fields = [field("About", player), field("What is wrong?", claim), by.element];
  const number = game.rounds.indexOf(round) + 1;
  openDialog(`Dispute round ${number}`, dialogForm(fields, "Raise the dispute", send));
}
