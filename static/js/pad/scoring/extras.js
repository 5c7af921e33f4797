/**
 * The parts of a round, and of an entry, that only some rummies record. The server lists them.
 *
 * @import { Entry, Extra, Round, Ruleset } from "../types.js"
 */

import { capitalised } from "../../words.js";
import { ENTRY_EXTRAS, ROUND_EXTRAS } from "../presets.js";
import { holds } from "./rules.js";

/** @type {(rules: Ruleset, extra: Extra<string>) => boolean} */
export const isAsked = (rules, { asked_if }) => holds(rules, asked_if);

/**
 * Returns only the round's extras.
 * @type {(round: Round) => Round}
 */
export const extrasOf = (round) =>
  Object.fromEntries(ROUND_EXTRAS.map(({ key }) => [key, round[key]]));

/**
 * Returns the part of an entry that stands in place of a hand, such as a drop.
 * @type {(entry: Entry) => Entry | undefined}
 */
export function inPlaceOfHand(entry) {
  const given = ENTRY_EXTRAS.find(({ key, replaces_hand }) => replaces_hand && entry[key]);
  return given && { [given.key]: entry[given.key] };
}

/**
 * Returns all that these rules take in place of a hand.
 * @type {(rules: Ruleset) => {name: string, way: Entry}[]}
 */
export const waysWithoutHand = (rules) =>
  ENTRY_EXTRAS.filter((extra) => extra.replaces_hand && isAsked(rules, extra)).flatMap(
    ({ key, label, choices }) =>
      (choices.length ? choices : [""]).map((choice) => {
        const name = `${choice} ${label.toLowerCase()}`.trim();
        return { name: capitalised(name), way: { [key]: choice || true } };
      }),
  );
