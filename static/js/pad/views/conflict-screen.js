/**
 * The questions that arise when two phones have been apart, or the scorebook has lost rounds.
 *
 * @import { Conflict } from "../sync/conflict.js"
 * @import { Choice, Choices, Question } from "../sync/judge.js"
 * @import { Game, RecordedRound } from "../types.js"
 */

import { button, h, named } from "../../dom.js";
import { counted, figure, listed, signed } from "../../words.js";
import { byScorer, scorerNames } from "../scoring/deal.js";
import { scoresIn } from "../scoring/formulas.js";
import { positionIn } from "../scoring/rounds.js";
import { finalTotals, standings } from "../scoring/standings.js";
import {
  countBoth,
  dismissDuplicates,
  duplicatesIn,
  openConflict,
  outcomeOf,
  takeTheirCopy,
} from "../sync/conflict.js";
import { logOf } from "../sync/games.js";
import { differences } from "../ui/change-preview.js";
import { confirmThen } from "../ui/dialog.js";
import { openGame } from "../ui/navigation.js";
import { redrawPad } from "../ui/redraw.js";
import { saveGames } from "./file-dialogs.js";
import { figures } from "./frame.js";
import { saveUnsentButton, writesInWords } from "./status.js";

/** @type {Record<string, [string, string]>} A heading, and what the two choices mean. */
const WORDING = {
  scored: ["Two phones scored this round", ""],
  corrected: ["Two phones corrected this round", "Corrections of different players both hold."],
  voided: ["They undid a round that you corrected", "Keep mine brings it back, corrected."],
  undone: ["They changed a round that you undid", "Keep mine takes it off the score sheet."],
  disputed: [
    "They changed a round that you disputed",
    "Keep mine raises your dispute anyway, and Keep theirs withdraws it.",
  ],
};

/**
 * Returns the questions about a conflict. `game` is this phone's version.
 * @param {Game} game
 * @param {Conflict} conflict
 */
export function conflictView(game, conflict) {
  const { questions, lost } = outcomeOf(game.id, conflict);
  const [first] = questions;
  /** @param {Choices} answers */
  const answer = (answers) => {
    takeTheirCopy(game.id, conflict.theirs, answers);
    dispatchEvent(new Event("answered"));
    redrawPad();
    const given = openConflict(game.id)?.choices;
    const next = given && questions.find(({ key }) => !given[key]);
    if (!next) scrollTo(0, 0);
    else document.querySelector(`[data-key="${next.key}"]`)?.scrollIntoView({ block: "end" });
  };
  if (first?.kind === "lost" && !conflict.choices[first.key]) {
    return lostPanel(game, conflict, lost, (choice) => answer({ [first.key]: choice }));
  }

  const theirs = conflict.theirs.game ?? game;
  /**
   * Returns a button for each choice, which answers all these questions at once.
   * @param {Question[]} asked
   */
  const options = (asked, suffix = "") => {
    const shared = asked[0].options.filter((one) => asked.every((q) => q.options.includes(one)));
    /** @param {Choice} choice */
    const answers = (choice) => Object.fromEntries(asked.map(({ key }) => [key, choice]));
    const outcomes = shared.map((choice) => {
      const choices = { ...conflict.choices, ...answers(choice) };
      return outcomeOf(game.id, { ...conflict, choices }).game;
    });
    const buttons = shared.map((choice) => {
      const isChosen = asked.every(({ key }) => conflict.choices[key] === choice);
      return button(`Keep ${choice}${suffix}`, () => answer(answers(choice)), "", {
        "aria-pressed": String(isChosen),
      });
    });
    return [totalsTable(shared, outcomes), h("div", { class: "options" }, buttons)];
  };
  const asked = questions.filter(({ kind }) => kind !== "lost");
  const panels = asked.map((question) => {
    const [heading, meaning] = WORDING[question.kind];
    return h(
      "section",
      { class: "panel stack tight", "data-key": question.key },
      h("div", {}, h("h3", {}, `Round ${numberOf(theirs, question)}`), h("p", {}, heading)),
      sideBySide(game, question),
      meaning && h("p", { class: "muted small" }, meaning),
      options([question]),
    );
  });
  const left = asked.filter(({ key }) => !conflict.choices[key]).length;
  return [
    h(
      "section",
      { class: "notice bad", role: "alert" },
      h("h2", {}, "Another phone kept score too"),
      h(
        "p",
        {},
        `${counted(left, "round")} ${left === 1 ? "needs" : "need"} your choice. All other rounds are kept.`,
      ),
    ),
    ...panels,
    asked.length > 1 &&
      h(
        "section",
        { class: "panel stack tight" },
        h("h3", {}, "Or for all of them"),
        options(asked, " for all"),
      ),
    saveUnsentButton(game.id),
  ];
}

/** @type {(theirs: Game, question: Question) => number} */
function numberOf(theirs, { pair }) {
  const position = positionIn(theirs, (pair.theirs ?? pair.known)?.id) ?? Infinity;
  return 1 + theirs.rounds.filter((round) => round.position < position).length;
}

/**
 * A row for each player, which stands out if its first two cells differ.
 * @param {string[]} headings
 * @param {string[]} players
 * @param {(name: string) => string[]} cellsOf
 */
function comparison(headings, players, cellsOf) {
  const rows = [...new Set(players)].map((name) =>
    h(
      "tr",
      { class: cellsOf(name)[0] !== cellsOf(name)[1] && "differs" },
      h("th", { scope: "row" }, named(name, [...new Set(players)])),
      cellsOf(name).map((cell) => h("td", {}, cell)),
    ),
  );
  const head = headings.map((text) => h("th", { scope: "col" }, text));
  const parts = [h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)];
  return h("table", { class: "side-by-side" }, parts);
}

/** @param {Game} game */
const shownTotals = (game) => byScorer(game, finalTotals(game, standings(game)));

/** @type {(choices: Choice[], outcomes: Game[]) => HTMLElement} */
function totalsTable(choices, outcomes) {
  const totals = outcomes.map(shownTotals);
  return comparison(["Totals if you keep", ...choices], outcomes.flatMap(scorerNames), (name) =>
    totals.map((column) => figure(column.get(name) ?? 0)),
  );
}

/** @type {(game: Game, question: Question) => Node[]} */
function sideBySide(game, { kind, pair: { known, theirs, mine } }) {
  const sides = [theirs, mine].map((round) => round && byScorer(game, scoresIn(round)));
  const players = [...scorerNames(game), ...(sides[0]?.keys() ?? [])];
  const table = comparison(["This round", "theirs", "mine"], players, (name) =>
    sides.map((scores) => {
      const score = scores?.get(name);
      return !scores ? "undone" : score === undefined ? "sat out" : signed(score);
    }),
  );
  const claims = logOf(game.id)
    .filter((write) => kind === "disputed" && write.type === "dispute" && write.round === mine?.id)
    .map((write) => h("p", {}, "claim" in write && `You said: “${write.claim}”`));
  /** @type {(whose: string, round: RecordedRound | undefined) => Node[]} */
  const change = (whose, round) =>
    kind === "corrected" && known && round
      ? [h("h4", {}, whose), ...differences(game, known, round)]
      : [];
  return [table, ...claims, ...change("Their change", theirs), ...change("Your change", mine)];
}

/**
 * @param {Game} game
 * @param {Conflict} conflict
 * @param {ReturnType<typeof outcomeOf>["lost"]} lost
 * @param {(choice: Choice) => void} answer
 */
function lostPanel(game, conflict, lost, answer) {
  const what = conflict.theirs.game ? writesInWords(lost) : "this game";
  const discard = () => {
    answer("theirs");
    if (!conflict.theirs.game) openGame("");
  };
  const cost = "This phone may have the only copy, so it would be lost for good.";
  return [
    h(
      "section",
      { class: "notice bad stack tight", role: "alert" },
      h("h2", {}, `The scorebook has lost ${what}`),
      h(
        "p",
        {},
        "A backup may have been restored. This phone has kept its own copy, with these totals.",
      ),
      figures(shownTotals(game), figure),
      game.access !== "watch" && button("Send them again", () => answer("mine"), "primary large"),
      h(
        "div",
        { class: "row fill" },
        button("Save as a file", () => saveGames([game.id])),
        button("Discard", () => confirmThen(`Discard ${what}?`, cost, "Discard", discard)),
      ),
    ),
  ];
}

/**
 * Returns a short notice of the rounds that both phones saved.
 * @param {Game} game
 */
export function duplicatesNotice(game) {
  const duplicates = duplicatesIn(game.id).flatMap((duplicate) => {
    const number = game.rounds.findIndex(({ id }) => id === duplicate.beside) + 1;
    return number ? { duplicate, number } : [];
  });
  if (!duplicates.length) return null;
  const dismiss = () => {
    dismissDuplicates(game.id);
    redrawPad();
  };
  const isOne = duplicates.length === 1;
  const which = `${isOne ? "round" : "rounds"} ${listed(duplicates.map(({ number }) => String(number)))}`;
  const offers = duplicates.map(({ duplicate, number }) =>
    button(
      isOne ? "Count both" : `Count both in round ${number}`,
      () => countBoth(game, duplicate),
      "quiet",
    ),
  );
  return h(
    "section",
    { class: "notice small stack tight", role: "status" },
    h("p", {}, `Another phone also saved ${which}, so ${isOne ? "it" : "each"} counts once.`),
    h("div", { class: "row fill" }, button("OK", dismiss), isOne ? offers : null),
    !isOne &&
      h("details", {}, h("summary", {}, "Count both"), h("div", { class: "stack tight" }, offers)),
  );
}
