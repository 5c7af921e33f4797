/**
 * A player's own phone: saying who they are, opening their cards, and what became of a slip.
 *
 * @import { Copy } from "../sync/own-slips.js"
 * @import { Game, RecordedRound } from "../types.js"
 *
 * @typedef {(label: string, act?: () => void) => Node} Way Makes a button that lets a copy go.
 */

import { button, h } from "../../dom.js";
import { listed, shortName } from "../../words.js";
import { dropDraft, loadSlipDraft, slipDraft } from "../entry/drafts.js";
import { openDraft } from "../entry/editing.js";
import { LIMITS } from "../presets.js";
import { applyWrite } from "../scoring/changes.js";
import { inGame, nextPlace, playing } from "../scoring/deal.js";
import { traits } from "../scoring/rules.js";
import { asHandedIn, indexOf, slipOf } from "../scoring/slip-agreement.js";
import { correctionWrite } from "../scoring/writes.js";
import {
  forgetCopies,
  handIn,
  myPlayers,
  mySlipOwners,
  setMyPlayers,
  strayCopies,
  withdrawSlip,
} from "../sync/own-slips.js";
import { differences, entryInWords, movedFigures } from "../ui/change-preview.js";
import { choice, confirmThen, openDialog } from "../ui/dialog.js";
import { nameChoices } from "../ui/form.js";
import { redrawPad } from "../ui/redraw.js";
import { raiseDispute } from "./disputes.js";

/** @param {Game} game */
export function iAmButton(game) {
  const mine = myPlayers(game).map((name) => shortName(name, inGame(game)));
  const offer = !mine.length && h("span", { class: "muted small" }, "Each with their own phone?");
  const open = button(mine.length ? `I am ${listed(mine)}` : "I am…", () => openIAm(game), "quiet");
  const withdrawals = [...new Set([...myPlayers(game), ...mySlipOwners(game)])]
    .filter((name) => slipOf(game, name))
    .map((name) => withdrawButton(game, name));
  return h("p", { class: "row centred" }, offer, open, withdrawals);
}

/** @param {Game} game */
export function openIAm(game) {
  const mine = myPlayers(game);
  /** @param {string[]} players */
  function choose(players) {
    setMyPlayers(game, players);
    redrawPad();
  }
  const others = inGame(game).filter((name) => !mine.includes(name));
  const askForSecond = () =>
    openDialog("And also…", () => nameChoices(others, (name) => choose([...mine, name])));
  const where = game.series ? `in every game of ${game.series}` : "in this game";
  openDialog("I am…", () => [
    h(
      "p",
      { class: "muted small" },
      `Pick your name to hand in your own cards ${where}, while the others do the same on their phones.`,
    ),
    nameChoices(inGame(game), (name) => choose([name])),
    mine.length > 0 &&
      others.length > 0 &&
      button("Take another player too", askForSecond, "quiet"),
    mine.length > 0 && choice("Nobody: I only keep score", () => choose([]), "quiet"),
  ]);
}

/**
 * Returns "my cards", or the player's cards by name on a phone that two share.
 * @type {(game: Game, name: string, my?: string) => string}
 */
function cardsOf(game, name, my = "my") {
  const whose = myPlayers(game).length > 1 ? `${shortName(name, inGame(game))}’s` : my;
  return `${whose} ${traits(game.ruleset).has_cards ? "cards" : "score"}`;
}

/** @type {(game: Game, look: string) => Node[]} */
export const myCardsButtons = (game, look) =>
  mySlipOwners(game).map((name) => {
    const open = () => openDraft(game, slipDraft(game, name));
    if (slipOf(game, name)) return button(`Change ${cardsOf(game, name)}`, open);
    return button(cardsOf(game, name, "My"), open, look);
  });

/** @type {(game: Game, name: string) => Node} */
function withdrawButton(game, name) {
  const label = `Take ${cardsOf(game, name)} back`;
  function withdraw() {
    const draft = loadSlipDraft(game, name);
    if (draft) dropDraft(game, draft);
    withdrawSlip(game, name);
  }
  return button(
    label,
    () =>
      confirmThen(`${label}?`, `The round then has nothing for ${name}.`, "Take back", withdraw),
    "quiet",
  );
}

/** @type {(game: Game) => Node[]} */
export const straySlipNotices = (game) =>
  strayCopies(game).map((copy) => {
    const round = game.rounds[indexOf(game, copy)];
    /** @type {Way} */
    function way(label, act) {
      function settle() {
        forgetCopies(game, ({ id }) => id === copy.id);
        act?.();
        redrawPad();
      }
      return button(label, settle, act ? "primary" : "");
    }
    const content = round ? savedOtherwise(game, copy, round, way) : notHandedIn(game, copy, way);
    return h(
      "section",
      { class: "notice bad small stack tight", role: "status", "data-key": copy.id },
      content,
    );
  });

/** @type {(game: Game, copy: Copy, round: RecordedRound, way: Way) => (Node | false)[]} */
function savedOtherwise(game, { slip }, round, way) {
  const { player, entry } = slip;
  const out = slip.out ? ` I ${traits(game.ruleset).went_out}.` : "";
  const claim = `This is what was entered. ${entryInWords(entry)}${out}`.slice(0, LIMITS.note);
  const by = myPlayers(game).includes(player) ? player : (myPlayers(game)[0] ?? "");
  const own = asHandedIn(slip, round);
  // Only the scorebook can score a whole hand.
  const moved = entry.cards
    ? []
    : movedFigures(game, applyWrite(game, correctionWrite(round, own)), round.id);
  return [
    h(
      "b",
      {},
      `Round ${game.rounds.indexOf(round) + 1} was saved with something else for ${player}.`,
    ),
    h("p", {}, "Saved → on this phone"),
    ...differences(game, { ...round, settled: undefined }, own),
    ...moved,
    h(
      "div",
      { class: "row fill" },
      way("Dispute", () => raiseDispute(game, round, { player, claim }, by)),
      way("It is fine"),
    ),
  ];
}

/** @type {(game: Game, copy: Copy, way: Way) => Node[]} */
function notHandedIn(game, copy, way) {
  const [{ slip }, place, number] = [copy, nextPlace(game), indexOf(game, copy) + 1];
  const [isComing, isPlaying] = [number === place.number, playing(game).includes(slip.player)];
  let advice = "";
  if (!isComing) advice = `They can be handed in once round ${number - 1} is back.`;
  else if (!isPlaying) advice = `${slip.player} is not in this round.`;
  else if (slipOf(game, slip.player)) advice = "Another phone has handed in others.";
  const again = isComing && isPlaying && way("Hand in again", () => handIn(game, slip, place));
  return [
    h("b", {}, `${slip.player}’s cards for round ${number} are only on this phone.`),
    h("p", {}, `${entryInWords(slip.entry)} ${advice}`),
    h("div", { class: "row fill" }, again, way("Discard")),
  ];
}
