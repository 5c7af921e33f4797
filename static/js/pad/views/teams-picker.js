/** The part of the new-game form that puts the players in teams. */

import { field, fill, h, select } from "../../dom.js";
import { shortName } from "../../words.js";

/** @param {string[][]} kept The teams of the last game, which stand while its players do. */
export function teamsPicker(kept) {
  const box = h("input", { type: "checkbox", checked: kept.length > 0 });
  const fields = h("div", { class: "pair ends", hidden: !box.checked });
  /** @type {[string, HTMLSelectElement][]} */
  let choices = [];
  box.onchange = () => {
    fields.hidden = !box.checked;
  };

  /** @param {string[]} players In seating order. Pairs are made of those who sit opposite. */
  function seat(players) {
    const areKept = String([...players].sort()) === String(kept.flat().sort());
    const count = players.length % 2 ? 2 : Math.max(2, players.length / 2);
    /** @type {[number, string][]} */
    const teams = Array.from({ length: Math.max(2, players.length - 1) }, (_, n) => [
      n,
      `Team ${n + 1}`,
    ]);
    choices = players.map((name, place) => [
      name,
      select(teams, areKept ? kept.findIndex((team) => team.includes(name)) : place % count),
    ]);
    fill(
      fields,
      choices.map(([name, choice]) => field(`${shortName(name, players)}’s team`, choice)),
    );
  }

  function chosen() {
    const numbers = [...new Set(choices.map(([, { value }]) => value))];
    /** @param {string} number */
    const team = (number) =>
      choices.filter(([, { value }]) => value === number).map(([name]) => name);
    return box.checked ? numbers.map(team) : [];
  }

  const label = h("label", { class: "check" }, box, "Play in teams");
  return { element: h("div", {}, label, fields), seat, chosen };
}
