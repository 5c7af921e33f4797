/**
 * A game on the pad. From the top it shows the totals, what each player just got, the way into the
 * next round, and the score sheet.
 *
 * @import { Standings } from "../scoring/standings.js"
 * @import { Game } from "../types.js"
 */

import { button, h, icon } from "../../dom.js";
import { dayInWords, titleOr, today } from "../../words.js";
import { isStarted } from "../entry/draft.js";
import { loadDraft } from "../entry/drafts.js";
import { savedInstead } from "../entry/overtaken.js";
import { names } from "../scoring/deal.js";
import { rulesInBrief } from "../scoring/house-rules.js";
import { traits } from "../scoring/rules.js";
import { standings } from "../scoring/standings.js";
import { openConflict } from "../sync/conflict.js";
import { queue, unsentIn } from "../sync/outbox.js";
import { openChanges } from "./changes-list.js";
import { chart } from "./chart.js";
import { conflictView, duplicatesNotice } from "./conflict-screen.js";
import { disputeNotices } from "./disputes.js";
import { draftNotice, overtakenNotice, savedElsewhereLine } from "./draft-notices.js";
import { band, pageLink } from "./frame.js";
import { openMenu } from "./menu.js";
import { straySlipNotices } from "./my-cards.js";
import { dealLine, waysIntoRound } from "./next-round.js";
import { readinessNote } from "./readiness.js";
import { refusalPanel } from "./refusal.js";
import { rejoinButtons } from "./rejoining.js";
import { scoreSheet } from "./score-sheet.js";
import { savedLine, saveUnsentButton, troubleNotice } from "./status.js";
import { totalsPanel } from "./totals.js";
import { undoButton } from "./undo.js";
import { winPanel } from "./win.js";

/** @param {Game} game */
export function gameView(game) {
  const conflict = openConflict(game.id);
  const refused = unsentIn(game.id).find((write) => write.refusal);
  if (conflict)
    return [
      gameBand(game),
      h("main", { class: "page narrow stack" }, conflictView(game, conflict)),
    ];
  if (game.binned && !refused) return [band({ title: "In the bin" }), binnedView(game)];

  const result = standings(game);
  const [draft, correction] = [loadDraft(game), loadDraft(game, "correction")];
  const begun = draft && isStarted(draft) ? draft : null;
  const saved = begun && savedInstead(game, begun);
  const mayScore = game.access !== "watch" && !refused && !saved;
  const totals = totalsPanel(game, result, mayScore && undoButton(game, begun));
  const now = h(
    "div",
    { class: "stack" },
    troubleNotice(game.id),
    refused && refusalPanel(game.id, refused),
    saved && overtakenNotice(game, begun, saved),
    result.outcome ? winPanel(game, result, result.outcome, totals) : totals,
    mayScore && [
      savedElsewhereLine(game),
      !result.outcome && rejoinButtons(game, result),
      [begun, correction].map((waiting) => waiting && draftNotice(game, waiting)),
      duplicatesNotice(game),
      straySlipNotices(game),
    ],
    disputeNotices(game, mayScore),
    !result.outcome && !saved && [dealLine(game), waysIntoRound(game, begun, mayScore)],
  );
  return [
    gameBand(game),
    h("main", { class: "page stack table-view" }, now, pastRounds(game, result)),
  ];
}

/** @param {Game} game */
function gameBand(game) {
  // An untitled game is told apart by its day.
  const day = !game.title && game.date && game.date !== today() && dayInWords(game.date);
  return band({
    title: titleOr(game.title, names(game)),
    subtitle: [day, rulesInBrief(game.ruleset)].filter(Boolean).join(" · "),
    action: h("button", { "aria-label": "Menu", onclick: () => openMenu(game) }, icon("menu")),
  });
}

/** @type {(game: Game, result: Standings) => Node} */
function pastRounds(game, result) {
  const hasRounds = result.rows.length > 0;
  const links = [
    button("Changes", () => openChanges(game), "quiet"),
    hasRounds && game.version > 0 && pageLink(`/games/${game.id}`, "Print", "quiet"),
    hasRounds &&
      game.version > 0 &&
      traits(game.ruleset).has_cards &&
      pageLink(`/games/${game.id}/what-if`, "What if", "quiet"),
    saveUnsentButton(game.id),
  ];
  return h(
    "div",
    { class: "stack" },
    hasRounds && scoreSheet(game, result),
    result.outcome && chart(game, result),
    game.access === "watch" &&
      h("p", { class: "muted small centred" }, "You are watching this game"),
    savedLine(game.id),
    h("div", { class: "row centred" }, links),
    readinessNote(),
  );
}

/** @param {Game} game */
function binnedView(game) {
  const restore = () => queue(game.id, { type: "set_binned", binned: false });
  const about = h("p", {}, `“${titleOr(game.title, names(game))}” is in the bin.`);
  return h("main", { class: "page narrow stack" }, about, button("Restore", restore, "primary"));
}
