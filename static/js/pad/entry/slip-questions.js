/**
 * Where the slips and what was entered on this phone disagree.
 *
 * @import { Slip } from "../types.js"
 * @import { LiveRound } from "./live-round.js"
 */

import { shown } from "../../cards.js";
import { h } from "../../dom.js";
import { ROUND_EXTRAS } from "../presets.js";
import { played } from "../scoring/formulas.js";
import { isSameEntry } from "../scoring/rounds.js";
import { traits } from "../scoring/rules.js";
import { agrees } from "../scoring/slip-agreement.js";
import { entryDifferences } from "../ui/change-preview.js";
import { choice, openDialog } from "../ui/dialog.js";
import { change, changePlayer } from "./editing.js";
import { playerNamed, toRound } from "./live-round.js";

/**
 * Returns the slips that differ from what is entered here, and that nobody has been asked about.
 * @type {(live: LiveRound) => Slip[]}
 */
export const differingSlips = (live) =>
  live.slips.filter(({ player, entry }) => {
    const { handedIn, seenSlip } = playerNamed(live, player);
    if (handedIn || (seenSlip && isSameEntry(seenSlip, entry))) return false;
    return !agrees(live.game.ruleset, { player, entry, out: false }, toRound(live));
  });

/** @type {(live: LiveRound, slip: Slip, then?: () => void) => void} */
export function askWhichEntry(live, { player: name, entry }, then) {
  function useTheirs() {
    change(live, (draft) => {
      draft.inputs = draft.inputs.filter((input) => input.name !== name);
    });
    then?.();
  }
  function keepOurs() {
    changePlayer(live, (input) => Object.assign(input, { seenSlip: entry }), name);
    then?.();
  }
  openDialog(`${name} handed in something else`, () => [
    h("p", { class: "muted small" }, "Entered here → handed in"),
    entryDifferences(name, played(toRound(live)).get(name), entry),
    choice("Use what was handed in", useTheirs, "primary large"),
    choice("Keep what is here", keepOurs),
  ]);
}

/**
 * Returns where a slip says something else than this phone about the round as a whole.
 * @type {(live: LiveRound) => {name: string, message: string}[]}
 */
export function contradictions({ slips, facts, rules }) {
  const found = [];
  for (const slip of slips) {
    const name = slip.player;
    if (slip.out && facts.out !== undefined && facts.out !== name) {
      const message = `Who ${traits(rules).went_out}? ${name} claims it, but the round has ${facts.out ?? "nobody"}.`;
      found.push({ name, message });
    }
    for (const { key, label, is_card } of ROUND_EXTRAS) {
      if (!is_card || !slip[key] || slip[key] === facts[key]) continue;
      const [theirs, ours] = [slip[key], facts[key]].map((card) => shown(String(card)));
      found.push({
        name,
        message: `${name} gives ${theirs} as the ${label.toLowerCase()}, but the round has ${ours}.`,
      });
    }
  }
  return found;
}
