/** Updates the editor's fields and sample round as choices change. The form works without it. */

const PAUSE_MS = 300;

const editor = () => /** @type {HTMLElement} */ (document.getElementById("house-rules"));
const form = /** @type {HTMLFormElement} */ (editor().closest("form"));
let timer = 0;
let asked = 0;
let fieldsAreStale = false;

async function refresh() {
  const sent = [...new FormData(form)].map(([key, value]) => [key, String(value)]);
  const query = new URLSearchParams(sent.filter(([, value]) => value));
  const mine = ++asked;
  const reply = await fetch(`${editor().dataset.fields}?${query}`).catch(() => null);
  const page = new DOMParser().parseFromString((await reply?.text()) ?? "", "text/html");
  const fresh = page.getElementById("house-rules");
  if (!fresh || mine !== asked) return;
  for (const fallback of fresh.querySelectorAll("noscript")) fallback.remove();
  const sample = /** @type {Element} */ (page.getElementById("sample"));
  document.getElementById("target")?.setAttribute("placeholder", fresh.dataset.target ?? "");
  if (!fieldsAreStale)
    return document.getElementById("sample")?.replaceChildren(...sample.children);
  fieldsAreStale = false;
  const focused = document.activeElement?.id ?? "";
  editor().replaceWith(fresh);
  document.getElementById(focused)?.focus({ preventScroll: true });
}

form.addEventListener("input", ({ target }) => {
  // Typing changes only the sample, and a field that is being typed in must stay where it is.
  const isTyping = target instanceof HTMLInputElement && target.type === "text";
  fieldsAreStale ||= !isTyping;
  asked++;
  clearTimeout(timer);
  timer = setTimeout(refresh, isTyping ? PAUSE_MS : 0);
});
