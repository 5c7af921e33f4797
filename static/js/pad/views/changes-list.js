/**
 * Who did what to a game, and when, from this phone's own log.
 *
 * @import { Change, Write, WriteOf } from "../scoring/writes.js"
 * @import { Game } from "../types.js"
 *
 * @typedef {{before: Game, after: Game}} Step
 */

import { h } from "../../dom.js";
import { dayInWords, figure, listed, signed, stakeInWords, timeInWords } from "../../words.js";
import { HOUSE_RULES } from "../presets.js";
import { byScorer, names } from "../scoring/deal.js";
import { roundsBefore } from "../scoring/departures.js";
import { scoresIn } from "../scoring/formulas.js";
import { rulesInBrief, settingInWords } from "../scoring/house-rules.js";
import { applyAsNamedNow, walk } from "../scoring/log.js";
import { positionIn, roundIn } from "../scoring/rounds.js";
import { logOf } from "../sync/games.js";
import { recordOf } from "../sync/records.js";
import { differences } from "../ui/change-preview.js";
import { openDialog } from "../ui/dialog.js";
import { pageLink } from "./frame.js";

const PRESENCES = { playing: "plays again", "sitting-out": "sits out", left: "has left" };

/** @type {Record<string, string>} */
const OUTCOMES = {
  stands: "the score stands",
  corrected: "it was put right",
  withdrawn: "it was withdrawn",
};

/** @type {(game: Game, id: string) => string} */
const roundName = (game, id) => `Round ${roundsBefore(game, positionIn(game, id) ?? Infinity) + 1}`;

/** @type {(game: Game, id: string) => string} */
const scoresOf = (game, id) =>
  [...byScorer(game, scoresIn(roundIn(game, id)))]
    .map(([name, score]) => `${name} ${signed(score)}`)
    .join(", ");

/** @type {{[Type in Change["type"]]: (write: WriteOf<Type>, step: Step) => string}} */
const SENTENCES = {
  start: (_, { after }) => `${listed(names(after))} started ${rulesInBrief(after.ruleset)}`,
  record: ({ round }, { after }) => `${roundName(after, round)}: ${scoresOf(after, round)}`,
  insert: ({ round }, { after }) =>
    `${roundName(after, round)} was put in: ${scoresOf(after, round)}`,
  correct: ({ round }, { after }) =>
    `${roundName(after, round)} was edited: ${scoresOf(after, round)}`,
  void: ({ round }, { before }) => `${roundName(before, round)} was undone`,
  restore: ({ round }, { after }) => `${roundName(after, round)} was put back`,
  dispute: ({ round, claim }, { after }) => `${roundName(after, round)} was disputed: “${claim}”`,
  close_dispute: ({ outcome }) => `A dispute was closed: ${OUTCOMES[outcome]}`,
  add_player: ({ name, starting_score }) => `${name} joined on ${figure(starting_score ?? 0)}`,
  remove_player: ({ name }) => `${name} was removed`,
  replace_player: (write) => `${write.name}’s seat went to ${write.with}`,
  rename: ({ name, to }) => `${name} was renamed ${to}`,
  set_starting_score: ({ name, score }) => `${name}’s starting score became ${figure(score)}`,
  set_presence: ({ name, presence }) => `${name} ${PRESENCES[presence]}`,
  set_dealer: ({ name }) => `${name} was made the dealer`,
  set_seating: ({ players }) => `The seating became ${players.join(", ")}`,
  set_options: (options) =>
    HOUSE_RULES.filter(({ key, is_option }) => is_option && key in options)
      .map((rule) => `${rule.label}: ${settingInWords(rule, Reflect.get(options, rule.key))}`)
      .join(". "),
  switch_rules: (_, { after }) => `The rules became ${rulesInBrief(after.ruleset)}`,
  set_details: ({ title, place, date }) =>
    `The details became: ${[title, place, date && dayInWords(date)].filter(Boolean).join(", ") || "none"}`,
  set_series: ({ series }) =>
    series ? `The game went into ${series}` : "The game left its series",
  set_stake: ({ stake }) => `The stakes became ${stakeInWords(stake) || "none"}`,
  set_binned: ({ binned }) => (binned ? "The game was put in the bin" : "The game was restored"),
  set_aside: () => "Another copy’s change was left out, or counted once",
  end: () => "The game was ended",
  resume: () => "The game was resumed",
  slip: ({ slip }) => `${slip.player} handed in`,
  withdraw_slip: ({ player }) => `${player} took their cards back`,
};

/** @type {(id: string) => (Step & {write: Write})[]} */
function stepsOf(id) {
  const log = logOf(id);
  const { opening, steps } = walk(id, log);
  if (opening) return [{ write: log[0], before: opening, after: opening }, ...steps];
  // A copy from an earlier release has no log, but its unsent writes are known.
  let game = recordOf(id)?.game;
  return log.flatMap((write) => {
    const before = game;
    game &&= applyAsNamedNow(game, write);
    return before && game ? { write, before, after: game } : [];
  });
}

/** @param {Game} game */
export function openChanges({ id, version }) {
  openDialog("Changes", () => {
    const steps = stepsOf(id);
    const isPartial = steps[0]?.write.type !== "start";
    return [
      h("ol", { class: "stack tight" }, steps.map(stepItem).reverse()),
      isPartial && h("p", {}, "This phone does not have the earlier changes yet."),
      version > 0 && pageLink(`/games/${id}/trail`, "All changes, in the scorebook"),
    ];
  });
}

/** @param {Step & {write: Write}} step */
function stepItem({ write, before, after }) {
  const sentence = /** @type {(write: Write, step: Step) => string} */ (SENTENCES[write.type]);
  const signature = [
    write.made_at && timeInWords(write.made_at),
    write.by && `by ${write.by}`,
    write.reason && `“${write.reason}”`,
  ];
  const [was, now] = [before, after].map(
    (game) => write.type === "correct" && roundIn(game, write.round),
  );
  return h(
    "li",
    { class: "version" },
    h("p", {}, sentence(write, { before, after })),
    was && now && differences(after, was, now),
    h("p", { class: "muted small" }, signature.filter(Boolean).join(" · ")),
  );
}
