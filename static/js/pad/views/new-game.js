/**
 * The form that starts a game. It needs no signal.
 *
 * @import { Game, Ruleset } from "../types.js"
 */

import { DECK } from "../../cards.js";
import { button, field, h, named, select } from "../../dom.js";
import { counted, sameName } from "../../words.js";
import { dealFor, inGame, names, rematchDealer, teamsOf } from "../scoring/deal.js";
import { traits } from "../scoring/rules.js";
import { currentGame, knownPlayers, rulesOnOffer, summaries } from "../sync/games.js";
import { myPlayers, setMyPlayers } from "../sync/slips.js";
import { openingOf, startGame } from "../sync/start.js";
import { keep } from "../sync/storage.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { dialogForm, LONGEST_NAME, titleInput } from "../ui/form.js";
import { openGame } from "../ui/navigation.js";
import { redraw } from "../ui/redraw.js";
import { playedForPicker } from "./played-for.js";
import { rulesPicker } from "./rules-picker.js";
import { teamsPicker } from "./teams-picker.js";

const MOST_SUGGESTIONS = 12;

/** @param {Game} game The same players and rules again, with the first deal moved on. */
export function sameAgain(game) {
  const { ruleset, place, series, stake } = game;
  const players = inGame(game).length > 1 ? inGame(game) : names(game);
  const teams = teamsOf(game)
    .map((team) => team.filter((name) => players.includes(name)))
    .filter((team) => team.length);
  return {
    ruleset,
    players,
    teams: teams.length > 1 ? teams : [],
    dealer: rematchDealer(game),
    place,
    series,
    stake,
  };
}

/** @type {(opening: Game, rematchOf?: Game) => void} */
export function begin(opening, rematchOf) {
  startGame(opening);
  if (rematchOf) openRematch(rematchOf, opening.id);
  else openGame(opening.id);
}

/** @type {(game: Game, id: string) => void} */
export function openRematch(game, id) {
  keep(`rematch.${game.id}`, id);
  if (myPlayers(game).length) setMyPlayers({ id }, myPlayers(game));
  openGame(id);
}

/**
 * The form opens filled in from the latest game.
 * @param {{rematchOf?: Game, rulesName?: string}} [given]
 */
export function openNewGame({ rematchOf, rulesName } = {}) {
  const last = rematchOf ?? currentGame(summaries()[0]?.id ?? "none");
  const before = last && sameAgain(last);
  const teams = teamsPicker(before?.teams ?? []);
  const playedFor = playedForPicker(last, Boolean(rematchOf));
  /** @param {string[]} players */
  const onSeating = (players) => {
    teams.seat(players);
    playedFor.seat(players);
  };
  const seats = playersPicker(before?.players ?? [], onSeating, before?.dealer);
  const rules = rulesPicker(
    rulesOnOffer().find(({ name }) => name === rulesName) ?? before?.ruleset ?? rulesOnOffer()[0],
  );
  const [title, place] = [titleInput(""), titleInput(rematchOf?.place ?? "")];
  const { series, stake } = playedFor;

  function send() {
    const opening = openingOf({
      ...seats.chosen(),
      teams: teams.chosen(),
      ruleset: rules.chosen(),
      series: series.chosen(),
      stake: stake.chosen(),
      title: title.value.trim(),
      place: place.value.trim(),
    });
    const problem = whyUnplayable(opening) || stake.problem();
    if (problem) return problem;
    closeDialog();
    begin(opening, rematchOf);
  }

  const about = h("div", { class: "pair" }, field("Title", title), field("Place", place));
  const fields = [
    ...seats.fields,
    teams.element,
    rules.rummy,
    h("div", { class: "pair" }, seats.dealer, rules.target),
    series.element,
    rules.houseRules,
    playedFor.stakes,
    about,
  ];
  openDialog("New game", dialogForm(fields, "Start the game", send));
}

/** @param {Game} game */
function whyUnplayable(game) {
  const [rules, players] = [game.ruleset, game.seats.length];
  if (players < 2 || players > rules.most_players) {
    const allowed = rules.most_players > 2 ? `2 to ${rules.most_players}` : 2;
    return `${rules.name} is for ${allowed} players, not ${players}.`;
  }
  if (rules.must_go_out && !rules.target) return "Going out to win needs a score to play to.";
  if (rules.elimination && !rules.target) return "Elimination needs a score to play to.";
  if (teamsOf(game).length === 1) return "Put the players in two or more teams.";
  if (teamsOf(game).length && (rules.elimination || !traits(rules).takes_teams)) {
    const why = rules.elimination ? "players go out one by one" : "one player takes the points";
    return `${rules.name} cannot be played in teams, since ${why}.`;
  }
  const { cards, decks } = dealFor(game);
  const later = rules.cards_by_round.filter(([round]) => round <= (rules.rounds ?? round));
  const most = Math.max(cards, ...later.map(([, dealt]) => dealt));
  if (players * most < decks * (DECK.length + rules.jokers)) return "";
  return `${counted(decks, "deck")} cannot deal ${most} cards each to ${players} players. Add a deck under House rules.`;
}

/**
 * @param {string[]} players In the order that they sit.
 * @param {(players: string[]) => void} onSeating
 * @param {string} [firstDealer]
 */
function playersPicker(players, onSeating, firstDealer) {
  const known = knownPlayers();
  const others = known.filter((one) => !players.some((player) => sameName(player, one)));
  const offered = [...players, ...others].slice(0, MOST_SUGGESTIONS);
  const chips = h("div", { class: "row chips" });
  const order = h("div", { class: "part" });
  const name = h("input", {
    maxlength: LONGEST_NAME,
    autocapitalize: "words",
    "aria-label": "New player",
    placeholder: "New player",
  });
  const dealer = select([], "");
  dealer.onchange = () => {
    firstDealer = dealer.value;
  };

  /** @param {string[]} seated */
  function seat(seated) {
    players = seated;
    onSeating(seated);
    const buttons = offered.map((player) => {
      const isSeated = seated.includes(player);
      const toggle = () =>
        seat(isSeated ? seated.filter((o) => o !== player) : [...seated, player]);
      return button(named(player), toggle, "", { "aria-pressed": String(isSeated) });
    });
    redraw(chips, buttons);
    const seating = seated.length
      ? `Seating: ${seated.join(", ")}`
      : "Add the players in the order they sit.";
    redraw(
      order,
      h("p", { class: "muted small", role: "status" }, seating),
      seated.length > 0 && button("Clear", () => seat([]), "quiet"),
    );
    dealer.replaceChildren(
      ...seated.map((one) => new Option(one, one, false, one === firstDealer)),
    );
  }

  function addTyped() {
    const typed = name.value.trim().replace(/\s+/g, " ");
    const player = [...offered, ...known].find((other) => sameName(other, typed)) ?? typed;
    name.value = "";
    if (player && !offered.includes(player)) offered.push(player);
    if (player && !players.includes(player)) seat([...players, player]);
  }

  name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    addTyped();
  });
  const add = button("Add", () => {
    addTyped();
    name.focus();
  });
  seat(players);
  return {
    fields: [chips, h("div", { class: "link" }, name, add), order],
    dealer: field("Deals first", dealer),
    chosen() {
      addTyped();
      return { players, dealer: dealer.value };
    },
  };
}
