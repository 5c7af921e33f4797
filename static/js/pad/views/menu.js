/**
 * A game's menu: what a table needs during play.
 *
 * @import { Game } from "../types.js"
 */

import { h } from "../../dom.js";
import { hasUsualSuits, traits } from "../scoring/rules.js";
import { standings } from "../scoring/standings.js";
import { openConflict } from "../sync/conflict.js";
import { latest } from "../sync/games.js";
import { HAS_SCOREBOOK } from "../sync/site.js";
import { openDialog } from "../ui/dialog.js";
import { enterScreen } from "../ui/navigation.js";
import { openCardCheck } from "./card-check.js";
import { confirmEnd } from "./ending.js";
import { saveGames } from "./file-dialogs.js";
import { menuItem, menuLink, toServer } from "./frame.js";
import { openPlayers } from "./players.js";
import { sendResult } from "./result.js";
import { openRules } from "./rulebook.js";
import { openSettings } from "./settings.js";

/** @param {Game} opened */
export function openMenu(opened) {
  openDialog("This game", () => {
    const game = latest(opened);
    const mayScore = game.access !== "watch" && !openConflict(game.id);
    const hasDeck = traits(game.ruleset).has_cards && hasUsualSuits(game.ruleset);
    const items = [
      mayScore &&
        menuItem("Players", "Add, move or sit out; choose the dealer", () => openPlayers(game)),
      hasDeck &&
        menuItem("Check cards", "Are they a meld, and what are they worth?", openCardCheck),
      menuItem("Rules", game.ruleset.name, () => openRules(game.ruleset)),
      menuItem("Scoreboard", "Big totals for the whole table", () => enterScreen("scoreboard")),
      menuItem("Send the result", "As text or as a picture", () => sendResult(game)),
      HAS_SCOREBOOK
        ? game.access === "book" &&
          menuLink(
            "Invite",
            "Let other phones watch or keep score",
            toServer(`/games/${game.id}/share`),
          )
        : menuItem("Pass it to another phone", "As a file, to play on there", () =>
            saveGames([game.id]),
          ),
      mayScore && menuItem("Settings", "Target, title, date and stakes", () => openSettings(game)),
      mayScore &&
        !standings(game).outcome &&
        menuItem("End the game", "Stop now: the best total wins", () => confirmEnd(game)),
    ];
    return h("div", { class: "menu" }, items);
  });
}
