/**
 * Renaming a series. It is one write to the scorebook, and so needs that to be in reach.
 *
 * @import { Series } from "../sync/series.js"
 */

import { button, field, h } from "../../dom.js";
import { LIMITS } from "../presets.js";
import { isOwner } from "../sync/games.js";
import { seriesNamed } from "../sync/series.js";
import { ask, connection } from "../sync/server.js";
import { WHAT_IS_NEEDED } from "../sync/site.js";
import { fetchLists } from "../sync/sync.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { dialogForm, textInput } from "../ui/form.js";

const OUT_OF_REACH = "The scorebook is out of reach, so the name is not changed.";

/** @param {string | null | undefined} name */
export function renameSeriesButton(name) {
  const series = seriesNamed(name);
  if (!series || !isOwner()) return null;
  const disabled = connection.state === "offline";
  const label = disabled ? `Renaming the series needs ${WHAT_IS_NEEDED}` : "Rename the series";
  return button(label, () => openRename(series), "quiet", { disabled });
}

/** @param {Series} series */
function openRename({ id, name }) {
  const form = { name };
  async function send() {
    const reply = await ask(`series/${id}`, { method: "PUT", body: { name: form.name } });
    if (!reply) return OUT_OF_REACH;
    if (reply.data.error) return `It cannot be renamed: ${reply.data.error.message}`;
    await fetchLists();
    closeDialog();
  }
  const fields = () => [
    field("New name", textInput(form, "name", { required: true, maxlength: LIMITS.name })),
    h("p", { class: "muted small" }, "All its games and links stay with it."),
  ];
  openDialog("Rename the series", () => dialogForm(form, fields(), "Rename", send));
}
