/** Whether the pad will open away from the scorebook, and how to keep it on the phone. */

import { button, h } from "../../dom.js";
import { hasWorker, readiness } from "../sync/offline.js";
import { HAS_SCOREBOOK } from "../sync/site.js";
import { keep, read } from "../sync/storage.js";
import { openDialog } from "../ui/dialog.js";
import { editing } from "../ui/form.js";

const ADVICE = hasWorker
  ? "Before a trip, choose Add to Home Screen in your browser’s menu, and open the pad from there once while the scorebook is in reach."
  : "Before a trip, bookmark this page. Away from your home computer, open it from the bookmark, and do not reload it.";

const STATES = {
  checking: "Checking what is kept on this phone…",
  ready: "Ready to play away.",
  "not-kept": `Not ready to play away. Leave it open a moment ${HAS_SCOREBOOK ? "within reach of the scorebook" : "with a signal"}, in an ordinary tab.`,
  "no-storage": "Not ready to play away. Free some storage, or let this site use it.",
};

/** @type {(key: string, value: unknown) => Node} */
const gotIt = (key, value) =>
  button(
    "Got it",
    editing(() => keep(key, value)),
  );

/** Returns the advice until it has been read, and after that only what needs doing. */
export function readinessNote() {
  const { state, upgraded } = readiness;
  const advice = h(
    "section",
    { class: "panel part small" },
    h("p", {}, h("b", {}, STATES.ready), ` ${ADVICE}`),
    gotIt("knows-bookmark", true),
  );
  return [
    HAS_SCOREBOOK && state === "ready" && !read("knows-bookmark") && advice,
    !["ready", "checking"].includes(state) &&
      h("p", { class: "muted small centred" }, STATES[state]),
    upgraded && button("Use the new version", () => location.reload()),
  ];
}

export function openReadiness() {
  const sending = "Rounds are saved on this phone, and go to the scorebook when it is in reach.";
  openDialog("Playing away from home", () =>
    [STATES[readiness.state], ADVICE, sending].map((text) => h("p", {}, text)),
  );
}

/** A browser keeps what is stored under each address apart, so a new address starts empty. */
export function addressNotice() {
  const former = read("book")?.former_address;
  if (!former || former === location.origin || read("knows-address") === former) return null;
  const advice =
    `The scorebook’s address has changed. Rounds that this phone had not sent are still under the old one. ` +
    `To fetch them, open ${former}/pad from your bookmark, tap Save as a file, and load that file here, under More.`;
  return h(
    "section",
    { class: "notice part small", "data-key": "address" },
    h("p", {}, advice),
    gotIt("knows-address", former),
  );
}
