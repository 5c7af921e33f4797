/**
 * The round as it fills in: who has handed in what, and who has not yet.
 *
 * @import { Child } from "../../dom.js"
 * @import { LiveRound, Player } from "../entry/live-round.js"
 * @import { Game, Round } from "../types.js"
 */

import { shown } from "../../cards.js";
import { button, h, namedSide } from "../../dom.js";
import { listed, signed } from "../../words.js";
import { comingDraft, keepDraft, slipDraft } from "../entry/drafts.js";
import { openDraft } from "../entry/editing.js";
import { finishRound } from "../entry/finish.js";
import { mixedKinds } from "../entry/hints.js";
import { dealOf, isEnteredHere, liveRound, namesTakingPart, toRound } from "../entry/live-round.js";
import { askForFinisher, missingCard } from "../entry/questions.js";
import { hasUnsentChange } from "../entry/review.js";
import { contradictions, differingSlips } from "../entry/slip-questions.js";
import { firstStep, moveTo, route } from "../entry/steps.js";
import { openAces } from "../scoring/aces.js";
import { scoreHolders, scorerOf } from "../scoring/deal.js";
import { duplicateCards } from "../scoring/flags.js";
import { hasWholeHands, played, scoreRound, sideValue } from "../scoring/formulas.js";
import { traits, whoFinished } from "../scoring/rules.js";
import { slipOf } from "../scoring/slip-agreement.js";
import { mySlipOwners } from "../sync/own-slips.js";

/**
 * Returns the players for whom nothing has been handed in or entered.
 * @param {LiveRound} live
 */
export function missingPlayers(live) {
  const needed = new Set(route(live).map(({ name }) => name));
  return live.players
    .filter((one) => needed.has(one.name) && !one.handedIn && !isEnteredHere(one))
    .map(({ name }) => name);
}

/**
 * The coming round's draft is stored only once something is done with it.
 * @type {(live: LiveRound, act: (live: LiveRound) => unknown) => void}
 */
function withStored(live, act) {
  keepDraft(live.game, live.draft);
  act(live);
}

/** @param {Game} game */
export const saveComingRound = (game) =>
  withStored(liveRound(game, comingDraft(game)), finishRound);

/** @type {(game: Game, mayScore: boolean, myCards?: Node[]) => Node | false} */
export function comingRound(game, mayScore, myCards = []) {
  const live = liveRound(game, comingDraft(game));
  // An earlier round that was undone on this phone has to be dealt with first.
  if (!live.slips.length) return false;
  const [round, missing] = [toRound(live), missingPlayers(live)];
  const mine = mayScore ? mySlipOwners(game) : [];
  const present = namesTakingPart(live);
  const holders = scoreHolders(game, present);
  const players = live.players.filter(({ name }) => holders.includes(name));

  /** @param {string} name */
  function edit(name) {
    moveTo(game, live.draft, firstStep(live, name));
    openDraft(game, live.draft);
  }
  /** @param {Player} player */
  function tile(player) {
    const { name } = player;
    const isMissing = missing.includes(name);
    const content = [
      namedSide(scorerOf(game, name), present),
      h("small", {}, isMissing ? "not yet" : stateOf(live, player)),
      h("b", {}, !isMissing && figureFor(live, round, name, !missing.length)),
    ];
    const look = { class: isMissing ? "slip missing" : "slip" };
    const isMine = mine.includes(name) && !isEnteredHere(player);
    const onclick = () => (isMine ? openDraft(game, slipDraft(game, name)) : edit(name));
    return h(
      "li",
      {},
      mayScore
        ? h("button", { ...look, type: "button", onclick }, content)
        : h("div", look, content),
    );
  }

  const first = route(live).find(({ name }) => missing.includes(name));
  const finish = first
    ? button("Enter the rest", () => edit(first.name))
    : button("Save round", () => saveComingRound(game), "primary large save");
  const isMineMissing = missing.some((name) => mine.includes(name));
  const asksWho = mayScore && traits(live.rules).has_cards;
  return h(
    "section",
    { class: "coming stack tight", "aria-label": "The coming round" },
    // “My cards” stays where it was before the first slip came, as a finger may be on its way.
    mayScore && h("div", { class: "names" }, myCards, !isMineMissing && finish),
    problems(live, round, mine),
    h(
      "div",
      { class: "row apart" },
      h(
        "h2",
        { "aria-live": "polite" },
        missing.length ? `Waiting for ${missing.length}` : "Everyone is in",
      ),
      asksWho && button(whoFinished(game.ruleset), () => withStored(live, askForFinisher), "quiet"),
    ),
    h("ul", { class: "slips" }, players.map(tile)),
    isMineMissing && finish,
  );
}

/** @type {(live: LiveRound, player: Player) => string} */
function stateOf(live, player) {
  const { name } = player;
  if (differingSlips(live).some((slip) => slip.player === name)) return "differs";
  if (isEnteredHere(player)) return "entered here";
  if (hasUnsentChange(live.game, name)) return "changed, not sent";
  if (slipOf(live.game, name)?.unsent) return "not sent yet";
  if (name === live.facts.out) return `★ ${traits(live.rules).went_out}`;
  return player.handedIn ? "handed in" : "";
}

/**
 * Returns a player's score, as far as it is known. Some formulas need everyone's hand first.
 * @type {(live: LiveRound, round: Round, name: string, isComplete: boolean) => string}
 */
function figureFor(live, round, name, isComplete) {
  const entry = played(round).get(name) ?? {};
  if (entry.cards || (entry.hand && missingCard(live)?.values_cards)) return "✓";
  const isSettled = isComplete && live.facts.out !== undefined && !hasWholeHands(round);
  if (traits(live.rules).counts_own_hand || live.draft.mode === "scores" || isSettled) {
    return signed(scoreRound(live.rules, round).get(name) ?? 0);
  }
  const held = sideValue(live.rules, entry, "hand");
  return held ? `holds ${held}` : "✓";
}

/** @type {(live: LiveRound, round: Round, mine: string[]) => Node[]} */
function problems(live, round, mine) {
  const { game } = live;
  /** @type {(message: string, about: string[], ...more: Child[]) => Node} */
  function notice(message, about, ...more) {
    const look = about.some((name) => mine.includes(name)) ? "bad" : "";
    return h(
      "div",
      { class: `notice small stack tight ${look}`, role: "status" },
      h("p", {}, message),
      ...more,
    );
  }
  const twice = duplicateCards(live.rules, { ...round, decks: dealOf(live).decks });
  const aces = openAces(live.rules, round);
  const asked = live.players.flatMap(({ name, handedIn }) => {
    const cards = aces.filter((ace) => ace.name === name).map(({ card }) => shown(card));
    if (!cards.length || !handedIn) return [];
    const answer = () => withStored(liveRound(game, slipDraft(game, name)), finishRound);
    return notice(
      `${name}’s ${listed(cards)} could be low or high.`,
      [name],
      mine.includes(name) && button("Say which", answer, "primary"),
    );
  });
  return [
    ...(twice ? [notice(twice.message, twice.players)] : []),
    ...contradictions(live).map(({ name, message }) =>
      notice(message, [name, live.facts.out ?? ""]),
    ),
    ...mixedKinds(live).map(({ message, step }) => notice(message, [step.name])),
    ...asked,
  ];
}
