/**
 * A player's own phone: saying who they are, opening their cards, and what became of a slip.
 *
 * @import { Copy } from "../sync/slips.js"
 * @import { Game, RecordedRound } from "../types.js"
 */

import { button, h, named } from "../../dom.js";
import { listed, shortName } from "../../words.js";
import { openDraft } from "../entry/finish.js";
import { slipDraft } from "../entry/slip-drafts.js";
import { inGame, nextPlace } from "../scoring/deal.js";
import { traits } from "../scoring/rules.js";
import { asHandedIn, indexOf, slipOf } from "../scoring/slips.js";
import { dealtIn } from "../sync/dealt-in.js";
import { forgetCopies, handIn, myPlayers, setMyPlayers, strayCopies } from "../sync/slips.js";
import { differences, entryInWords } from "../ui/change-preview.js";
import { choice, openDialog } from "../ui/dialog.js";
import { LONGEST_NOTE } from "../ui/form.js";
import { redrawPad } from "../ui/navigation.js";
import { raiseDispute } from "./disputes.js";

/** @param {Game} game */
export function iAmButton(game) {
  const mine = myPlayers(game).map((name) => shortName(name, inGame(game)));
  const offer = !mine.length && h("span", { class: "muted small" }, "Each with their own phone?");
  const open = button(mine.length ? `I am ${listed(mine)}` : "I am…", () => openIAm(game), "quiet");
  return h("p", { class: "row centred" }, offer, open);
}

/** @param {Game} game */
export function openIAm(game) {
  const mine = myPlayers(game);
  /** @param {string[]} players */
  const choose = (players) => () => {
    setMyPlayers(game, players);
    redrawPad();
  };
  /** @type {(players: string[], choiceFor: (name: string) => string[]) => Node} */
  const options = (players, choiceFor) =>
    h(
      "div",
      { class: "names" },
      players.map((name) =>
        choice(
          named(name, inGame(game)),
          choose(choiceFor(name)),
          mine.includes(name) ? "primary" : "",
        ),
      ),
    );
  const others = inGame(game).filter((name) => !mine.includes(name));
  const askForSecond = () =>
    openDialog(
      "And also…",
      options(others, (name) => [...mine, name]),
    );
  const where = game.series ? `in every game of ${game.series}` : "in this game";
  openDialog(
    "I am…",
    h(
      "p",
      { class: "muted small" },
      `Pick your name to hand in your own cards ${where}, while the others do the same on their phones.`,
    ),
    options(inGame(game), (name) => [name]),
    mine.length > 0 &&
      others.length > 0 &&
      button("Take another player too", askForSecond, "quiet"),
    mine.length > 0 && choice("Nobody: I only keep score", choose([]), "quiet"),
  );
}

/** @type {(game: Game, name: string) => void} */
export const openMyCards = (game, name) => openDraft(game, slipDraft(game, name));

/** @type {(game: Game, stress: string) => Node[]} */
export function myCardsButtons(game, stress) {
  const mine = myPlayers(game);
  return mine
    .filter((name) => dealtIn(game).includes(name))
    .map((name) => {
      const whose = mine.length > 1 ? `${shortName(name, inGame(game))}’s` : "my";
      const open = () => openMyCards(game, name);
      if (slipOf(game, name)) return button(`Change ${whose} cards`, open);
      return button(mine.length > 1 ? `${whose} cards` : "My cards", open, stress);
    });
}

/** @type {(game: Game) => Node[]} */
export const straySlipNotices = (game) =>
  strayCopies(game).map((copy) => {
    const round = game.rounds[indexOf(game, copy)];
    /** @type {(label: string, act?: () => void) => Node} */
    const way = (label, act) => {
      const settle = () => {
        forgetCopies(game, ({ id }) => id === copy.id);
        act?.();
        redrawPad();
      };
      return button(label, settle, act ? "primary" : "");
    };
    const content = round ? savedOtherwise(game, copy, round, way) : notHandedIn(game, copy, way);
    return h(
      "section",
      { class: "notice bad small stack tight", role: "status", "data-key": copy.id },
      content,
    );
  });

/** @typedef {(label: string, act?: () => void) => Node} Way A button that lets the copy go. */

/** @type {(game: Game, copy: Copy, round: RecordedRound, way: Way) => Node[]} */
function savedOtherwise(game, { slip }, round, way) {
  const { player, entry } = slip;
  const out = slip.out ? ` I ${traits(game.ruleset).went_out}.` : "";
  const claim = `This is what was entered. ${entryInWords(entry)}${out}`.slice(0, LONGEST_NOTE);
  const by = myPlayers(game).includes(player) ? player : (myPlayers(game)[0] ?? "");
  const dispute = way("Dispute", () => raiseDispute(game, round, { player, claim }, by));
  return [
    h(
      "b",
      {},
      `Round ${game.rounds.indexOf(round) + 1} was saved with something else for ${player}.`,
    ),
    h("p", {}, "On this phone → saved"),
    ...differences(game, asHandedIn(slip, round), { ...round, settled: undefined }),
    h("div", { class: "row fill" }, dispute, way("It is fine")),
  ];
}

/** @type {(game: Game, copy: Copy, way: Way) => Node[]} The round before it was undone, or lost. */
function notHandedIn(game, copy, way) {
  const [{ slip }, place, number] = [copy, nextPlace(game), indexOf(game, copy) + 1];
  const isComing = number === place.number;
  const replaced = slipOf(game, slip.player) ? "Another phone has handed in others." : "";
  const advice = isComing ? replaced : `They can be handed in once round ${number - 1} is back.`;
  const again = isComing && way("Hand in again", () => handIn(game, slip, place));
  return [
    h("b", {}, `${slip.player}’s cards for round ${number} are only on this phone.`),
    h("p", {}, `${entryInWords(slip.entry)} ${advice}`),
    h("div", { class: "row fill" }, again, way("Discard")),
  ];
}
