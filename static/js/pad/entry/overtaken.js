/**
 * What becomes of a draft when another phone has saved its round first.
 *
 * @import { Game, RecordedRound } from "../types.js"
 * @import { Draft } from "./draft.js"
 */

import { names, nextPlace } from "../scoring/deal.js";
import { played } from "../scoring/formulas.js";
import { versionsOf } from "../scoring/rounds.js";
import { agrees, indexOf, isPartOf } from "../scoring/slip-agreement.js";
import { standings } from "../scoring/standings.js";
import { forgetSavedCopies, handIn } from "../sync/own-slips.js";
import { chosenToRejoin, setRejoining } from "../sync/rejoins.js";
import { hasEntry, isEntered } from "./draft.js";
import { correctionDraft, dropDraft, keepDraft, loadDraft, loadSlipDraft } from "./drafts.js";
import { liveRound, toRound } from "./live-round.js";

/**
 * This holds, for each game, the id of the saved round that last made a draft needless.
 * @type {Map<string, string>}
 */
export const droppedFor = new Map();

/**
 * Returns the round that another phone has saved in this draft's place, if there is one.
 * @type {(game: Game, draft: Draft) => RecordedRound | undefined}
 */
export function savedInstead(game, draft) {
  if (draft.kind === "correction" || draft.kind === "refused") return undefined;
  const saved = game.rounds[indexOf(game, draft)];
  if (!saved || draft.kind !== "undone") return saved;
  // A phone that did not know of the undo has saved a later round, and not this one again.
  return versionsOf(saved).some(({ id }) => id === draft.original.id) ? saved : undefined;
}

/**
 * Returns the round as it would be had this phone's entries been saved, with the rest as it was.
 * @type {(game: Game, draft: Draft, saved: RecordedRound) => ReturnType<typeof toRound>}
 */
export function asEnteredHere(game, draft, saved) {
  const own = toRound(liveRound(game, draft));
  const entered = [...played(own)].filter(([name]) =>
    draft.inputs.some((one) => one.name === name && isEntered(one)),
  );
  return {
    ...saved,
    ...draft.facts,
    settled: undefined,
    entries: { ...saved.entries, ...Object.fromEntries(entered) },
  };
}

/** @type {(game: Game, draft: Draft, saved: RecordedRound) => boolean} */
function agreesWith(game, draft, saved) {
  const { out } = draft.facts;
  const inputs = draft.inputs.filter(isEntered);
  if (inputs.length && out && saved.out && out !== saved.out) return false;
  const entries = played(toRound(liveRound(game, draft), { onlyAnswers: true }));
  return inputs.every((input) => {
    const { adjust, ...held } = entries.get(input.name) ?? {};
    const entry = { ...(hasEntry(input) ? held : {}), adjust };
    const theirs = played(saved).get(input.name);
    return (
      theirs &&
      (isPartOf(entry, theirs) ||
        agrees(game.ruleset, { player: input.name, entry, out: false }, saved))
    );
  });
}

/**
 * Drops the drafts that agree with the round that was saved in their place. A player's own cards
 * are kept as a late slip is, and the player is told if they differ.
 * @param {Game} game
 */
export function dropOvertakenDrafts(game) {
  for (const draft of [loadDraft(game), ...names(game).map((name) => loadSlipDraft(game, name))]) {
    const saved = draft && savedInstead(game, draft);
    if (!saved) continue;
    const isAgreed = agreesWith(game, draft, saved);
    if (draft.kind === "slip" && !isAgreed) {
      const entry =
        played(toRound(liveRound(game, draft), { onlyAnswers: true })).get(draft.owner) ?? {};
      handIn(game, { player: draft.owner, entry, out: draft.facts.out === draft.owner }, draft);
      forgetSavedCopies(game);
    }
    if (draft.kind === "slip" || isAgreed) dropDraft(game, draft);
    if (isAgreed) droppedFor.set(game.id, saved.id);
  }
}

/** @type {(game: Game, draft: Draft) => void} */
export function keepAsNextRound(game, draft) {
  const { roundId, mode, step, inputs, facts, answers, whole } = draft;
  const { wild: _, ...ownFacts } = facts;
  const { out } = standings(game).pool;
  const stillOut = chosenToRejoin(game, draft.after).filter((name) => out.has(name));
  if (stillOut.length) setRejoining(game, stillOut);
  keepDraft(game, {
    kind: "new",
    roundId,
    ...nextPlace(game),
    mode,
    step,
    inputs,
    facts: ownFacts,
    answers,
    whole,
  });
}

/**
 * Returns a correction that would put this phone's entries in place of the saved round's.
 * @type {(game: Game, draft: Draft, saved: RecordedRound) => Draft}
 */
export function asCorrection(game, draft, saved) {
  const correction = correctionDraft(game, saved);
  const back = chosenToRejoin(game, draft.after);
  const own = draft.inputs
    .filter(isEntered)
    .map((input) => (back.includes(input.name) ? { ...input, rejoin: true } : input));
  return {
    ...correction,
    mode: draft.mode,
    step: draft.step,
    whole: draft.whole,
    inputs: correction.inputs.map((input) => own.find(({ name }) => name === input.name) ?? input),
    facts: { ...correction.facts, ...draft.facts },
    answers: [...correction.answers, ...draft.answers],
  };
}
