/**
 * A game's menu: links to its pages, and the changes to it other than rounds.
 *
 * @import { Game } from "../types.js"
 */

import { field, fill, h, named, select } from "../../dom.js";
import { figure } from "../../words.js";
import { isStarted } from "../entry/draft.js";
import { loadDraft } from "../entry/drafts.js";
import { TIES } from "../presets.js";
import { applyWrite } from "../scoring/changes.js";
import { whyTheyWon } from "../scoring/places.js";
import { standings, totalFor, whoWins } from "../scoring/standings.js";
import { dealtIn, nextDeal } from "../sync/dealt-in.js";
import { saveGameFile } from "../sync/game-file.js";
import { openMeeting } from "../sync/meeting.js";
import { sendEvent, writes } from "../sync/outbox.js";
import { eventWrite } from "../sync/writes.js";
import { movedFigures } from "../ui/change-preview.js";
import { choice, closeDialog, confirmThen, openDialog } from "../ui/dialog.js";
import { decksSelect, dialogForm, numberInput, titleInput } from "../ui/form.js";
import { enterScreen, openGame } from "../ui/navigation.js";
import { toServer } from "./frame.js";
import { openIAm } from "./my-cards.js";
import { openPlayedFor } from "./played-for.js";
import { sendResult } from "./result.js";
import { openRules } from "./rulebook.js";
import { openAddPlayer, openSeating } from "./seating.js";

/** @type {(label: string, about: string) => Node[]} */
const wording = (label, about) => [h("b", {}, label), h("span", { class: "muted small" }, about)];

/** @param {Game} game */
export function openMenu(game) {
  /** @type {(label: string, about: string, open: (game: Game) => void) => Node} */
  const item = (label, about, open) =>
    h("button", { type: "button", onclick: () => open(game) }, wording(label, about));
  /** @type {(label: string, about: string, path: string) => Node} */
  const page = (label, about, path) =>
    h(
      "a",
      { class: "away-says-so", ...toServer(`/games/${game.id}${path}`) },
      wording(label, about),
    );
  const mayScore = game.access !== "watch" && !openMeeting(game.id);
  const owns = game.access === "book";
  const inPlay = mayScore && !standings(game).outcome;
  const items = [
    item("Check cards", "Are they a meld, and what are they worth?", () => enterScreen("check")),
    item("Scoreboard", "Totals to read from across the table", () => enterScreen("scoreboard")),
    item("Send the result", "As text or as a picture", sendResult),
    owns && page("Invite", "Let other phones watch or keep score", "/share"),
    inPlay && item("I am…", "Hand in your own cards from this phone", openIAm),
    item("Rules", game.ruleset.name, () => openRules(game.ruleset)),
    inPlay &&
      game.ruleset.most_players > 2 &&
      item("Add a player", "With a seat and a starting score", openAddPlayer),
    mayScore &&
      item("Seating", "Move, sit out or leave; mend a name or a starting score", openSeating),
    inPlay && item("Dealer", "Choose who deals this round", openDealer),
    mayScore && item("Target", "And rounds, decks and ties", openOptions),
    mayScore && item(owns ? "Series and stakes" : "Stakes", "What it is played for", openPlayedFor),
    inPlay && item("End the game", "By agreement: the best total wins", confirmEnd),
    owns && mayScore && item("Rename", "Its title and place", openDetails),
    owns && mayScore && item("Put it in the bin", "For a game begun by mistake", confirmBin),
    writes(game.id).length > 0 &&
      item("Save as a file", "A copy of what is not sent yet", () => saveGameFile([game.id])),
    page("Score sheet", "With the chart and all the cards", ""),
    page("Changes", "Who did what, and when", "/trail"),
    page("What if", "The same cards under other rules", "/what-if"),
  ];
  openDialog("This game", h("div", { class: "menu" }, items));
}

/** @param {Game} game */
function openDetails(game) {
  const [title, place] = [titleInput(game.title), titleInput(game.place)];
  const send = () => {
    const details = { title: title.value.trim(), place: place.value.trim(), date: game.date };
    sendEvent(game.id, { type: "set_details", ...details });
    closeDialog();
  };
  openDialog("Rename", dialogForm([field("Title", title), field("Place", place)], "Save", send));
}

/** @param {Game} game */
function confirmBin(game) {
  const cost = "It then counts in no record. You can restore it from the bin, under More.";
  confirmThen("Put this game in the bin?", cost, "Put it in the bin", () => putInBin(game));
}

/** @param {Game} game */
function putInBin(game) {
  sendEvent(game.id, { type: "set_binned", binned: true });
  openGame("");
}

/** @param {Game} game */
function openDealer(game) {
  const { dealer } = nextDeal(game);
  const options = dealtIn(game).map((name) => {
    const choose = () => sendEvent(game.id, { type: "set_dealer", name });
    return choice(named(name), choose, name === dealer ? "primary" : "");
  });
  openDialog("Who deals this round?", h("div", { class: "names" }, options));
}

/** @param {Game} game */
function openOptions(game) {
  const { ruleset } = game;
  const target = numberInput(ruleset.target, 1_000_000);
  const rounds = numberInput(ruleset.rounds, 5000);
  const decks = decksSelect(ruleset.decks);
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
    if (ruleset.elimination && !change().target)
      return "Players go out at the target, so give one.";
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
  if (!game.rounds.length) return offerBinInstead(game);
  const ended = applyWrite(game, eventWrite({ type: "end" }));
  const result = standings(ended);
  const total = figure(totalFor(ended, result, result.leaders[0]));
  const outcome =
    `${whoWins(ended, result.leaders)} with ${total}. ${whyTheyWon(ended, result)}`.trim();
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

/** @param {Game} game */
function offerBinInstead(game) {
  const owns = game.access === "book";
  const advice = owns ? "" : " Whoever invited you can put it in the bin.";
  openDialog(
    "No round has been played",
    h("p", {}, `This game has no winner, and counts in no standings.${advice}`),
    owns && choice("Put it in the bin", () => putInBin(game), "primary large"),
  );
}
