/**
 * A game on the pad: the standings and the way into the next round, or else the win.
 *
 * @import { Game } from "../types.js"
 */

import { button, h, icon } from "../../dom.js";
import { counted, titleOr } from "../../words.js";
import { isStarted } from "../entry/draft.js";
import { loadDraft } from "../entry/drafts.js";
import { names } from "../scoring/deal.js";
import { standings } from "../scoring/standings.js";
import { nextDeal } from "../sync/dealt-in.js";
import { openMeeting } from "../sync/meeting.js";
import { sendEvent, writes } from "../sync/outbox.js";
import { disputeNotices } from "./disputes.js";
import { band, contractLine, rulesInBrief } from "./frame.js";
import { meetingView, twinsNotice } from "./meeting.js";
import { openMenu } from "./menu.js";
import { straySlipNotices } from "./my-cards.js";
import { nextRound } from "./next-round.js";
import { readinessNote } from "./readiness.js";
import { refusalPanel } from "./refusal.js";
import { rejoinButtons } from "./rejoining.js";
import { stakeInWords } from "./result.js";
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
  const playedFor = [game.series, stakeInWords(game.stake)].filter(Boolean).join(" · ");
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
    playedFor && h("p", { class: "played-for muted small" }, playedFor),
    troubleNotice(game.id),
    refused && refusalPanel(game, refused),
    result.outcome
      ? winPanel(game, result, result.outcome)
      : [standingsList(game, result), dealLine(game)],
    mayScore && !result.outcome && rejoinButtons(game, result),
    mayScore && unsaved.map((waiting) => draftNotice(game, waiting)),
    mayScore && twinsNotice(game),
    disputeNotices(game, mayScore),
    mayScore && straySlipNotices(game),
    !result.outcome && nextRound(game, begun, mayScore),
  );
  const allSaved =
    game.access === "watch"
      ? "You are watching this game"
      : !unsaved.length && !game.slips?.length && "Everything is saved";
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
