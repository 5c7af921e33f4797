/**
 * A game on the pad: the standings and the way into the next round, or else the win.
 *
 * @import { Draft, Mode } from "../entry/draft.js"
 * @import { Game } from "../types.js"
 */

import { counted, listed, titleOr } from "../../words.js";
import { confirmThen } from "../dialog.js";
import { button, clipped, h, icon } from "../dom.js";
import { beginDraft, dropDraft, isStarted, isTouched, modeOf } from "../entry/draft.js";
import { enterRound, redrawPad } from "../navigation.js";
import { writes } from "../outbox.js";
import { dealFor, names, playing, standings } from "../scoring.js";
import { band, connectionNotice, rulesInBrief, unsent } from "./frame.js";
import { openMenu } from "./menu.js";
import { refusalPanel } from "./refusal.js";
import { roundsSoFar } from "./sheet.js";
import { standingsList } from "./standings.js";
import { winPanel } from "./win.js";

/**
 * @param {Game} game
 * @param {Draft | null} draft
 */
export function gameView(game, draft) {
  const result = standings(game);
  const refused = writes(game.id).find((write) => write.refusal);
  const begun = draft && isStarted(draft) ? draft : null;
  const menu = h("button", { "aria-label": "Menu", onclick: () => openMenu(game) }, icon("menu"));
  const top = band({
    title: titleOr(game.title, names(game)),
    subtitle: rulesInBrief(game.ruleset),
    back: "#",
    action: menu,
  });
  const now = h(
    "div",
    { class: "stack" },
    connectionNotice(game.id),
    refused && refusalPanel(game, refused),
  );
  if (result.outcome) now.append(...winPanel(game, result, result.outcome));
  else now.append(standingsList(game, result), dealLine(game));
  if (begun && !refused) now.append(draftNotice(game, begun));
  if (!result.outcome && !refused) now.append(whoWentOut(game));
  const saved = h("p", { class: "saved muted small" }, unsent(game.id) || "Everything is saved");
  const past = h("div", { class: "stack" }, roundsSoFar(game, result, begun, !refused), saved);
  return [top, h("main", { class: "page stack table-view" }, now, past)];
}

/** @param {Game} game */
function dealLine(game) {
  const { dealer, starter, cards, decks } = dealFor(game);
  const limit = game.ruleset.rounds ? ` of ${game.ruleset.rounds}` : "";
  return h(
    "p",
    { class: "deal small" },
    h("b", {}, `Round ${game.rounds.length + 1}${limit}: `),
    `${dealer} deals ${cards} cards each from ${counted(decks, "deck")}. ${starter} starts.`,
  );
}

/**
 * @param {Game} game
 * @param {Draft} draft
 */
function draftNotice(game, draft) {
  const entered = listed(draft.players.filter(isTouched).map((player) => player.name));
  const discard = () =>
    confirmThen(
      "Discard this round?",
      `What was entered for ${entered} is lost.`,
      "Discard",
      () => {
        dropDraft(game);
        redrawPad();
      },
    );
  return h(
    "section",
    { class: "notice stack tight" },
    h("p", {}, h("b", {}, "A round is not saved yet. "), `It has entries for ${entered}.`),
    h(
      "div",
      { class: "row fill" },
      button("Carry on", enterRound, "primary"),
      button("Discard", discard),
    ),
  );
}

/** @param {Game} game */
function whoWentOut(game) {
  const usual = modeOf(game.rounds.at(-1));
  const players = playing(game);
  if (players.length < 2) {
    return h("p", { class: "notice" }, "A round needs two players. Bring one back from the menu.");
  }
  /** @type {(mode: Mode, out?: string | null) => () => void} */
  const begin = (mode, out) => () => {
    beginDraft(game, mode, out);
    enterRound();
  };
  const byScores = usual === "scores";
  const mode = byScores ? "cards" : usual;
  const typeScores = button("Type scores", begin("scores"), byScores ? "primary large" : "");
  const look = byScores ? "" : "primary large";
  return h(
    "section",
    { class: "stack tight" },
    byScores && typeScores,
    h("h2", {}, byScores ? "Or by cards: who went out?" : "Who went out?"),
    h(
      "div",
      { class: `names ${players.length > 4 || players.length === 3 ? "crowded" : ""}` },
      players.map((name) => button(clipped(name), begin(mode, name), look)),
    ),
    h("div", { class: "names" }, button("Nobody", begin(mode, null)), !byScores && typeScores),
  );
}
