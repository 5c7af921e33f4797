/** The dialog that takes in the rounds which another phone saved as a file. */

import { field, h } from "../../dom.js";
import { counted } from "../../words.js";
import { loadGameFile } from "../sync/game-file.js";
import { openDialog } from "../ui/dialog.js";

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
