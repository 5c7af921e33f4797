/**
 * Who sits where, and who comes and goes.
 *
 * @import { Game, Seat } from "../types.js"
 */

import { button, field, h, named, select } from "../../dom.js";
import { figure, sameName } from "../../words.js";
import { inGame, names, sideOf, teamsOf } from "../scoring/deal.js";
import { traits } from "../scoring/rules.js";
import { standings } from "../scoring/standings.js";
import { currentGame, knownPlayers } from "../sync/games.js";
import { sendEvent } from "../sync/outbox.js";
import { choice, closeDialog, openDialog } from "../ui/dialog.js";
import { dialogForm, LONGEST_NAME } from "../ui/form.js";
import { redraw } from "../ui/redraw.js";

const MOST_PLAYERS = 12;
const MOST_NEWCOMERS_OFFERED = 6;

/** @type {[Seat["presence"], string][]} */
const PRESENCES = [
  ["playing", "Playing"],
  ["sitting-out", "Sits out"],
  ["left", "Has left"],
];

/** @param {Game} opened */
export function openSeating(opened) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) =>
    send({ type: "set_presence", name: target.name, presence: target.value });
  const list = h("ol", { class: "stack tight", onchange });

  /** @param {Parameters<typeof sendEvent>[1]} event */
  function send(event) {
    sendEvent(opened.id, event);
    redraw(list, seatRows(currentGame(opened.id) ?? opened));
  }

  /** @param {Game} game */
  function seatRows(game) {
    return game.seats.map(({ name, presence }, place) => {
      const status = select(PRESENCES, presence, { "aria-label": name, name });
      const moveUp = () => {
        const players = names(game);
        players.splice(place - 1, 2, name, players[place - 1]);
        send({ type: "set_seating", players });
      };
      const up = button("↑", moveUp, "", {
        "aria-label": `Move ${name} up`,
        disabled: !place,
      });
      const mend = button(named(name), () => openSeat(game, game.seats[place]), "", {
        "aria-label": `Edit ${name}`,
      });
      return h("li", { class: "seat-row" }, mend, status, up);
    });
  }

  redraw(list, seatRows(opened));
  const about =
    "The deal passes down the list. Whoever is away keeps their total. Tap a name to mend it.";
  openDialog("Seating", h("p", { class: "muted small" }, about), list);
}

/** @param {Game} game */
export function openAddPlayer(game) {
  const seated = names(game);
  if (seated.length >= MOST_PLAYERS) {
    return openDialog(
      "The table is full",
      h("p", {}, `A game has at most ${MOST_PLAYERS} players.`),
    );
  }
  const known = knownPlayers();
  /** @param {string} candidate */
  const isSeated = (candidate) => seated.some((other) => sameName(other, candidate));
  const name = h("input", { maxlength: LONGEST_NAME, autocapitalize: "words" });
  const seat = select(
    seated.map((other) => [other, other]),
    seated[seated.length - 1],
  );
  const result = standings(game);
  const stillIn = inGame(game).filter((other) => !result.pool.out.has(other));
  const totals = stillIn.map((other) => result.totals.get(other) ?? 0);
  const teams = teamsOf(game).sort((one, other) => one.length - other.length);
  const partner = select(
    teams.map((team) => [team[0], team.join(" & ")]),
    "",
  );
  const { lowest_wins } = traits(game.ruleset);
  // Where lowest wins, a latecomer who started at 0 would be in the lead.
  const score = h("input", { value: lowest_wins && totals.length ? Math.max(...totals) : 0 });
  const lowest = lowest_wins || !totals.length ? "0" : figure(Math.min(...totals));

  function send() {
    const typed = name.value.trim();
    const problem = problemWith(typed, score.value, seated);
    if (problem) return problem;
    sendEvent(game.id, {
      type: "add_player",
      name: usualSpelling(typed),
      left_of: seat.value,
      partner: partner.value || undefined,
      starting_score: pointsIn(score.value),
    });
    closeDialog();
  }

  /** @type {(label: Node | string, input: HTMLInputElement, value: string) => Node} */
  const suggest = (label, input, value) => button(label, () => Object.assign(input, { value }));
  const others = known.filter((other) => !isSeated(other)).slice(0, MOST_NEWCOMERS_OFFERED);
  const fields = [
    h(
      "div",
      { class: "row chips" },
      others.map((other) => suggest(named(other), name, other)),
    ),
    field("Name", name),
    field("Sits on the left of", seat),
    teams.length > 0 && field("Joins the team of", partner),
    field("Starting score", score),
    lowest !== "0" && suggest(`Level with the lowest: ${lowest}`, score, lowest),
  ];
  openDialog("Add a player", dialogForm(fields, "Add the player", send));
}

/**
 * Mends who has a seat or what they started with, or removes a player who never played.
 * @type {(game: Game, seat: Seat) => void}
 */
function openSeat(game, { name, starting_score, has_played }) {
  const holder = h("input", { value: name, maxlength: LONGEST_NAME, autocapitalize: "words" });
  const score = h("input", { value: starting_score });

  function send() {
    const [typed, points] = [holder.value.trim(), pointsIn(score.value)];
    const others = names(game).filter((other) => other !== name);
    const problem = problemWith(typed, score.value, others);
    if (problem) return problem;
    if (points !== starting_score)
      sendEvent(game.id, { type: "set_starting_score", name, score: points });
    const newcomer = sameName(typed, name) ? typed : usualSpelling(typed);
    if (typed !== name) sendEvent(game.id, { type: "replace_player", name, with: newcomer });
    closeDialog();
  }

  const isNeeded =
    has_played ||
    game.seats.length <= 2 ||
    (teamsOf(game).length === 2 && sideOf(game, name).length === 1) ||
    game.rounds.some(({ scores }) => Object.hasOwn(scores, name));
  const remove = () => sendEvent(game.id, { type: "remove_player", name });
  const fields = [
    field("Name", holder),
    h(
      "p",
      { class: "muted small" },
      "Another name takes over this seat and its scores, in this game only.",
    ),
    field("Starting score", score),
  ];
  openDialog(
    name,
    dialogForm(fields, "Save", send, !isNeeded && choice("Remove from the game", remove, "quiet")),
  );
}

/** @param {string} typed */
const usualSpelling = (typed) => knownPlayers().find((other) => sameName(other, typed)) ?? typed;

/** @param {string} typed */
function pointsIn(typed) {
  const points = typed.replace(/[−–]/, "-").trim() || "0";
  return /^[+-]?\d{1,4}$/.test(points) ? Number(points) : Number.NaN;
}

/** @type {(name: string, score: string, others: string[]) => string | undefined} */
function problemWith(name, score, others) {
  if (!name) return "Give the player a name.";
  if (others.some((other) => sameName(other, name))) return `${name} is already in this game.`;
  if (Number.isNaN(pointsIn(score))) return `“${score}” is not a whole number within ±9,999.`;
}
