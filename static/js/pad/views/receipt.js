/**
 * A score card by card, and the ways to challenge it. The full receipt is the server's.
 *
 * @import { Game, RecordedRound, Ruleset } from "../types.js"
 * @import { Child } from "../../dom.js"
 */

import { cardFace, cardsIn, JOKER, shown } from "../../cards.js";
import { button, h } from "../../dom.js";
import { figure, listed, signed } from "../../words.js";
import { beginCorrection, loadDraft } from "../entry/drafts.js";
import { RULEBOOKS } from "../presets.js";
import { tabledAces } from "../scoring/aces.js";
import { flagsOf } from "../scoring/flags.js";
import { played, receiptOf, scoresIn } from "../scoring/formulas.js";
import { unknownTables } from "../scoring/melds.js";
import { cardValue, traits, withCut } from "../scoring/rules.js";
import { standings } from "../scoring/standings.js";
import { needsDecision } from "../sync/meeting.js";
import { choice, confirmThen, openDialog } from "../ui/dialog.js";
import { enterScreen } from "../ui/navigation.js";
import { openDispute } from "./disputes.js";
import { pageLink } from "./frame.js";
import { isCorrected, openVersions } from "./versions.js";

const MELD_FAULTS = ["not_melded", "ace_mark", "unchecked"];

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
    const cost = "The unsaved edit of another round is lost.";
    confirmThen(`Edit round ${number}?`, cost, "Edit it", begin);
  };
  const mayChange = game.access !== "watch" && !needsDecision(game.id);
  openDialog(
    `${name} in round ${number}`,
    entry ? receipt(game, round, name) : h("p", {}, `${name} sat this round out.`),
    rejoinLine(game, round, name),
    verdict(game, round, name),
    h(
      "div",
      { class: "names" },
      mayChange && choice("Edit", correct, "primary"),
      mayChange && button("Dispute", () => openDispute(game, round, name)),
      onServer && entry && pageLink(`${url}/receipts/${seat}`, "Full receipt"),
      isCorrected(round) && button("Who changed it?", () => openVersions(game, round)),
    ),
  );
}

/**
 * @param {Game} game
 * @param {RecordedRound} round
 * @param {string} name
 */
function receipt(game, round, name) {
  const score = scoresIn(round).get(name) ?? 0;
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
          h("small", {}, cardValue(withCut(game.ruleset, round), card)),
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
      h(
        "p",
        { class: "small" },
        `${card === JOKER ? "The joker" : shown(card)} stands for ${shown(stands_for)}.`,
      ),
    );
  const whole = traits(game.ruleset).has_declaration && played(round).get(name)?.cards;
  const melds = ((whole && played(round.settled ?? round).get(name)?.table) || "")
    .split("/")
    .filter(Boolean)
    .map((meld, nth) =>
      h(
        "div",
        {},
        h("p", { class: "small" }, nth ? "Meld" : "Pure sequence"),
        valued(cardsIn(meld)),
      ),
    );
  const cut =
    round.cut &&
    h(
      "p",
      { class: "small" },
      `The cut was ${round.cut === JOKER ? "a joker" : shown(round.cut)}.`,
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
  return [
    ...melds,
    ...sections,
    ownHand,
    cut,
    ...wilds,
    h("p", { class: "sum" }, working + figure(score)),
  ];
}

/** @type {(game: Game, round: RecordedRound, name: string) => Child} */
function rejoinLine(game, round, name) {
  const row = standings(game).rows.find((one) => one.round.id === round.id);
  const rejoin = row?.rejoined.get(name);
  if (!row || !rejoin) return null;
  const moved = `${name} was out on ${figure(rejoin.outOn)} and rejoined at ${figure(rejoin.backAt)}`;
  const added = `${signed(round.scores[name])} makes ${figure(row.totals.get(name) ?? 0)}`;
  return h("p", {}, `${moved}, so ${added}.`);
}

/**
 * What the check of the round found, and why each of this player's aces has its value.
 * @type {(game: Game, round: RecordedRound, name: string) => Child}
 */
function verdict({ ruleset }, round, name) {
  const [flags, scored] = [flagsOf(ruleset, round), round.settled ?? round];
  const [aces, written] = [scored, round].map((one) =>
    tabledAces(ruleset, one).filter((ace) => ace.name === name),
  );
  const remarks = aces.map(({ card, mark = "high", ways }, at) => {
    const value = cardValue(ruleset, `${card}:${mark}`);
    return `${shown(card)} counts ${mark}, for ${value}, ${whyItLies(mark, ways, written[at]?.mark)}.`;
  });
  const { table, note } = played(scored).get(name) ?? {};
  const isFaulted = flags.some(({ code }) => MELD_FAULTS.includes(code));
  if (table && !isFaulted && !traits(ruleset).has_declaration)
    remarks.push(meldsInWords(ruleset, round));
  if (round.handed_in) remarks.push(`${listed(round.handed_in)} handed in their own cards.`);
  if (note) remarks.push(`Note: ${note}`);
  const rule = played(scored).get(name)?.score === undefined && scoringRule(ruleset, round);
  return [
    ...flags.map((flag) => h("p", { class: "notice small" }, flag.message)),
    ...remarks.map((remark) => h("p", { class: "small" }, remark)),
    rule && h("p", { class: "muted small" }, `${ruleset.name}: ${rule}`),
  ];
}

/** @type {(rules: Ruleset, round: RecordedRound) => string} */
function meldsInWords(rules, round) {
  const unknown = unknownTables(rules, round.settled ?? round).map((name) => `${name}’s`);
  if (unknown.length) return `The melds cannot be checked without ${listed(unknown)} table cards.`;
  return round.unsent
    ? "Each card on the table fits a meld. The scorebook will check that they all fit at once."
    : "The melds are legal.";
}

/** @type {(rules: Ruleset, round: RecordedRound) => string | undefined} */
function scoringRule(rules, round) {
  const isByGaps = round.out === null && !traits(rules).counts_own_hand;
  const book = rules.rulebook ?? (rules.notes.length ? {} : RULEBOOKS[rules.preset]);
  return book[isByGaps ? "empty-stock" : "scoring"]?.sentences[0];
}

/** @type {(mark: string, ways: string[], written: string | undefined) => string} */
function whyItLies(mark, ways, written) {
  const place = mark === "low" ? "at the foot of a run" : "in a set or at the top of a run";
  if (ways.join() === mark) return `as it can lie only ${place}`;
  if (written) return `as the players said that it lay ${place}`;
  return mark === "low" ? "as its meld shows" : "as an ace does unless it is known to lie low";
}
