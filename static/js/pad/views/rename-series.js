/**
 * Renaming a series. It is one write to the scorebook, and so needs that to be in reach.
 *
 * @import { Series } from "../sync/series.js"
 */

import { button, field, h } from "../../dom.js";
import { isOwner } from "../sync/games.js";
import { seriesNamed } from "../sync/series.js";
import { ask, connection } from "../sync/server.js";
import { fetchLists } from "../sync/sync.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { dialogForm, LONGEST_NAME } from "../ui/form.js";
import { redrawPad } from "../ui/navigation.js";

const OUT_OF_REACH = "The scorebook is out of reach, so the name is not changed.";

/** @param {string | null | undefined} name */
export function renameSeriesButton(name) {
  const series = seriesNamed(name);
  if (!series || !isOwner()) return null;
  const disabled = connection.state === "offline";
  const label = disabled ? "Renaming the series needs a signal" : "Rename the series";
  return button(label, () => openRename(series), "quiet", { disabled });
}

/** @param {Series} series */
function openRename({ id, name }) {
  const input = h("input", { value: name, required: true, maxlength: LONGEST_NAME });
  async function send() {
    const reply = await ask(`series/${id}`, { method: "PUT", body: { name: input.value } });
    if (!reply) return OUT_OF_REACH;
    if (reply.data.error) return `It cannot be renamed: ${reply.data.error.message}`;
    await fetchLists();
    closeDialog();
    redrawPad();
  }
  const about = h("p", { class: "muted small" }, "All its games and links stay with it.");
  openDialog("Rename the series", dialogForm([field("New name", input), about], "Rename", send));
}
