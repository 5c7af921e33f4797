/**
 * A game's menu: links to its pages, and the changes to it other than rounds.
 *
 * @import { Game } from "../types.js"
 */

import { button, clipped, field, fill, h, select } from "../../dom.js";
import { figure, whoWins } from "../../words.js";
import { isStarted } from "../entry/draft.js";
import { loadDraft } from "../entry/drafts.js";
import { TIES } from "../presets.js";
import { applyWrite } from "../scoring/changes.js";
import { dealFor, playing } from "../scoring/deal.js";
import { leaders, standings } from "../scoring/standings.js";
import { openMeeting } from "../sync/meeting.js";
import { sendEvent } from "../sync/outbox.js";
import { movedFigures } from "../ui/change-preview.js";
import { choice, closeDialog, confirmThen, openDialog } from "../ui/dialog.js";
import { dialogForm } from "../ui/form.js";
import { enterScreen } from "../ui/navigation.js";
import { pageLink } from "./frame.js";
import { openRules } from "./rulebook.js";
import { openAddPlayer, openSeating } from "./seating.js";

const PAGES = {
  "": "Score sheet",
  "/trail": "Trail",
  "/what-if": "What if",
};

/** @param {Game} game */
export function openMenu(game) {
  /** @type {(label: string, about: string, open: (game: Game) => void) => Node} */
  const item = (label, about, open) =>
    h(
      "button",
      { type: "button", onclick: () => open(game) },
      h("b", {}, label),
      h("span", { class: "muted small" }, about),
    );
  const mayScore = game.access !== "watch" && !openMeeting(game.id);
  const inPlay = mayScore && !standings(game).outcome;
  const items = [
    item("Check cards", "Are they a meld, and what are they worth?", () => enterScreen("check")),
    item("Scoreboard", "Totals to read from across the table", () => enterScreen("scoreboard")),
    inPlay &&
      game.ruleset.most_players > 2 &&
      item("Add a player", "With a seat and a starting score", openAddPlayer),
    mayScore &&
      item("Seating", "Move, sit out or leave; mend a name or a starting score", openSeating),
    inPlay && item("Dealer", "Choose who deals this round", openDealer),
    mayScore && item("Target", "And rounds, decks and ties", openOptions),
    inPlay && item("End the game", "By agreement: the best total wins", confirmEnd),
  ];
  const url = `/games/${game.id}`;
  const pages = h(
    "div",
    { class: "row fill" },
    Object.entries(PAGES).map(([path, label]) => pageLink(url + path, label)),
    button("Rules", () => openRules(game.ruleset)),
    game.access === "book" && pageLink(`${url}/share`, "Share"),
  );
  openDialog("This game", pages, h("div", { class: "menu" }, items));
}

/** @param {Game} game */
function openDealer(game) {
  const { dealer } = dealFor(game);
  const options = playing(game).map((name) => {
    const choose = () => sendEvent(game.id, { type: "set_dealer", name });
    return choice(clipped(name), choose, name === dealer ? "primary" : "");
  });
  openDialog("Who deals this round?", h("div", { class: "names" }, options));
}

/** @param {Game} game */
function openOptions(game) {
  const { ruleset } = game;
  /** @type {(value: number | null, max: number) => HTMLInputElement} */
  const number = (value, max) =>
    h("input", { type: "number", inputmode: "numeric", min: 1, max, value, placeholder: "None" });
  const target = number(ruleset.target, 1_000_000);
  const rounds = number(ruleset.rounds, 5000);
  const decks = select(
    [
      ["", "By the number of players"],
      [1, "1"],
      [2, "2"],
      [3, "3"],
      [4, "4"],
    ],
    ruleset.decks ?? "",
  );
  const tie = select(TIES, ruleset.tie);
  const change = () => ({
    type: "set_options",
    target: Number(target.value) || null,
    rounds: Number(rounds.value) || null,
    decks: Number(decks.value) || null,
    tie: tie.value,
  });
  const effect = h("div", { class: "stack tight", role: "status" });
  const oninput = () =>
    fill(effect, movedFigures(game, applyWrite(game, { path: "events/", body: change() })));
  const send = () => {
    sendEvent(game.id, change());
    closeDialog();
  };
  const fields = [
    field("Play to", target),
    field("Stop after this many rounds", rounds),
    field("Decks, from this round on", decks),
    field("Level at the target", tie),
    effect,
  ];
  openDialog("Target", Object.assign(dialogForm(fields, "Save", send), { oninput }));
}

/** @param {Game} game */
function confirmEnd(game) {
  const { totals } = standings(game);
  const best = leaders(game, totals, game.rounds);
  const outcome = `${whoWins(best)} with ${figure(totals.get(best[0]) ?? 0)}.`;
  const draft = loadDraft(game);
  const unsaved =
    draft && isStarted(draft) ? " The round that is not saved yet does not count." : "";
  confirmThen(
    "End the game here?",
    `${outcome}${unsaved} You can resume it later.`,
    "End the game",
    () => sendEvent(game.id, { type: "end" }),
  );
}
