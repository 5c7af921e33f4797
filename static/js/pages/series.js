/** Sends a series' standings as the pad sends a result. */

import { leagueResult } from "../pad/ui/league-result.js";
import { openSending } from "../pad/ui/sending.js";

const button = document.getElementById("send");
if (button) {
  const { series = "", standings = "" } = button.dataset;
  const result = leagueResult(series, JSON.parse(standings));
  button.onclick = () => openSending("Send the standings", result);
  button.hidden = false;
}
