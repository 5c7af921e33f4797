/** The two ways that a game comes onto the pad without the server: started here, or from a file. */

import { button, clipped, field, h, select } from "../../dom.js";
import { counted, sameName } from "../../words.js";
import { HIGHER_GIN_BONUSES } from "../presets.js";
import { traits } from "../scoring/rules.js";
import { loadGameFile } from "../sync/game-file.js";
import { knownPlayers, rulesOnOffer } from "../sync/games.js";
import { connection } from "../sync/server.js";
import { startGame } from "../sync/start.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { dialogForm, LONGEST_NAME } from "../ui/form.js";
import { openGame } from "../ui/navigation.js";
import { redraw } from "../ui/redraw.js";
import { pageLink } from "./frame.js";

const MOST_SUGGESTIONS = 12;
const LONGEST_TITLE = 100;

export function openNewGame() {
  const known = knownPlayers();
  const offered = known.slice(0, MOST_SUGGESTIONS);
  /** @type {string[]} */
  let players = [];
  const chips = h("div", { class: "row chips" });
  const order = h("p", { class: "muted small", role: "status" });
  const name = h("input", {
    maxlength: LONGEST_NAME,
    autocapitalize: "words",
    "aria-label": "New player",
    placeholder: "New player",
  });
  const dealer = select([], "");
  const onOffer = rulesOnOffer();
  const higher = h("input", { type: "checkbox" });
  const higherLabel = h(
    "label",
    { class: "check small" },
    higher,
    "Higher bonuses: 25, 31, 25 and 25",
  );
  const preset = select(
    onOffer.map((ruleset, index) => [index, ruleset.name]),
    0,
  );
  const summary = h("p", { class: "muted small" });
  const target = h("input", { type: "number", inputmode: "numeric", min: 1, max: 1_000_000 });
  const [title, place] = [0, 1].map(() =>
    h("input", { maxlength: LONGEST_TITLE, placeholder: "Optional" }),
  );
  const chosen = () => onOffer[Number(preset.value)];

  function draw() {
    const buttons = offered.map((player) => {
      const seated = players.includes(player);
      const toggle = () => {
        players = seated ? players.filter((other) => other !== player) : [...players, player];
        draw();
      };
      return button(clipped(player), toggle, "", { "aria-pressed": String(seated) });
    });
    redraw(chips, buttons);
    order.textContent = players.length
      ? `Seating: ${players.join(", ")}`
      : "Pick players in the order they sit.";
    const deals = players.includes(dealer.value) ? dealer.value : players[0];
    dealer.replaceChildren(
      ...players.map((value) => new Option(value, value, false, value === deals)),
    );
    redraw(summary, chosen().notes.join(" ") || chosen().summary);
    target.placeholder = String(chosen().target ?? "None");
    higherLabel.hidden = !traits(chosen()).ends_by_knock;
  }

  function addTyped() {
    const typed = name.value.trim();
    const player = [...offered, ...known].find((other) => sameName(other, typed)) ?? typed;
    if (player && !offered.includes(player)) offered.push(player);
    if (player && !players.includes(player)) players.push(player);
    name.value = "";
    draw();
  }

  function send() {
    if (name.value) addTyped();
    const most = chosen().most_players;
    if (players.length < 2 || players.length > most) {
      return `A game has ${most > 2 ? "2 to " : ""}${most} players, not ${players.length}.`;
    }
    closeDialog();
    const bonuses = higher.checked && traits(chosen()).ends_by_knock ? HIGHER_GIN_BONUSES : {};
    const house = { ...chosen().house, ...bonuses };
    const ruleset = {
      ...chosen(),
      ...bonuses,
      house,
      ...(house.gin_bonus !== chosen().house.gin_bonus && {
        notes: [...chosen().notes, "Higher bonuses."],
        rulebook: undefined,
      }),
      target: Number(target.value) || chosen().target,
    };
    const id = startGame({
      ruleset,
      players,
      dealer: dealer.value,
      title: title.value.trim(),
      place: place.value.trim(),
    });
    openGame(id);
  }

  name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    addTyped();
  });
  preset.onchange = draw;
  const add = button("Add", () => {
    addTyped();
    name.focus();
  });
  const fields = [
    chips,
    h("div", { class: "link" }, name, add),
    order,
    field("Scoring", preset),
    summary,
    higherLabel,
    h(
      "div",
      { class: "pair" },
      field("Deals first", dealer),
      field("Play to", target),
      field("Title", title),
      field("Place", place),
    ),
  ];
  const more = connection.state === "online" && pageLink("/games/new", "More options", "quiet");
  draw();
  openDialog("New game", dialogForm(fields, "Start the game", send, more));
}

export function openLoadFile() {
  const file = h("input", { type: "file", accept: ".json,application/json" });
  const result = h("p", { role: "status" });
  file.onchange = async () => {
    if (!file.files?.length) return;
    try {
      const loaded = counted(await loadGameFile(file.files[0]), "change");
      result.textContent = `Loaded ${loaded}. The scorebook takes those that it lacks.`;
    } catch (error) {
      result.textContent = `Nothing was loaded. ${/** @type {Error} */ (error).message}`;
    }
  };
  const about = "Sends on the rounds that another phone saved as a file. Nothing is counted twice.";
  openDialog("Load a file", h("p", {}, about), field("Game file", file), result);
}
