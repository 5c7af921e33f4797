/**
 * A game on the pad: the standings and the way into the next round, or else the win.
 *
 * @import { Draft, Mode } from "../entry/draft.js"
 * @import { Game } from "../types.js"
 */

import { button, h, icon, named } from "../../dom.js";
import { counted, titleOr } from "../../words.js";
import { isStarted, modeOf } from "../entry/draft.js";
import { beginDraft, clashes, dropDraft, loadDraft } from "../entry/drafts.js";
import { names } from "../scoring/deal.js";
import { played } from "../scoring/formulas.js";
import { traits, whoFinished } from "../scoring/rules.js";
import { standings } from "../scoring/standings.js";
import { dealtIn, nextDeal } from "../sync/dealt-in.js";
import { openMeeting } from "../sync/meeting.js";
import { sendEvent, sendRound, writes } from "../sync/outbox.js";
import { newId } from "../sync/storage.js";
import { confirmThen } from "../ui/dialog.js";
import { enterScreen } from "../ui/navigation.js";
import { disputeNotices } from "./disputes.js";
import { band, contractLine, rulesInBrief } from "./frame.js";
import { meetingView, twinsNotice } from "./meeting.js";
import { openMenu } from "./menu.js";
import { readinessNote } from "./readiness.js";
import { refusalPanel } from "./refusal.js";
import { rejoinButtons } from "./rejoining.js";
import { roundsSoFar } from "./score-sheet.js";
import { standingsList } from "./standings.js";
import { savedLine, troubleNotice } from "./status.js";
import { draftNotice, undoButton } from "./unsaved.js";
import { winPanel } from "./win.js";

/** @param {Game} game */
export function gameView(game) {
  const [draft, correction] = [loadDraft(game), loadDraft(game, "correction")];
  const result = standings(game);
  const refused = writes(game.id).find((write) => write.refusal);
  const begun = draft && (isStarted(draft) || draft.undone) ? draft : null;
  const onclick = () => openMenu(game);
  const top = band({
    title: titleOr(game.title, names(game)),
    subtitle: rulesInBrief(game.ruleset),
    action: h("button", { "aria-label": "Menu", onclick }, icon("menu")),
  });
  const meeting = openMeeting(game.id);
  if (meeting) return [top, h("main", { class: "page narrow stack" }, meetingView(game, meeting))];
  if (game.binned && !refused) return [band({ title: "In the bin" }), binnedView(game)];
  const mayScore = game.access !== "watch" && !refused;
  const unsaved = [begun, correction].filter((waiting) => waiting !== null);
  const now = h(
    "div",
    { class: "stack" },
    troubleNotice(game.id),
    refused && refusalPanel(game, refused),
    result.outcome
      ? winPanel(game, result, result.outcome)
      : [standingsList(game, result), dealLine(game)],
    mayScore && !result.outcome && rejoinButtons(game, result),
    mayScore && unsaved.map((waiting) => draftNotice(game, waiting)),
    mayScore && twinsNotice(game),
    disputeNotices(game, mayScore),
    mayScore && !result.outcome && whoWentOut(game, begun),
  );
  const allSaved =
    game.access === "watch"
      ? "You are watching this game"
      : !unsaved.length && "Everything is saved";
  const past = h(
    "div",
    { class: "stack" },
    savedLine(game.id, allSaved),
    result.rows.length > 0 && roundsSoFar(game, result, mayScore && undoButton(game, begun)),
    readinessNote(),
  );
  return [top, h("main", { class: "page stack table-view" }, now, past)];
}

/** @param {Game} game */
function binnedView(game) {
  const restore = () => sendEvent(game.id, { type: "set_binned", binned: false });
  const about = h("p", {}, "This game is in the bin.");
  return h("main", { class: "page narrow stack" }, about, button("Restore", restore, "primary"));
}

/** @param {Game} game */
function dealLine(game) {
  const { dealer, starter, cards, decks } = nextDeal(game);
  const limit = game.ruleset.rounds ? ` of ${game.ruleset.rounds}` : "";
  return h(
    "p",
    { class: "deal small" },
    game.ruleset.contracts.length > 0 &&
      h("span", { class: "contract" }, contractLine(game, "Contract: ")),
    h("b", {}, `Round ${game.rounds.length + 1}${limit}: `),
    `${dealer} deals ${cards} cards each from ${counted(decks, "deck")}. ${starter} starts.`,
  );
}

/**
 * @param {Game} game
 * @param {Draft | null} begun
 */
function whoWentOut(game, begun) {
  const usual = modeOf(game.rounds.findLast((round) => round.out !== null || played(round).size));
  const players = dealtIn(game);
  if (players.length < 2) {
    return h("p", { class: "notice" }, "A round needs two players. Bring one back from the menu.");
  }
  /** @type {(mode: Mode, out?: string | null) => () => void} */
  const begin = (mode, out) => () => {
    const enter = () => {
      beginDraft(game, mode, out);
      enterScreen();
    };
    if (!begun || !clashes(begun, mode)) return enter();
    const entered = mode === "scores" ? "as cards or points" : "as final scores";
    confirmThen(
      "Start this round again?",
      `What was entered ${entered} is lost.`,
      "Start again",
      enter,
    );
  };
  const question = whoFinished(game.ruleset);
  const drawn = () => {
    const after = game.rounds.at(-1)?.id ?? null;
    if (begun) dropDraft(game, begun);
    sendRound(game.id, newId(), { out: null, entries: {}, after });
  };
  const cost = `It scores 0 each.${begun ? " What was entered for it is lost." : ""}`;
  const nobody = traits(game.ruleset).ends_by_knock
    ? button("Drawn hand", () => confirmThen("A drawn hand?", cost, "Record the draw", drawn))
    : button("Nobody", () => begin(mode, null)());
  const byScores = usual === "scores";
  // Drops are on the keypad, and most hands of Indian Rummy are counted aloud.
  const mode = traits(game.ruleset).has_declaration ? "points" : byScores ? "cards" : usual;
  const typeScores = button("Type scores", begin("scores"), byScores ? "primary large" : "");
  const fitsThreeAcross =
    (players.length > 4 || players.length === 3) && players.every((name) => name.length <= 7);
  const look = byScores ? "" : "primary large";
  return h(
    "section",
    { class: "stack tight" },
    byScores && typeScores,
    h("h2", {}, byScores ? `Or by cards: ${question.toLowerCase()}` : question),
    h(
      "div",
      { class: `names ${fitsThreeAcross ? "crowded" : ""}` },
      players.map((name) => button(named(name, players), begin(mode, name), look)),
    ),
    h("div", { class: "names" }, nobody, !byScores && typeScores),
  );
}
