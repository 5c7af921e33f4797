/** Whether the pad will open with no signal, and how to keep it on the phone. */

import { button, h } from "../../dom.js";
import { hasWorker, readiness } from "../sync/offline.js";
import { keep, read } from "../sync/storage.js";
import { openDialog } from "../ui/dialog.js";
import { redrawPad } from "../ui/navigation.js";

const ADVICE = hasWorker
  ? "Before a trip, choose Add to Home Screen in your browser’s menu, and open the pad from there once while you still have a signal."
  : "Before a trip, bookmark this page. With no signal, open it from the bookmark, and do not reload it.";

const STATES = {
  checking: "Checking what is kept on this phone…",
  ready: "Ready for no signal.",
  "not-kept":
    "Not ready for no signal. Leave it open a moment within reach of the scorebook, in an ordinary tab.",
  "no-storage": "Not ready for no signal. Free some storage, or let this site use it.",
};

/** The advice until it has been read, and after that only what needs doing. */
export function readinessNote() {
  const { state, upgraded } = readiness;
  const dismiss = () => {
    keep("knows-bookmark", true);
    redrawPad();
  };
  const advice = h(
    "section",
    { class: "panel part small" },
    h("p", {}, h("b", {}, STATES.ready), ` ${ADVICE}`),
    button("Got it", dismiss),
  );
  return [
    state === "ready" && !read("knows-bookmark") && advice,
    !["ready", "checking"].includes(state) && h("p", { class: "muted small deal" }, STATES[state]),
    upgraded && button("Use the new version", () => location.reload()),
  ];
}

export function openReadiness() {
  const sending = "Rounds are saved on this phone, and go to the scorebook when it is in reach.";
  const paragraphs = [STATES[readiness.state], ADVICE, sending].map((text) => h("p", {}, text));
  openDialog("Playing with no signal", paragraphs);
}
