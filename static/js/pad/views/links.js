/** Opens the dialogs that the scorebook's pages link to: "#new", "#rules" and "#load". */

import { isOwner, loadGame, summaries } from "../sync/games.js";
import { rulesOnOffer } from "../sync/saved-rules.js";
import { fetchLists } from "../sync/sync.js";
import { openLoadFile } from "./file-dialogs.js";
import { openNewGame } from "./new-game.js";
import { editSavedRules, openSavedRules } from "./saved-rules-list.js";

/** The first two may go on with "=" and the name of some rules. */
export async function followLinkToDialog() {
  const link = new URLSearchParams(location.hash.slice(1));
  const wanted = ["new", "rules", "load"].find((key) => link.has(key));
  if (!wanted) return;
  history.replaceState(null, "", "#");
  await fetchLists();
  await Promise.all(
    summaries()
      .slice(0, 1)
      .map(({ id }) => loadGame(id)),
  );
  if (!isOwner()) return;
  const rules = rulesOnOffer().find(({ name }) => name === link.get(wanted));
  if (wanted === "new") openNewGame({ rules });
  else if (wanted === "load") openLoadFile();
  else if (rules) editSavedRules(rules);
  else openSavedRules();
}
