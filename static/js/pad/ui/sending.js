/**
 * Sends a result as text or as a picture, and a file as it is. Plain http has no share sheet, so
 * there they are copied or downloaded instead.
 *
 * @import { Leaderboard, Standing } from "../scoring/leaderboard.js"
 * @import { Payment } from "../scoring/stakes.js"
 * @import { Result } from "./picture.js"
 */

import { copy } from "../../copy.js";
import { button, h } from "../../dom.js";
import { counted, gain, money, today, whoLeads } from "../../words.js";
import { openDialog, redrawDialog } from "./dialog.js";
import { drawPicture } from "./picture.js";

export const PROVISIONAL = "Provisional, while a dispute is open";

/** @param {Payment} payment */
export const whoPays = ({ from, to, amount }) => `${from} pays ${to} ${money(amount)}`;

/** @param {ShareData} data */
export const canShare = (data) =>
  "share" in navigator && (navigator.canShare?.(data) ?? !data.files);

/** @param {File} file */
export const download = (file) =>
  h("a", { href: URL.createObjectURL(file), download: file.name }).click();

/** @type {(name: string, table: Leaderboard, caveats?: string[]) => Promise<void>} */
export function sendStandings(name, { games, players, payments, provisional }, caveats = []) {
  /** @param {Standing} standing */
  const figure = ({ wins, balance }) =>
    counted(wins, "win") + (payments.length ? `, ${gain(balance)}` : "");
  return openSending("Send the standings", {
    heading: name,
    about: [whoLeads(players, "the standings"), `After ${counted(games, "game")}`],
    rows: players.map((one) => ({
      name: one.name,
      figure: figure(one),
      leads: one.wins === players[0].wins,
    })),
    notes: [...payments.map(whoPays), ...(provisional ? [PROVISIONAL] : []), ...caveats],
  });
}

/** @type {(title: string, result: Result) => Promise<void>} */
export async function openSending(title, result) {
  const { heading, about, rows, notes } = result;
  const lines = [heading, ...about, ...rows.map((row) => `${row.name}: ${row.figure}`), ...notes];
  const text = lines.join("\n");
  const canvas = drawPicture(result);
  // The file is made first, since a browser opens its share sheet only straight after a tap.
  const blob = await new Promise((done) => canvas.toBlob(done));
  const files = [new File([blob], `rummy-${today()}.png`, { type: "image/png" })];
  let status = "";

  async function copyText() {
    const field = /** @type {HTMLTextAreaElement} */ (document.querySelector("dialog textarea"));
    status = (await copy(field)) ? "Copied. Paste it into a chat." : "Copy it by hand.";
    redrawDialog();
  }
  function savePicture() {
    download(files[0]);
    status = "The picture is in your downloads.";
    redrawDialog();
  }
  /** @type {(data: ShareData, label: string, plainLabel: string, plain: () => void) => Node} */
  function way(data, label, plainLabel, plain) {
    if (!canShare(data)) return button(plainLabel, plain, "primary");
    const share = () => navigator.share(data).catch(({ name }) => name === "AbortError" || plain());
    return button(label, share, "primary");
  }

  // The first drawing shows the painted canvas, and each later one keeps that.
  const pictures = [canvas];
  const picture = () =>
    Object.assign(pictures.pop() ?? h("canvas", { width: canvas.width, height: canvas.height }), {
      className: "picture",
      role: "img",
      ariaLabel: text,
    });
  openDialog(title, () => [
    h(
      "div",
      { class: "names" },
      way({ text }, "Send as text", "Copy the text", copyText),
      way({ files }, "Send the picture", "Save the picture", savePicture),
    ),
    h("p", { class: "saved small", role: "status" }, status),
    picture(),
    h(
      "details",
      {},
      h("summary", {}, "The text"),
      h("textarea", { readonly: true, rows: lines.length, "aria-label": "The text" }, text),
    ),
  ]);
}
