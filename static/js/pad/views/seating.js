/**
 * Who sits where, and who comes and goes.
 *
 * @import { Game, Seat } from "../types.js"
 */

import { button, clipped, field, h, select } from "../../dom.js";
import { figure, sameName } from "../../words.js";
import { names } from "../scoring/deal.js";
import { standings } from "../scoring/standings.js";
import { currentGame, knownPlayers } from "../sync/games.js";
import { sendEvent } from "../sync/outbox.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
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
      return h("li", { class: "seat-row" }, h("b", { class: "clip" }, name), status, up);
    });
  }

  redraw(list, seatRows(opened));
  const about = "The deal passes down the list. Whoever is away keeps their total.";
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
  const score = h("input", { value: "0" });
  const lowest = figure(Math.min(...standings(game).totals.values()));

  function send() {
    const typed = name.value.trim();
    const points = score.value.replace(/[−–]/, "-").trim() || "0";
    if (!typed) return "Give the player a name.";
    if (isSeated(typed)) return `${typed} is already in this game.`;
    if (!/^[+-]?\d{1,4}$/.test(points)) {
      return `“${score.value}” is not a whole number within ±9,999.`;
    }
    sendEvent(game.id, {
      type: "add_player",
      name: known.find((other) => sameName(other, typed)) ?? typed,
      left_of: seat.value,
      starting_score: Number(points),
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
      others.map((other) => suggest(clipped(other), name, other)),
    ),
    field("Name", name),
    field("Sits on the left of", seat),
    field("Starting score", score),
    lowest !== "0" && suggest(`Level with the lowest: ${lowest}`, score, lowest),
  ];
  openDialog("Add a player", dialogForm(fields, "Add the player", send));
}
