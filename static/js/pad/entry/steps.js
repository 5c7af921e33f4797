/**
 * The order in which a round is filled in.
 *
 * @import { Game } from "../types.js"
 * @import { Draft, Mode, Step } from "./draft.js"
 * @import { LiveRound } from "./live-round.js"
 */

import { isBare } from "../../cards.js";
import { scoreHolders } from "../scoring/deal.js";
import { hasUsualSuits, traits } from "../scoring/rules.js";
import { read } from "../sync/storage.js";
import { dropBlankInputs, hasEntry, hasSides, inputFrom, SIDES } from "./draft.js";
import { liveRound, playerNamed, takesPart } from "./live-round.js";

const LARGE_TEXT_PX = 20;

/**
 * Returns the way in which this phone enters cards: on the deck, or on the big keys.
 * @type {(game: Game) => Mode}
 */
export function cardMode(game) {
  if (!hasUsualSuits(game.ruleset)) return "ranks";
  const textSize = Number.parseFloat(
    globalThis.getComputedStyle?.(document.documentElement).fontSize,
  );
  return read("card-mode") ?? (textSize >= LARGE_TEXT_PX ? "ranks" : "cards");
}

/**
 * Returns every place where something can be entered, starting at whoever went out.
 * @type {(live: LiveRound) => Step[]}
 */
function everyStep({ draft, facts, players, owner }) {
  const seated = owner ? [owner] : players.map((player) => player.name);
  if (draft.mode === "scores") return seated.map((name) => ({ name, side: "score" }));
  const first = Math.max(0, seated.indexOf(facts.out ?? ""));
  const circle = [...seated.slice(first), ...seated.slice(0, first)];
  return circle.flatMap((name) => SIDES.map((side) => ({ name, side })));
}

/** @type {(live: LiveRound, name: string) => boolean} */
export const holdsCards = ({ facts, rules }, name) =>
  name !== facts.out || traits(rules).ends_by_knock;

/**
 * Returns the steps that Next passes through. It leaves out tables that score nothing, and the
 * finisher's hand unless that is a knocker's.
 * @param {LiveRound} live
 */
export function route(live) {
  const steps = everyStep(live);
  const present = live.players.filter((player) => takesPart(live, player)).map(({ name }) => name);
  const holders = scoreHolders(live.game, present);
  const needed = steps.filter(({ name, side }) => {
    if (!holders.includes(name)) return false;
    if (side === "table") return traits(live.rules).counts_tables;
    return side === "score" || holdsCards(live, name);
  });
  if (needed.length) return needed;
  return live.owner ? steps.slice(-1) : steps;
}

/**
 * Returns the step that a tap on a player's name leads to.
 * @type {(live: LiveRound, name: string) => Step}
 */
export function firstStep(live, name) {
  const player = playerNamed(live, name);
  const byScore = hasEntry(player) ? !hasSides(player) : live.draft.mode === "scores";
  if (byScore) return { name, side: "score" };
  const { counts_tables, has_showdown } = traits(live.rules);
  const hasHand = has_showdown || live.owner || holdsCards(live, name);
  return { name, side: counts_tables || !hasHand ? "table" : "hand" };
}

/**
 * Returns where Next leads, past those who have handed in. A correction goes straight to its end.
 * @type {(live: LiveRound) => Step | undefined}
 */
export function nextStep(live) {
  if (live.draft.kind === "correction") return undefined;
  const steps = everyStep(live);
  /** @param {Step} step */
  const place = (step) =>
    steps.findIndex(({ name, side }) => name === step.name && side === step.side);
  /** @param {string} name */
  const isDone = (name) => name !== live.step.name && playerNamed(live, name).handedIn;
  return route(live).find((step) => place(step) > place(live.step) && !isDone(step.name));
}

/**
 * Moves a draft to a step, and to the way of entering that can show what the step holds.
 * @type {(game: Game, draft: Draft, step: Step) => void}
 */
export function moveTo(game, draft, step) {
  dropBlankInputs(draft);
  const player = playerNamed(liveRound(game, { ...draft, step: { ...step, name: "" } }), step.name);
  // A slip that arrives now must not change the cards under someone's finger.
  const isHeld =
    player.handedIn || player.satOut || draft.inputs.some(({ name }) => name === step.name);
  if (!isHeld) draft.inputs.push(inputFrom(step.name));
  draft.step = step;
  if (step.side === "score") {
    draft.mode = "scores";
    return;
  }
  const { cards, typed } = player[step.side];
  if (typed) draft.mode = "points";
  else if (cards.some(isBare)) draft.mode = "ranks";
  else if (draft.whole && draft.mode !== "points") draft.mode = "cards";
  else if (cards.length || draft.mode !== "points") draft.mode = cardMode(game);
}
