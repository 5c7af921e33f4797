/**
 * A score card by card, and the ways to challenge it. The full receipt is the server's.
 *
 * @import { Game, RecordedRound, Side } from "../types.js"
 */

import { cardFace } from "../../cards.js";
import { button, field, h, select } from "../../dom.js";
import { figure, signed } from "../../words.js";
import { choice, closeDialog, confirmThen, openDialog } from "../dialog.js";
import { beginCorrection, loadDraft } from "../entry/drafts.js";
import { enterScreen } from "../navigation.js";
import { sendEvent, writes } from "../outbox.js";
import { cardsIn, cardValue, countsTables, played, sideValue, sum } from "../scoring.js";
import { signerField } from "../signer.js";
import { pageLink } from "./frame.js";

export const LONGEST_NOTE = 500;

/**
 * @param {Game} game
 * @param {RecordedRound} round
 * @param {string} name
 */
export function openReceipt(game, round, name) {
  const number = game.rounds.indexOf(round) + 1;
  const entry = played(round).get(name);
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
  const mayChange = game.access !== "watch" && !writes(game.id).some((write) => write.refusal);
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
function receipt({ ruleset }, round, name) {
  const entries = played(round);
  const { score: typed, adjust = 0 } = entries.get(name) ?? {};
  const score = new Map(Object.entries(round.scores)).get(name) ?? 0;

  /** @type {(heading: string, owner: string, side: Side, sign: number, less?: number) => Part} */
  const part = (heading, owner, side, sign, less = 0) => {
    const entry = entries.get(owner) ?? {};
    const points = sign * (sideValue(ruleset, entry, side) - less);
    return { heading, cards: cardsIn(entry[side]), points };
  };
  /** @typedef {{heading: string, cards?: string[], points: number}} Part */
  /** @type {Part[]} */
  let parts = [part("Table", name, "table", 1), part("Hand", name, "hand", -1)];
  if (typed !== undefined) parts = [{ heading: "Given only as a score", points: typed }];
  else if (!countsTables(ruleset)) {
    const own = sideValue(ruleset, entries.get(name) ?? {}, "hand");
    const others = [...entries.keys()].filter((other) => other !== name);
    const gap = round.out === null ? own : 0;
    const taken = others.map((other) =>
      part(`${other}’s hand${gap ? `, less ${gap}` : ""}`, other, "hand", 1, gap),
    );
    const scored =
      round.out === null ? taken.every(({ points }) => points >= 0) : round.out === name;
    parts =
      scored && taken.length ? taken : [part("Own hand, which scores nothing", name, "hand", 0)];
    const share = score - adjust - sum(parts.map(({ points }) => points));
    if (share) parts.push({ heading: "Split between level hands, rounded down", points: share });
  }
  if (adjust) parts.push({ heading: adjust > 0 ? "Bonus" : "Penalty", points: adjust });

  const terms = parts.map(({ points }, index) =>
    index ? `${points < 0 ? "−" : "+"} ${Math.abs(points)}` : figure(points),
  );
  const sections = parts.map(({ heading, cards = [], points }) => {
    const valued = cards.map((card) =>
      h("span", { class: "valued" }, cardFace(card), h("small", {}, cardValue(ruleset, card))),
    );
    const line = h("p", { class: "part" }, h("b", {}, heading), h("b", {}, signed(points)));
    return h("div", {}, line, cards.length > 0 && h("span", { class: "cards" }, valued));
  });
  const working = terms.length > 1 ? `${terms.join(" ")} = ` : "";
  return [...sections, h("p", { class: "sum" }, working + figure(score))];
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
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    by.remember();
    const body = { round: round.id, player: player.value || null, claim: claim.value.trim() };
    sendEvent(game.id, { type: "dispute", ...body });
    closeDialog();
  };
  const submit = h("button", { class: "button primary large" }, "Raise the dispute");
  const fields = [field("About", player), field("What is wrong?", claim), by.element, submit];
  const number = game.rounds.indexOf(round) + 1;
  openDialog(`Dispute round ${number}`, h("form", { class: "stack tight", onsubmit }, fields));
}
