/**
 * Decides what becomes of each pair of two phones' rounds, or asks the players. It is pure.
 *
 * @import { Game, RecordedRound, Round } from "../types.js"
 * @import { Pair } from "./pairing.js"
 * @import { NewWrite } from "../scoring/writes.js"
 *
 * @typedef {"theirs" | "mine" | "both"} Choice
 * @typedef {Record<string, Choice>} Choices By the key of their question.
 *
 * @typedef {object} Question
 * @property {string} key It changes if either round does, so an old answer is never applied.
 * @property {"scored" | "corrected" | "voided" | "undone" | "disputed" | "lost"} kind
 * @property {Choice[]} options
 * @property {Pair} pair
 *
 * @typedef {{beside: string, round: Round}} Duplicate A round that was not counted twice.
 *
 * @typedef {object} RoundOutcome What becomes of my writes about one round.
 * @property {NewWrite[]} [instead] These are sent in their place.
 * @property {string} [becomes] The round that my disputes, if they stay, and my slips then refer to.
 * @property {(game: Game) => string | undefined} [before] Which round my new one goes before.
 */

import {
  hasSameScores,
  idAfter,
  isSameRound,
  mergeCorrections,
  positionIn,
  roundIn,
  wasEnteredByCards,
} from "../scoring/rounds.js";
import { correctionWrite, voidWrite } from "../scoring/writes.js";

export class Judge {
  /** @type {Question[]} */
  questions = [];
  /** @type {Duplicate[]} */
  duplicates = [];

  /**
   * @param {Game} start
   * @param {Game} theirs
   * @param {NewWrite[]} writes
   * @param {Choices} choices
   */
  constructor(start, theirs, writes, choices) {
    this.start = start;
    this.theirs = theirs;
    this.writes = writes;
    this.choices = choices;
  }

  /** @type {(pair: Pair) => RoundOutcome} */
  outcomeFor(pair) {
    const { known, theirs, mine, before } = pair;
    if (!known) return theirs && mine ? this.#bothScored(theirs, mine) : { before: () => before };
    const isUntouchedByThem = theirs
      ? theirs.id === known.id && isSameRound(theirs, known)
      : !roundIn(this.start, known.id);
    const isEnteredAgain = mine && mine.id !== known.id;
    if (isEnteredAgain && !theirs) {
      return before ? { instead: this.#broughtBack(known, mine), becomes: known.id } : {};
    }
    if (isUntouchedByThem && !(isEnteredAgain && before)) return {};

    const becomes = theirs?.id ?? known.id;
    if (!mine) {
      const voids = theirs && (isSameRound(theirs, known) || this.#ask("undone", pair) === "mine");
      return { instead: voids ? [voidWrite(theirs)] : [], becomes };
    }
    if (isSameRound(mine, known)) {
      const isDisputed = this.writes.some(
        (write) => write.type === "dispute" && write.round === mine.id,
      );
      const hasChanged = !theirs || !isSameRound(theirs, known);
      const withdraws = isDisputed && hasChanged && this.#ask("disputed", pair) === "theirs";
      return withdraws ? { instead: [] } : { instead: [], becomes };
    }
    const instead = theirs
      ? this.#bothCorrected(known, theirs, mine)
      : this.#theyVoided(known, mine);
    return { instead, becomes };
  }

  /** @type {(theirs: RecordedRound, mine: RecordedRound) => RoundOutcome} */
  #bothScored(theirs, mine) {
    const areDuplicates = hasSameScores(theirs, mine);
    const byCards = wasEnteredByCards(mine) && !wasEnteredByCards(theirs) ? "mine" : "theirs";
    const choice = areDuplicates ? byCards : this.#ask("scored", { theirs, mine });
    if (choice === "both") return { before: (game) => idAfter(game, theirs.id) };
    // Two phones that save the same slips have saved one round, so counting both is not offered.
    if (areDuplicates && !theirs.handed_in)
      this.duplicates.push({ beside: theirs.id, round: choice === "mine" ? theirs : mine });
    const kept = { ...mine, note: mine.note ?? theirs.note };
    const instead = choice === "mine" ? [correctionWrite(theirs, kept)] : [];
    return { instead, becomes: theirs.id };
  }

  /** @type {(known: RecordedRound, theirs: RecordedRound, mine: RecordedRound) => NewWrite[]} */
  #bothCorrected(known, theirs, mine) {
    const asTheirs = mergeCorrections(this.theirs.ruleset, known, theirs, mine);
    const asMine = mergeCorrections(this.theirs.ruleset, known, mine, theirs);
    const clash = !isSameRound(asTheirs, asMine);
    const isMine = clash && this.#ask("corrected", { known, theirs, mine }) === "mine";
    const merged = isMine ? asMine : asTheirs;
    return isSameRound(merged, theirs) ? [] : [correctionWrite(theirs, merged)];
  }

  /** @type {(known: RecordedRound, mine: RecordedRound) => NewWrite[]} */
  #theyVoided(known, mine) {
    return this.#ask("voided", { known, mine }) === "theirs" ? [] : this.#broughtBack(known, mine);
  }

  /** @type {(known: RecordedRound, mine: RecordedRound) => NewWrite[]} */
  #broughtBack(known, mine) {
    const round = { ...known, position: positionIn(this.theirs, known.id) ?? known.position };
    /** @type {NewWrite} */
    const restore = { type: "restore", round: round.id, known: round };
    return isSameRound(round, mine) ? [restore] : [restore, correctionWrite(round, mine)];
  }

  /** @type {(kind: Question["kind"], pair: Pair) => Choice} */
  #ask(kind, pair) {
    const rounds = [pair.known, pair.theirs, pair.mine];
    const key = [kind, ...rounds.map((round) => round && `${round.id}@${round.revision}`)].join();
    /** @type {Choice[]} */
    const options = kind === "scored" ? ["theirs", "mine", "both"] : ["theirs", "mine"];
    this.questions.push({ key, kind, options, pair });
    return this.choices[key] ?? "theirs";
  }
}
