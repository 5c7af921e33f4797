/**
 * The parts of the new-game form that seat the players and put them in teams.
 *
 * @typedef {object} Seating
 * @property {string[]} players In the order that they sit.
 * @property {string[]} offered
 * @property {string} newPlayer What has been typed, and not yet added.
 * @property {boolean} hasTeams
 * @property {Map<string, number>} pickedTeams The teams that were picked by hand, or carried over.
 */

import { button, field, h, named, select } from "../../dom.js";
import { sameName, shortName } from "../../words.js";
import { LIMITS } from "../presets.js";
import { knownPlayers } from "../sync/games.js";
import { checkbox, chip, editing, textInput } from "../ui/form.js";
import { usualSpelling } from "./seat-forms.js";

const MOST_OFFERED = 8;

/** @type {(players: string[], teams: string[][]) => Seating} */
export function seatingForm(players, teams) {
  const others = knownPlayers().filter(
    (known) => !players.some((player) => sameName(player, known)),
  );
  return {
    players,
    offered: [...players, ...others.slice(0, Math.max(2, MOST_OFFERED - players.length))],
    newPlayer: "",
    hasTeams: teams.length > 0,
    pickedTeams: new Map(teams.flatMap((team, number) => team.map((name) => [name, number]))),
  };
}

/** @param {Seating} form */
export function addTypedPlayer(form) {
  const player =
    form.offered.find((other) => sameName(other, form.newPlayer)) ?? usualSpelling(form.newPlayer);
  form.newPlayer = "";
  if (!player) return;
  if (!form.offered.includes(player)) form.offered.push(player);
  if (!form.players.includes(player)) form.players = [...form.players, player];
}

/** @param {Seating} form */
export function playerFields(form) {
  const { players, offered } = form;
  const chips = offered.map((name) => {
    const seat = players.indexOf(name) + 1;
    const flip = () =>
      (form.players = seat ? players.filter((other) => other !== name) : [...players, name]);
    const button = chip(named(name, offered), seat > 0, flip);
    if (seat) button.dataset.seat = String(seat);
    return button;
  });
  const add = editing(() => {
    addTypedPlayer(form);
    /** @type {HTMLElement | null} */ (document.querySelector("dialog .new-player input"))?.focus();
  });
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    add();
  }
  const typing = {
    maxlength: LIMITS.name,
    autocapitalize: "words",
    "aria-label": "New player",
    placeholder: "New player",
    onkeydown,
  };
  const order = players.length
    ? `Seating: ${players.map((name) => shortName(name, players)).join(", ")}`
    : "";
  return [
    h("p", { class: "muted small" }, "Players, in the order that they sit"),
    h(
      "div",
      { class: "row chips" },
      chips,
      players.length > 0 &&
        button(
          "Clear",
          editing(() => (form.players = [])),
          "quiet",
        ),
    ),
    h(
      "div",
      { class: "link new-player" },
      textInput(form, "newPlayer", typing),
      button("Add", add),
    ),
    h("p", { class: "unseen", role: "status" }, order),
  ];
}

/**
 * Returns each player's team. Those who sit opposite are a pair, and once any team has been picked,
 * a newcomer joins the smallest.
 * @param {Seating} form
 */
function teamNumbers({ players, pickedTeams }) {
  const count = players.length % 2 ? 2 : Math.max(2, players.length / 2);
  const numbers = new Map([...pickedTeams].filter(([name]) => players.includes(name)));
  if (!numbers.size) return new Map(players.map((name, seat) => [name, seat % count]));
  const inUse = new Set(numbers.values());
  const teams = inUse.size > 1 ? [...inUse] : [...new Set([...inUse, 0, 1])].slice(0, 2);
  /** @param {number} team */
  const sizeOf = (team) => [...numbers.values()].filter((number) => number === team).length;
  for (const name of players.filter((one) => !numbers.has(one))) {
    numbers.set(name, teams.sort((one, other) => sizeOf(one) - sizeOf(other))[0]);
  }
  return numbers;
}

/** @param {Seating} form */
export function teamsIn(form) {
  if (!form.hasTeams) return [];
  const numbers = teamNumbers(form);
  const inUse = [...new Set(form.players.map((name) => numbers.get(name)))];
  return inUse.map((number) => form.players.filter((name) => numbers.get(name) === number));
}

/** @param {Seating} form */
export function teamFields(form) {
  const numbers = teamNumbers(form);
  const count = Math.max(
    2,
    form.players.length - 1,
    ...[...numbers.values()].map((number) => number + 1),
  );
  /** @type {[number, string][]} */
  const teams = Array.from({ length: count }, (_, number) => [number, `Team ${number + 1}`]);
  const fields = form.players.map((name) => {
    const onchange = editing(
      ({ value }) => (form.pickedTeams = new Map([...numbers, [name, Number(value)]])),
    );
    return field(
      `${shortName(name, form.players)}’s team`,
      select(teams, numbers.get(name) ?? 0, { onchange }),
    );
  });
  return [
    checkbox(form, "hasTeams", "Play in teams"),
    form.hasTeams && h("div", { class: "pair ends" }, fields),
  ];
}
