/**
 * The games on this phone, to search through, and those in its bin.
 *
 * @import { Summary } from "../types.js"
 */

import { button, h } from "../../dom.js";
import { counted, nameKey } from "../../words.js";
import { heldGames } from "../sync/games.js";
import { editing, textInput } from "../ui/form.js";
import { ownPage } from "./frame.js";
import { gameList } from "./game-list.js";

const PAGE_SIZE = 40;

const search = { words: "", shown: PAGE_SIZE };

/**
 * Returns a text in the form in which it is searched: without case or accents.
 * @param {string} text
 */
const searchKey = (text) => nameKey(text).normalize("NFD").replace(/\p{M}/gu, "");

/** @type {(games: Summary[], typed: string) => Summary[]} */
function matching(games, typed) {
  const words = searchKey(typed).split(" ").filter(Boolean);
  if (!words.length) return games;
  return games.filter(({ title, place, series, rules_name, players }) => {
    const text = searchKey([title, place, series, rules_name, ...players].join(" "));
    return words.every((word) => text.includes(word));
  });
}

export function historyPage() {
  const found = matching(heldGames(), search.words);
  const box = { type: "search", placeholder: "A player or a title", "aria-label": "Search" };
  return ownPage(
    "History",
    textInput(search, "words", box),
    h("p", { class: "muted small", role: "status" }, counted(found.length, "game")),
    found.length > 0 && gameList(found.slice(0, search.shown)),
    found.length > search.shown &&
      button(
        "Older games",
        editing(() => (search.shown += PAGE_SIZE)),
      ),
  );
}

export function binPage() {
  const games = heldGames({ binned: true });
  const about = games.length
    ? "These games count in no record. Open one to restore it."
    : "The bin is empty.";
  return ownPage("The bin", h("p", {}, about), games.length > 0 && gameList(games));
}
