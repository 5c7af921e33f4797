/** The pad's own More: files, rules and the bin, with the site's address for other phones. */

import { h } from "../../dom.js";
import { HAS_SCOREBOOK } from "../sync/site.js";
import { openLoadFile, saveAllGames } from "./file-dialogs.js";
import { homeBand, menuItem, menuLink } from "./frame.js";
import { isInstalled, openInstallSteps } from "./install.js";
import { openRules } from "./rulebook.js";
import { openSavedRules } from "./saved-rules-list.js";

const SCOREBOOK_ADDS =
  "A scorebook on your own computer adds several phones at once, arranging a whole hand, what-if and spreadsheets.";

export function morePage() {
  const items = [
    menuItem(
      "Save all games",
      HAS_SCOREBOOK
        ? "Those on this phone, as one file"
        : "As one file, to keep or to take to a new phone",
      saveAllGames,
    ),
    menuItem("Load a file", "Games that a phone has saved", openLoadFile),
    menuItem("Rules", "How each game is played and scored", () => openRules()),
    menuItem("House rules", "Keep your family’s own, by name", openSavedRules),
    menuLink("The bin", "Restore a game", { href: "#bin" }),
    !HAS_SCOREBOOK &&
      !isInstalled() &&
      menuItem("Install", "Put Scorekeeper on the home screen", openInstallSteps),
  ];
  const main = h(
    "main",
    { class: "page narrow stack" },
    h("h1", {}, "More"),
    h("div", { class: "panel menu" }, items),
    !HAS_SCOREBOOK && [siteAddress(), h("p", { class: "muted small" }, SCOREBOOK_ADDS)],
  );
  return [homeBand("More"), main];
}

function siteAddress() {
  const { url = new URL(".", location.href).href, qr } =
    document.getElementById("pad")?.dataset ?? {};
  return h(
    "section",
    { class: "panel stack tight site-address" },
    h("h2", {}, "Get it on another phone"),
    qr && h("img", { src: qr, alt: "A QR code of this address" }),
    h("p", { class: "small" }, url),
  );
}
