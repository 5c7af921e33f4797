/**
 * Who sits where, who deals, and who comes and goes.
 *
 * @import { Game, Seat } from "../types.js"
 */

import { button, field, h, named, select } from "../../dom.js";
import { names } from "../scoring/deal.js";
import { standings } from "../scoring/standings.js";
import { latest } from "../sync/games.js";
import { queue } from "../sync/outbox.js";
import { dealtIn, nextDeal } from "../sync/rejoins.js";
import { HAS_SCOREBOOK } from "../sync/site.js";
import { openDialog } from "../ui/dialog.js";
import { editing } from "../ui/form.js";
import { openIAm } from "./my-cards.js";
import { openAddPlayer, openSeat } from "./seat-forms.js";

/** @type {[Seat["presence"], string][]} */
const PRESENCES = [
  ["playing", "Playing"],
  ["sitting-out", "Sits out"],
  ["left", "Has left"],
];

/** @param {Game} opened */
export function openPlayers(opened) {
  openDialog("Players", () => {
    const game = latest(opened);
    const isInPlay = !standings(game).outcome;
    const setDealer = editing(({ value }) => queue(game.id, { type: "set_dealer", name: value }));
    const dealer = select(
      dealtIn(game).map((name) => [name, name]),
      nextDeal(game).dealer,
      { onchange: setDealer },
    );
    const hasRoom = game.seats.length < game.ruleset.most_players;
    return [
      h(
        "ol",
        { class: "stack tight" },
        game.seats.map((seat, place) => seatRow(game, seat, place)),
      ),
      h("p", { class: "muted small" }, "The deal passes down the list. Tap a name to change it."),
      isInPlay && field("Deals this round", dealer),
      isInPlay &&
        h(
          "div",
          { class: "row fill" },
          hasRoom && button("Add a player", () => openAddPlayer(game), "primary"),
          HAS_SCOREBOOK && button("I am…", () => openIAm(game)),
        ),
    ];
  });
}

/** @type {(game: Game, seat: Seat, place: number) => Node} */
function seatRow(game, seat, place) {
  const { name } = seat;
  function moveUp() {
    const players = names(game);
    players.splice(place - 1, 2, name, players[place - 1]);
    queue(game.id, { type: "set_seating", players });
  }
  const onchange = editing(({ value }) => {
    queue(game.id, {
      type: "set_presence",
      name,
      presence: /** @type {Seat["presence"]} */ (value),
    });
  });
  return h(
    "li",
    { class: "seat-row" },
    button(named(name, names(game)), () => openSeat(game, seat), "", {
      "aria-label": `Edit ${name}`,
    }),
    select(PRESENCES, seat.presence, { "aria-label": name, onchange }),
    button("↑", moveUp, "", { "aria-label": `Move ${name} up`, disabled: !place }),
  );
}
