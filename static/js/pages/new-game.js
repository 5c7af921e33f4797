/** Makes the new-game form quicker on a phone. The form works without it. */

import { sameName, today } from "../words.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("new-game"));
const known = /** @type {HTMLElement} */ (document.getElementById("known"));
const chips = [...known.querySelectorAll("button")];
const seats = [...form.querySelectorAll(".seat")].map((row) => {
  const [name, dealer] = row.querySelectorAll("input");
  const up = /** @type {HTMLButtonElement} */ (row.querySelector("button"));
  return { row: /** @type {HTMLElement} */ (row), name, dealer, up };
});

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

function seated() {
  return seats
    .filter((seat) => seat.name.value.trim())
    .map((seat) => ({ name: seat.name.value, deals: seat.dealer.checked }));
}

/** @param {ReturnType<typeof seated>} players */
function reseat(players) {
  for (const [index, seat] of seats.entries()) seat.name.value = players[index]?.name ?? "";
  const dealer = players.findIndex((player) => player.deals);
  seats[Math.max(0, dealer)].dealer.checked = true;
  refresh();
}

function refresh() {
  const last = seats.findLastIndex((seat) => seat.name.value.trim());
  for (const [index, seat] of seats.entries()) {
    seat.row.hidden = index > Math.max(1, last + 1);
    seat.row.classList.toggle("blank", !seat.name.value.trim());
    seat.up.hidden = false;
    seat.up.disabled = index === 0;
  }
  for (const chip of chips) {
    chip.ariaPressed = String(seats.some((seat) => sameName(seat.name.value, chip.value)));
  }
}

for (const chip of chips) {
  chip.addEventListener("click", () => {
    const others = seated().filter((player) => !sameName(player.name, chip.value));
    reseat(chip.ariaPressed === "true" ? others : [...others, { name: chip.value, deals: false }]);
  });
}

for (const [index, seat] of seats.entries()) {
  seat.up.addEventListener("click", () => {
    const players = seated();
    const place = seats.slice(0, index).filter((other) => other.name.value.trim()).length;
    players.splice(Math.max(0, place - 1), 0, ...players.splice(place, 1));
    reseat(players);
  });
  seat.name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // Enter after a name means "next name", not "start the game".
    event.preventDefault();
    if (seat.name.value.trim()) seats[index + 1]?.name.focus();
    else seat.name.blur();
  });
}

form.addEventListener("input", refresh);
form.addEventListener("submit", () => {
  field("date").value = today();
  field("then").value = "pad";
});
known.hidden = chips.length === 0;
refresh();
