/**
 * Takes over the drafts that releases 0.1.0 and 0.2.0 stored. It runs at every start, since a tab
 * with the old pad may still be writing them.
 *
 * @import { Draft, Purpose } from "./draft.js"
 */

import { ROUND_EXTRAS } from "../presets.js";
import { played } from "../scoring/formulas.js";
import { forget, keys, read } from "../sync/storage.js";
import { inputFrom } from "./draft.js";
import { keepDraft } from "./drafts.js";

export function takeOverReleasedDrafts() {
  for (const key of keys()) {
    const id = key.match(/^(?:draft|correction|slip\d+)\.(.+)/)?.[1];
    if (!id || !read(key)) continue;
    keepDraft({ id }, fromReleased(read(key)));
    forget(key);
  }
}

/** @type {(old: any) => Purpose} */
function purposeOf({ corrects, replaces, undone, resumed = false, reopened, owner, seat = 0 }) {
  if (replaces) return { kind: "refused", original: reopened, op: replaces };
  if (corrects) return { kind: "correction", original: reopened, revision: corrects };
  if (undone) return { kind: "undone", original: undone, resumed };
  return owner ? { kind: "slip", owner, seat } : { kind: "new" };
}

/** @type {(old: any) => Draft} */
function fromReleased(old) {
  const { roundId, after, number, mode, step, answers = [], whole, reopened = {} } = old;
  /** @type {any[]} */
  const players = old.players;
  // Those drafts also held what the slips had filled in, which is now worked out afresh.
  const inputs = players
    .filter(
      ({ table, hand, score, instead, bonus, slip }) =>
        slip?.form !== JSON.stringify([table, hand, score, instead, bonus]),
    )
    .map(({ slip, ...player }) => {
      const { bonus } = inputFrom(player.name, played(reopened).get(player.name));
      return { bonus, ...player, seenSlip: slip?.entry };
    });
  const given = ["out", ...ROUND_EXTRAS.map(({ key }) => key)].filter(
    (key) => old[key] !== old.heard?.[key],
  );
  const facts = { note: reopened.note, ...Object.fromEntries(given.map((key) => [key, old[key]])) };
  return { ...purposeOf(old), roundId, after, number, mode, step, inputs, facts, answers, whole };
}
