/** Sends a series' standings as the pad sends a result. */

import { sendStandings } from "../pad/ui/sending.js";

// The page follows its games, and so may replace the button.
addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-standings]") : null;
  if (!(button instanceof HTMLElement)) return;
  const { series = "", standings = "" } = button.dataset;
  sendStandings(series, JSON.parse(standings));
});
