/**
 * Who changed a round, as far as this phone knows.
 *
 * @import { Game, RecordedRound, Version } from "../types.js"
 */

import { h } from "../../dom.js";
import { signed, timeInWords } from "../../words.js";
import { byScorer, scorerNames } from "../scoring/deal.js";
import { scoresIn } from "../scoring/formulas.js";
import { versionsOf } from "../scoring/rounds.js";
import { differences } from "../ui/change-preview.js";
import { openDialog } from "../ui/dialog.js";
import { pageLink } from "./frame.js";

/** @param {RecordedRound} round */
export const isCorrected = (round) => round.revision > 1 || versionsOf(round).length > 1;

/** @type {(game: Game, round: RecordedRound) => void} */
export function openVersions(game, round) {
  const versions = versionsOf(round);
  const isWhole = versions.filter(({ id }) => id === round.id).length >= round.revision;
  openDialog(`Changes to round ${game.rounds.indexOf(round) + 1}`, () => [
    versions
      .slice(1)
      .map((version, at) => change(game, versions[at], version))
      .reverse(),
    !isWhole && h("p", {}, "This phone does not know of its earlier changes yet."),
    !round.unsent && pageLink(`/games/${game.id}/rounds/${round.id}#history`, "Its whole history"),
  ]);
}

/** @type {(game: Game, before: Version, after: Version) => Node} */
function change(game, before, after) {
  const what = before.id === after.id ? "Edited" : "Undone and entered again";
  const when = after.made_at && timeInWords(after.made_at);
  const scores = [before, after].map((version) => byScorer(game, scoresIn(version)));
  const moves = scorerNames(game).map((name) => {
    const [was, now] = scores.map((version) => version.get(name));
    if (was === undefined || now === undefined || was === now) return null;
    return h(
      "p",
      { class: "part" },
      h("bdi", {}, name),
      h("b", {}, `${signed(was)} → ${signed(now)}`),
    );
  });
  return h(
    "section",
    { class: "stack tight version" },
    h(
      "div",
      {},
      h("h3", {}, after.by ? `${what} by ${after.by}` : what),
      h("p", { class: "muted small" }, when),
    ),
    after.reason && h("p", {}, `“${after.reason}”`),
    differences(game, before, after),
    moves,
  );
}
