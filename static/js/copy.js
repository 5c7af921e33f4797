/**
 * Copies a field's text, and says whether that worked.
 * @param {HTMLTextAreaElement | HTMLInputElement} text
 */
export async function copy(text) {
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
