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

import { hasSameScores } from "../scoring/rounds.js";
import { roundIn } from "./writes.js";

/**
 * @param {RecordedRound[]} known In order.
 * @param {Game} theirs
 * @param {Game} mine
 * @returns {Pair[]}
 */
export function pairUp(known, theirs, mine) {
  /** @param {RecordedRound} round */
  const isKnown = (round) => known.some(({ id }) => id === round.id);
  const [theirNew, myNew] = [theirs, mine].map(({ rounds }) =>
    rounds.slice(rounds.findLastIndex(isKnown) + 1),
  );

  /** @type {Pair[]} */
  const pairs = known.map((round, index) => {
    /**
     * A round that was undone and entered again has a new id, but the same dealer.
     * @type {(game: Game, fresh: RecordedRound[]) => boolean}
     */
    const isEnteredAgain = (game, fresh) =>
      fresh[0]?.dealer === round.dealer && !known.slice(index).some(({ id }) => roundIn(game, id));
    const [byThem, byMe] = [isEnteredAgain(theirs, theirNew), isEnteredAgain(mine, myNew)];
    const areOneNewRound =
      (byThem && byMe) || (theirNew[0] && myNew[0] && hasSameScores(theirNew[0], myNew[0]));
    return {
      known: round,
      theirs: byThem && !areOneNewRound ? theirNew.shift() : roundIn(theirs, round.id),
      mine: byMe && !areOneNewRound ? myNew.shift() : roundIn(mine, round.id),
      before: theirNew[0]?.id,
    };
  });

  const amongTheirs = placesOfTwins(myNew, theirNew);
  const amongMine = placesOfTwins(theirNew, myNew);
  const fresh = myNew.map((round, index) => {
    if (amongTheirs) return { mine: round, theirs: theirNew[amongTheirs[index]] };
    if (!amongMine) return { mine: round, theirs: theirNew[index] };
    const next = amongMine.findIndex((place) => place >= index);
    if (amongMine[next] === index) return { mine: round, theirs: theirNew[next] };
    return { mine: round, before: theirNew[next]?.id };
  });
  return [...pairs, ...fresh];
}

/**
 * If one phone merely missed some rounds, each of its rounds has a twin among the other's, in order.
 * @param {RecordedRound[]} fewer
 * @param {RecordedRound[]} more
 * @returns {number[] | null} Where those twins are.
 */
function placesOfTwins(fewer, more) {
  /** @type {number[]} */
  const places = [];
  for (const round of fewer) {
    const last = places.at(-1) ?? -1;
    places.push(more.findIndex((other, place) => place > last && hasSameScores(round, other)));
  }
  return places.includes(-1) ? null : places;
}
