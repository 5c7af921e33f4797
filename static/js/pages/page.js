/** What any server-rendered page may use: local times, copying text, and following a game. */

import { copy } from "../copy.js";
import { sunlightToggle } from "../dom.js";
import { useReadersDay } from "./spans.js";

const POLL_MS = 2000;

document.querySelector(".band > div")?.append(sunlightToggle());
enliven(document.body);
if (document.querySelector("[data-follows]")) setTimeout(follow, POLL_MS);

/** Show the page afresh whenever its game or its series has changed. */
async function follow() {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const { follows, etag } = main.dataset;
  if (!follows) return;
  try {
    const options = {
      signal: AbortSignal.timeout(5 * POLL_MS),
      headers: { "If-None-Match": `"${etag}"` },
    };
    const reply = document.hidden ? null : await fetch(follows, { ...options, method: "HEAD" });
    if (reply && reply.status !== 304 && reply.status < 500) {
      const text = await (await fetch(location.href, { signal: options.signal })).text();
      const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("main.page");
      if (fresh) main.replaceWith(enliven(fresh));
    }
  } catch {
    // The server is away. The page stays as it is until it is back.
  }
  setTimeout(follow, POLL_MS);
}

/** @param {Element} part */
function enliven(part) {
  useReadersDay(part);
  for (const time of part.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
  }
  for (const select of part.querySelectorAll("select")) {
    const apply = () => select.form?.requestSubmit(select.form.querySelector("button"));
    if ("submits" in select.dataset) select.onchange = apply;
  }
  for (const button of part.querySelectorAll("button")) {
    const text = part.querySelector(`#${button.dataset.copies}`);
    if (text instanceof HTMLTextAreaElement || text instanceof HTMLInputElement) {
      button.onclick = async () => {
        button.textContent = (await copy(text)) ? "Copied" : "Copy it by hand";
      };
    } else if ("prints" in button.dataset) button.onclick = () => print();
    if (button.onclick || "standings" in button.dataset) button.hidden = false;
  }
  return part;
}
