// Sunlight mode. This is not a module, so it runs before the first paint and nothing flashes.
{
  const root = document.documentElement;
  // Copies of the stand-alone pad that share a host share nothing else.
  const site = root.dataset.scorebook === "none" ? `@${new URL(".", location.href).pathname}` : "";
  const KEY = `scorekeeper${site}-sunlight`;
  try {
    root.classList.toggle("sunlight", localStorage.getItem(KEY) === "on");
  } catch {
    // Storage is switched off: the mode lasts as long as the page.
  }
  addEventListener("click", ({ target }) => {
    const toggle = target instanceof Element && target.closest(".sunlight-toggle");
    if (!toggle) return;
    const on = root.classList.toggle("sunlight");
    toggle.ariaPressed = String(on);
    try {
      localStorage.setItem(KEY, on ? "on" : "off");
    } catch {
      // Storage is switched off, so the choice is not remembered.
    }
  });
}
