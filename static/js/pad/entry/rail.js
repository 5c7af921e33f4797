/**
 * The players beside the deck, each with their score so far. A slip has only its owner.
 *
 * @import { Game, Round } from "../types.js"
 * @import { Draft, Player, Step } from "./draft.js"
 * @import { Change } from "./extras.js"
 */

import { h, named } from "../../dom.js";
import { signed } from "../../words.js";
import { hasWholeHands, scoreRound } from "../scoring/formulas.js";
import { traits } from "../scoring/rules.js";
import { currentPlayer, firstStep, isAsHandedIn, isTouched } from "./draft.js";
import { control } from "./extras.js";
import { askWhichEntry, unheededSlips } from "./slips.js";

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {Round} round The draft as a round.
 * @param {{change: Change, goTo: (step: Step) => void}} on
 */
export function rail(game, draft, round, on) {
  const { counts_own_hand, ends_by_knock, went_out } = traits(game.ruleset);
  const { owner, out, mode, players } = draft;
  const [scores, unheeded] = [scoreRound(game.ruleset, round), unheededSlips(game, draft)];
  const lacksHands = owner
    ? !counts_own_hand
    : ends_by_knock && players.some((one) => one.name !== out && !isTouched(one));
  const waits = draft.whole || hasWholeHands(round) || (lacksHands && mode !== "scores");
  const everyone = players.map(({ name }) => name);

  /** @param {Player} player */
  function seat(player) {
    const { name } = player;
    const score = scores.get(name);
    const isKnown = !waits && (score || isTouched(player));
    const points = score === undefined ? "away" : isKnown ? signed(score) : "…";
    const star = name === out && h("span", { role: "img", "aria-label": "went out" }, " ★");
    const who = h("small", { class: "seated" }, named(name, everyone), star);
    const tick =
      isAsHandedIn(player) && h("span", { role: "img", "aria-label": "handed in" }, "✓ ");
    const slip = unheeded.find((one) => one.player === name);
    const open = () =>
      slip ? askWhichEntry(game, draft, slip, on.change) : on.goTo(firstStep(game, draft, name));
    const figure = h("span", {}, tick, points);
    return control([who, figure, slip && h("small", { class: "news" }, "Theirs differs")], open, {
      "aria-current": String(name === draft.step.name),
    });
  }

  if (!owner) return players.map(seat);
  const claim = () => on.change(() => Object.assign(draft, { out: out ? null : owner }));
  const look = { class: "claim", "aria-pressed": String(Boolean(out)) };
  return [seat(currentPlayer(draft)), control(`I ${went_out}`, claim, look)];
}
