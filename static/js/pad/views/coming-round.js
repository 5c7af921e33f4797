/**
 * The round as it fills in: who has handed in what, and who is awaited.
 *
 * @import { Child } from "../../dom.js"
 * @import { Draft, Player } from "../entry/draft.js"
 * @import { Game, Round } from "../types.js"
 */

import { shown } from "../../cards.js";
import { button, h, named } from "../../dom.js";
import { listed, signed } from "../../words.js";
import {
  firstStep,
  isAsHandedIn,
  isDealtIn,
  isEnteredHere,
  route,
  toRound,
} from "../entry/draft.js";
import { dealOf, keepDraft } from "../entry/drafts.js";
import { askWhoWentOut, missingCard } from "../entry/extras.js";
import { finishUnopened, openAces, openDraft } from "../entry/finish.js";
import { mixedKinds } from "../entry/hints.js";
import { comingDraft, draftOfSlip } from "../entry/slip-drafts.js";
import { contradictions, slipsFor, unheededSlips } from "../entry/slips.js";
import { duplicateCards } from "../scoring/flags.js";
import { hasWholeHands, played, scoreRound, sideValue } from "../scoring/formulas.js";
import { traits, whoFinished } from "../scoring/rules.js";
import { slipOf } from "../scoring/slips.js";
import { dealtIn } from "../sync/dealt-in.js";
import { myPlayers } from "../sync/slips.js";
import { redrawPad } from "../ui/navigation.js";
import { openMyCards } from "./my-cards.js";

/** @type {(game: Game, mayScore: boolean, myCards?: Node[]) => Node | false} */
export function comingRound(game, mayScore, myCards = []) {
  const draft = comingDraft(game);
  // An earlier round that was undone on this phone has to be dealt with first.
  if (!slipsFor(game, draft).length) return false;
  const [round, unheeded] = [toRound(game, draft), unheededSlips(game, draft)];
  const mine = mayScore ? myPlayers(game) : [];
  const needed = route(game, draft).map(({ name }) => name);
  const players = draft.players.filter((player) => isDealtIn(draft, player));
  const awaited = players
    .filter((one) => needed.includes(one.name) && !isAsHandedIn(one) && !isEnteredHere(one))
    .map(({ name }) => name);
  /** @param {string} name */
  const edit = (name) => openDraft(game, { ...draft, step: firstStep(game, draft, name) });

  /** @param {Player} player */
  function tile(player) {
    const { name } = player;
    const isAwaited = awaited.includes(name);
    const state = [
      isAwaited && "awaited",
      unheeded.some((slip) => slip.player === name) && "differs",
      isEnteredHere(player) && "entered here",
      slipOf(game, name)?.unsent && "not sent yet",
      name === draft.out && `★ ${traits(game.ruleset).went_out}`,
      "handed in",
    ].find(Boolean);
    const content = [
      named(
        name,
        players.map((one) => one.name),
      ),
      h("small", {}, state),
      h("b", {}, !isAwaited && figureFor(game, draft, round, name, !awaited.length)),
    ];
    const look = { class: `slip ${isAwaited ? "awaited" : ""}` };
    const isMine = mine.includes(name) && dealtIn(game).includes(name) && !isEnteredHere(player);
    const onclick = () => (isMine ? openMyCards(game, name) : edit(name));
    return h(
      "li",
      {},
      mayScore
        ? h("button", { ...look, type: "button", onclick }, content)
        : h("div", look, content),
    );
  }

  const askWho = () =>
    askWhoWentOut(game.ruleset, draft, (change) => {
      change();
      keepDraft(game, draft);
      redrawPad();
    });
  const finish = awaited.length
    ? button("Enter the rest", () => edit(needed.find((name) => awaited.includes(name)) ?? ""))
    : button("Save round", () => finishUnopened(game, draft), "primary large save");
  const isMineAwaited = awaited.some((name) => mine.includes(name));
  const heading = awaited.length ? `Waiting for ${awaited.length}` : "Everyone is in";
  return h(
    "section",
    { class: "coming stack tight", "aria-label": "The coming round" },
    // “My cards” stays where it was before the first slip came, as a finger may be on its way.
    mayScore && h("div", { class: "names" }, myCards, !isMineAwaited && finish),
    problems(game, draft, round, mine),
    h(
      "div",
      { class: "row apart" },
      h("h2", { "aria-live": "polite" }, heading),
      mayScore && button(whoFinished(game.ruleset), askWho, "quiet"),
    ),
    h("ul", { class: "slips" }, players.map(tile)),
    isMineAwaited && finish,
  );
}

/**
 * A player's score, as far as it is known. Some formulas need everyone's hand first.
 * @type {(game: Game, draft: Draft, round: Round, name: string, isComplete: boolean) => string}
 */
function figureFor({ ruleset }, draft, round, name, isComplete) {
  const entry = played(round).get(name) ?? {};
  if (entry.cards || (entry.hand && missingCard(ruleset, draft)?.values_cards)) return "✓";
  const isSettled = isComplete && draft.out !== undefined && !hasWholeHands(round);
  if (traits(ruleset).counts_own_hand || draft.mode === "scores" || isSettled) {
    return signed(scoreRound(ruleset, round).get(name) ?? 0);
  }
  const held = sideValue(ruleset, entry, "hand");
  return held ? `holds ${held}` : "✓";
}

/** @type {(game: Game, draft: Draft, round: Round, mine: string[]) => Node[]} */
function problems(game, draft, round, mine) {
  /** @type {(message: string, about: string[], ...more: Child[]) => Node} */
  const notice = (message, about, ...more) => {
    const look = about.some((name) => mine.includes(name)) ? "bad" : "";
    return h(
      "div",
      { class: `notice small stack tight ${look}`, role: "status" },
      h("p", {}, message),
      ...more,
    );
  };
  const twice = duplicateCards(game.ruleset, { ...round, decks: dealOf(game, draft).decks });
  const aces = openAces(game, draft);
  const asked = draft.players.flatMap((player) => {
    const cards = aces.flatMap(({ name, card }) => (name === player.name ? shown(card) : []));
    if (!cards.length || !isAsHandedIn(player)) return [];
    const answer = () => finishUnopened(game, draftOfSlip(game, player.name));
    const ask = mine.includes(player.name) && button("Say which", answer, "primary");
    return notice(`${player.name}’s ${listed(cards)} could be low or high.`, [player.name], ask);
  });
  return [
    ...(twice ? [notice(twice.message, twice.players)] : []),
    ...contradictions(game, draft).map(({ name, message }) =>
      notice(message, [name, draft.out ?? ""]),
    ),
    ...mixedKinds(game, draft).map(({ message, step }) => notice(message, [step.name])),
    ...asked,
  ];
}
