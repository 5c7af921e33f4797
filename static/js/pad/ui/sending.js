/**
 * Sends a result as text or as a picture. Plain http has no share sheet, so there it is copied or
 * saved instead.
 *
 * @import { Result } from "./picture.js"
 */

import { copy } from "../../copy.js";
import { button, h } from "../../dom.js";
import { today } from "../../words.js";
import { openDialog } from "./dialog.js";
import { drawPicture } from "./picture.js";

/** @type {(title: string, result: Result) => Promise<void>} */
export async function openSending(title, result) {
  const { heading, about, rows, notes } = result;
  const lines = [heading, ...about, ...rows.map((row) => `${row.name}: ${row.figure}`), ...notes];
  const text = lines.join("\n");
  const picture = Object.assign(drawPicture(result), {
    className: "picture",
    role: "img",
    ariaLabel: text,
  });
  // The file is made first, since a browser opens its share sheet only straight after a tap.
  const blob = await new Promise((done) => picture.toBlob(done));
  const files = [new File([blob], `rummy-${today()}.png`, { type: "image/png" })];
  const field = h(
    "textarea",
    { readonly: true, rows: lines.length, "aria-label": "The text" },
    text,
  );
  const status = h("p", { class: "saved small", role: "status" });

  async function copyText() {
    status.textContent = (await copy(field)) ? "Copied. Paste it into a chat." : "Copy it by hand.";
  }
  function savePicture() {
    h("a", { href: URL.createObjectURL(files[0]), download: files[0].name }).click();
    status.textContent = "The picture is in your downloads.";
  }
  /** @type {(data: ShareData, label: string, plainLabel: string, plain: () => void) => Node} */
  function way(data, label, plainLabel, plain) {
    const canShare = "share" in navigator && (navigator.canShare?.(data) ?? !data.files);
    if (!canShare) return button(plainLabel, plain, "primary");
    const share = () => navigator.share(data).catch(({ name }) => name === "AbortError" || plain());
    return button(label, share, "primary");
  }

  const ways = h(
    "div",
    { class: "names" },
    way({ text }, "Send as text", "Copy the text", copyText),
    way({ files }, "Send the picture", "Save the picture", savePicture),
  );
  openDialog(title, ways, status, picture, h("details", {}, h("summary", {}, "The text"), field));
}
