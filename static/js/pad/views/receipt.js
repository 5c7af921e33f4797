/**
 * A score card by card, and the ways to challenge it. The full receipt is the server's.
 *
 * @import { Game, RecordedRound, Ruleset } from "../types.js"
 * @import { Child } from "../../dom.js"
 */

import { cardFace, cardsIn, JOKER, rankOf, shown } from "../../cards.js";
import { button, h } from "../../dom.js";
import { capitalised, figure, listed, signed } from "../../words.js";
import { correctionDraft, loadDraft } from "../entry/drafts.js";
import { openDraft } from "../entry/editing.js";
import { RULEBOOKS } from "../presets.js";
import { tabledAces } from "../scoring/aces.js";
import { scorerName, scorerOf, scoresByTeam } from "../scoring/deal.js";
import { flagsOf } from "../scoring/flags.js";
import { played, receiptOf, scoresIn } from "../scoring/formulas.js";
import { wildInWords } from "../scoring/house-rules.js";
import { tablesIn, unknownTables } from "../scoring/melds.js";
import { roundIn } from "../scoring/rounds.js";
import { cardValue, hasUsualSuits, isWild, rulesFor, traits } from "../scoring/rules.js";
import { standings, sumOf } from "../scoring/standings.js";
import { searchOf } from "../scoring/table-search.js";
import { needsDecision } from "../sync/conflict.js";
import { latest } from "../sync/games.js";
import { confirmThen, openDialog } from "../ui/dialog.js";
import { openDispute } from "./disputes.js";
import { pageLink } from "./frame.js";
import { isCorrected, openVersions } from "./versions.js";

const MELD_FAULTS = ["not_melded", "ace_mark", "unchecked"];

/** @type {(opened: Game, round: RecordedRound, name: string) => void} */
export function openReceipt(opened, { id }, name) {
  const scorer = scorerName(opened, name);
  openDialog(`${scorer} in round ${opened.rounds.findIndex((one) => one.id === id) + 1}`, () => {
    const game = latest(opened);
    const round = roundIn(game, id);
    if (!round) return h("p", {}, "This round has been undone.");
    const hasScore = Object.hasOwn(round.scores, name);
    return [
      hasScore ? receipt(game, round, name) : h("p", {}, `${scorer} sat this round out.`),
      rejoinLine(game, round, name),
      verdict(game, round, name),
      waysOn(game, round, name),
    ];
  });
}

/** @type {(game: Game, round: RecordedRound, name: string) => Node} */
function waysOn(game, round, name) {
  const seat = game.seats.find((candidate) => candidate.name === name)?.number;
  const isOnServer = !round.unsent && seat !== undefined && Object.hasOwn(round.scores, name);
  const mayChange = game.access !== "watch" && !needsDecision(game.id);
  const begin = () => openDraft(game, correctionDraft(game, round, name));
  function edit() {
    const begun = loadDraft(game, "correction");
    if (!begun || begun.roundId === round.id) return begin();
    confirmThen(
      `Edit round ${game.rounds.indexOf(round) + 1}?`,
      "The unsaved edit of another round is lost.",
      "Edit it",
      begin,
    );
  }
  return h(
    "div",
    { class: "names" },
    mayChange && button("Edit", edit, "primary"),
    mayChange && button("Dispute", () => openDispute(game, round, name)),
    isOnServer && pageLink(`/games/${game.id}/rounds/${round.id}/receipts/${seat}`, "Full receipt"),
    isCorrected(round) && button("Who changed it?", () => openVersions(game, round)),
  );
}

/**
 * Returns the lines that add up to a player's score, or to their team's where it has only one.
 * @type {(game: Game, round: RecordedRound, name: string) => ReturnType<typeof receiptOf>}
 */
function linesOf(game, round, name) {
  const own = receiptOf(game, round, name);
  if (!scoresByTeam(game)) return own;
  const lines = scorerOf(game, name)
    .filter((member) => played(round).has(member))
    .flatMap((member) => receiptOf(game, round, member))
    .filter(({ points }) => points !== 0);
  return lines.length ? lines : own;
}

/** @type {(game: Game, round: RecordedRound, name: string) => (Node | false)[]} */
function receipt(game, round, name) {
  const rules = rulesFor(game.ruleset, round);
  const lines = linesOf(game, round, name);
  const scored = played(round.settled ?? round).get(name) ?? {};
  /** @type {(heading: Child, cards: string[]) => Node} */
  function part(heading, cards) {
    const faces = cards.map((card) =>
      h("span", { class: "valued" }, cardFace(card), h("small", {}, cardValue(rules, card))),
    );
    return h("div", {}, heading, cards.length > 0 && h("span", { class: "cards" }, faces));
  }
  const isArranged = traits(rules).needs_sequences && played(round).get(name)?.cards;
  const melds = isArranged ? (scored.table ?? "").split("/").filter(Boolean) : [];
  const held = lines[0].kind === "nothing" ? cardsIn(scored.hand) : [];
  const terms = lines.map(({ points }, index) =>
    index ? `${points < 0 ? "−" : "+"} ${Math.abs(points)}` : figure(points),
  );
  const working = terms.length > 1 ? `${terms.join(" ")} = ` : "";
  return [
    ...melds.map((meld, nth) =>
      part(h("p", { class: "small" }, nth ? "Meld" : "Pure sequence"), cardsIn(meld)),
    ),
    ...lines.map(({ kind, text, cards, points }) => {
      if (kind === "nothing") return h("p", {}, `${text}.`);
      return part(h("p", { class: "part" }, h("b", {}, text), h("b", {}, signed(points))), cards);
    }),
    held.length > 0 &&
      part(h("p", { class: "part" }, h("b", {}, "Own hand, which scores nothing")), held),
    ...wildRemarks(
      rules,
      round,
      name,
      lines.flatMap(({ cards }) => cards),
    ).map((text) => h("p", { class: "small" }, text)),
    h("p", { class: "sum" }, working + figure(sumOf(scorerOf(game, name), scoresIn(round)))),
  ];
}

/**
 * Returns what was wild in the round, and what that meant for the cards that a player was scored by.
 * @type {(rules: Ruleset, round: RecordedRound, name: string, cards: string[]) => string[]}
 */
function wildRemarks(rules, { cut, wild, wilds = [] }, name, cards) {
  const remarks = [];
  if (cut) remarks.push(`The cut was ${cut === JOKER ? "a joker" : shown(cut)}.`);
  if (wild) {
    const hasOwnValue = rules.wild_value !== null && cards.some((card) => rankOf(card) === wild);
    remarks.push(
      `${capitalised(wildInWords(wild))} in this round${hasOwnValue ? `, so each counts ${rules.wild_value}` : ""}.`,
    );
  }
  if (
    rules.wild_value !== null &&
    cards.some((card) => card !== JOKER && rankOf(card) !== wild && isWild(rules, card))
  ) {
    remarks.push(`A wild card counts ${rules.wild_value}.`);
  }
  for (const { card, stands_for } of wilds.filter(({ player }) => player === name)) {
    remarks.push(`${card === JOKER ? "The joker" : shown(card)} stands for ${shown(stands_for)}.`);
  }
  return remarks;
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
  const [flags, scored] = [flagsOf(ruleset, round), { ...round, ...round.settled }];
  const [aces, written] = [scored, round].map((one) =>
    tabledAces(ruleset, one).filter((ace) => ace.name === name),
  );
  const remarks = aces.map(({ card, mark = "high", ways }, at) => {
    const value = cardValue(ruleset, `${card}:${mark}`);
    return `${shown(card)} counts ${mark}, for ${value}, ${whyItLies(mark, ways, written[at]?.mark)}.`;
  });
  const { table, note } = played(scored).get(name) ?? {};
  const isFaulted = flags.some(({ code }) => MELD_FAULTS.includes(code));
  if (table && !isFaulted && !traits(ruleset).needs_sequences && hasUsualSuits(ruleset))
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
  if (unknown.length)
    return `The melds are not checked, since that needs ${listed(unknown)} table cards with their suits.`;
  const isChecked = !round.unsent || searchOf(rulesFor(rules, round), tablesIn(round)).isLegal();
  return isChecked ? "The melds are legal." : "Each card on the table fits some meld.";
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
