/**
 * Finds which of two phones' rounds are the same round of the game. It is pure.
 *
 * @import { Game, RecordedRound } from "../types.js"
 *
 * @typedef {object} Pair
 * @property {RecordedRound} [known] The round as both phones had it, unless it is new.
 * @property {RecordedRound} [theirs] It is missing if they undid the round, or never had it.
 * @property {RecordedRound} [mine]
 * @property {string} [before] For a new round that only I have, their round that follows it.
 */

import { hasSameScores, roundIn } from "../scoring/rounds.js";

/**
 * Pairs the rounds up. `givenBack` has the ids of my rounds that a restore took from the scorebook.
 * @param {RecordedRound[]} known
 * @param {Game} theirs
 * @param {Game} mine
 * @param {Set<string>} givenBack
 * @returns {Pair[]}
 */
export function pairUp(known, theirs, mine, givenBack) {
  /** @param {RecordedRound} round */
  const isKnown = (round) => known.some(({ id }) => id === round.id);
  const [theirNew, myNew] = [theirs, mine].map(({ rounds }) =>
    rounds.slice(rounds.findLastIndex(isKnown) + 1),
  );

  /** @type {Pair[]} */
  const pairs = known.map((round) => {
    // A round that was undone and entered again has a new id, and the old one among its versions.
    const [byThem, byMe] = [theirNew, myNew].map(([next]) =>
      next?.versions?.some(({ id }) => id === round.id),
    );
    const areOneNewRound =
      (byThem && byMe) || (theirNew[0] && myNew[0] && hasSameScores(theirNew[0], myNew[0]));
    return {
      known: round,
      theirs: byThem && !areOneNewRound ? theirNew.shift() : roundIn(theirs, round.id),
      mine: byMe && !areOneNewRound ? myNew.shift() : roundIn(mine, round.id),
      before: theirNew[0]?.id,
    };
  });

  const inserted = known.flatMap(({ id }) =>
    pairNew(newBefore(theirs, id, isKnown), newBefore(mine, id, isKnown), givenBack),
  );
  return [...pairs, ...inserted, ...pairNew(theirNew, myNew, givenBack)];
}

/**
 * Returns the new rounds that were put in directly before a known one.
 * @type {(game: Game, id: string, isKnown: (round: RecordedRound) => boolean) => RecordedRound[]}
 */
function newBefore({ rounds }, id, isKnown) {
  const place = rounds.findIndex((round) => round.id === id);
  const earlier = rounds.slice(0, Math.max(place, 0));
  return earlier.slice(earlier.findLastIndex(isKnown) + 1);
}

/**
 * Pairs new rounds one by one, unless more duplicates are found by allowing that a phone missed some.
 * A round that is given back was played before theirs, so it is paired only with its duplicate.
 * @type {(theirs: RecordedRound[], mine: RecordedRound[], givenBack: Set<string>) => Pair[]}
 */
function pairNew(theirs, mine, givenBack) {
  const inStep = mine.filter((round, at) => theirs[at] && hasSameScores(round, theirs[at]));
  const found = duplicatesInOrder(theirs, mine);
  const isShifted = found.length > inStep.length || mine.some(({ id }) => givenBack.has(id));
  const duplicates = isShifted ? found : [];
  /** @type {Pair[]} */
  const pairs = [];
  let from = 0;
  for (const [theirPlace, myPlace] of [...duplicates, [theirs.length, mine.length]]) {
    const before = theirs[theirPlace];
    for (const round of mine.slice(pairs.length, myPlace)) {
      const isAlone = from >= theirPlace || givenBack.has(round.id);
      pairs.push(
        isAlone
          ? { mine: round, before: theirs[from]?.id }
          : { mine: round, theirs: theirs[from++] },
      );
    }
    if (before) pairs.push({ mine: mine[myPlace], theirs: before });
    from = theirPlace + 1;
  }
  return pairs;
}

/**
 * The places of as many duplicates as there can be with both phones' rounds kept in order.
 * @type {(theirs: RecordedRound[], mine: RecordedRound[]) => number[][]}
 */
function duplicatesInOrder(theirs, mine) {
  /** @type {number[][][]} The best found so far among their first 0, 1, 2… rounds. */
  let best = [[], ...theirs.map(() => [])];
  for (const [myPlace, round] of mine.entries()) {
    const next = [best[0]];
    for (const [place, other] of theirs.entries()) {
      const paired = hasSameScores(round, other) ? [...best[place], [place, myPlace]] : [];
      const options = [best[place + 1], next[place], paired];
      next.push(options.reduce((most, one) => (one.length > most.length ? one : most)));
    }
    best = next;
  }
  return best[theirs.length];
}
