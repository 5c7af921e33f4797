/** What any server-rendered page may use: times in the reader's zone, and copying text. */

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
}

for (const button of document.querySelectorAll("button")) {
  const text = document.getElementById(button.dataset.copies ?? "");
  if (!(text instanceof HTMLTextAreaElement)) continue;
  button.hidden = false;
  button.addEventListener("click", async () => {
    button.textContent = (await copy(text)) ? "Copied" : "Copy it from below";
  });
}

/** @param {HTMLTextAreaElement} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text.value);
    return true;
  } catch {
    // Plain http has no clipboard, but can still copy what is shown and selected.
    text.closest("details")?.setAttribute("open", "");
    text.select();
    return document.execCommand("copy");
  }
}
