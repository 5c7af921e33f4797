/** Offers to put the stand-alone pad on the home screen. */

import { button, h } from "../../dom.js";
import { keep, read } from "../sync/storage.js";
import { openDialog } from "../ui/dialog.js";
import { redrawPad } from "../ui/redraw.js";

/** @type {{prompt: () => Promise<unknown>} | null} The browser's own offer, where it makes one. */
let browsersOffer = null;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  browsersOffer = /** @type {any} */ (event);
  redrawPad();
});
addEventListener("appinstalled", dismiss);

export const isInstalled = () =>
  matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone");

function dismiss() {
  keep("knows-install", true);
  redrawPad();
}

async function install() {
  await browsersOffer?.prompt();
  browsersOffer = null;
  redrawPad();
}

const steps = () => [
  browsersOffer && button("Install", install, "primary"),
  h(
    "p",
    { class: "small" },
    h("b", {}, "On an iPhone, do this before your first game. "),
    "In Safari tap Share, then Add to Home Screen, and open Scorekeeper from there. Games that are begun in Safari do not move to the app.",
  ),
  !browsersOffer &&
    h(
      "p",
      { class: "small" },
      h("b", {}, "On Android, "),
      "choose Install app or Add to Home screen in the browser’s menu.",
    ),
];

/**
 * Returns the offer, until it is turned down or a game has been played.
 * @param {number} games
 */
export function installOffer(games) {
  if (games || isInstalled() || read("knows-install")) return null;
  const heading = h("h2", {}, "Install Scorekeeper");
  return h(
    "section",
    { class: "panel stack tight", "data-key": "install" },
    heading,
    steps(),
    button("Not now", dismiss, "quiet"),
  );
}

export const openInstallSteps = () => openDialog("Install Scorekeeper", steps);
